#include "parser/text/ocl_documents.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "model/spelling.h"
#include "parser/ocl/parse.h"
#include "parser/resolve/types.h"
#include "parser/resolve/wording.h"

namespace soloist::text {
namespace {

using Context = ocl::Document::Context;
using Constraint = ocl::Document::Constraint;
using Signature = ocl::Document::Signature;

bool isContract(const Constraint& constraint) {
  return constraint.kind == Constraint::Kind::Precondition || constraint.kind == Constraint::Kind::Postcondition;
}

/// `context Checkout pre: ...` names no operation of a class.
bool isOnInteraction(const Context& context) {
  return (!context.signature.parameters || context.name.find("::") == std::string::npos) &&
         std::ranges::all_of(context.constraints, isContract);
}

/// Lets `PlaceOrder` name "Place order" and `place-order.puml`.
std::string looseName(std::string_view name) {
  std::string key = folded(name);
  std::erase_if(key, [](char byte) { return byte == '_' || !resolver::isWordByte(byte); });
  return key;
}

void renameToSelf(ocl::Syntax& syntax, const std::string& name) {
  if (syntax.kind == ocl::Syntax::Kind::Name && syntax.text == name) syntax.text = "self";
  for (ocl::Syntax& child : syntax.children) renameToSelf(child, name);
}

Formula formulaOf(const Constraint& constraint, const Context& context) {
  if (context.selfName.empty()) return {constraint.text, constraint.where, true};
  ocl::Syntax renamed = constraint.expression;
  renameToSelf(renamed, context.selfName);
  return {toText(renamed), constraint.where.at(constraint.where.line), true};
}

TypeUse typeUseOf(const ocl::Syntax* type) { return {.name = type == nullptr ? "" : toText(*type)}; }

std::vector<Parameter> parametersOf(const Signature& signature) {
  std::vector<Parameter> parameters;
  if (!signature.parameters) return parameters;
  for (const ocl::Syntax& variable : *signature.parameters) {
    parameters.push_back({variable.text, typeUseOf(variable.declaredType()), variable.where});
  }
  return parameters;
}

/// What the documents say of a class goes into a class of the same name, which the resolver merges like any other.
class Attacher {
 public:
  Attacher(Model& model, Diagnostics& diagnostics) : model_(model), types_(model), diagnostics_(diagnostics) {
    for (const Class& type : model.classes) {
      classNames_.push_back(type.name);
      for (const Attribute& attribute : type.attributes) memberNames_.insert(attribute.name);
      for (const Operation& operation : type.operations) memberNames_.insert(operation.name);
    }
    for (UseCase& useCase : model.useCases) {
      useCases_.emplace(looseName(useCase.name), &useCase);
      interactionNames_.push_back(useCase.name);
    }
    for (Interaction& interaction : model.interactions) index(interaction);
  }

  void attach(const Context& context) {
    if (isOnInteraction(context)) return attachConditions(context);
    const auto isOnMember = [](const Constraint& constraint) {
      return constraint.kind != Constraint::Kind::Invariant && constraint.kind != Constraint::Kind::Definition;
    };
    const bool namesMember =
        context.signature.parameters || context.signature.type || std::ranges::any_of(context.constraints, isOnMember);
    const std::size_t colons = namesMember ? context.name.rfind("::") : std::string::npos;
    Class* owner = additionTo(context.name.substr(0, colons), context);
    if (owner == nullptr) return;
    const std::string member = colons == std::string::npos ? "" : context.name.substr(colons + 2);
    if (!member.empty() && !memberNames_.contains(member) && types_.findClass(owner->name) != nullptr) {
      diagnostics_.warning(
          "unknown-member", context.where,
          fmt::format("no diagram gives '{}' a member '{}', so this context adds one", owner->name, member));
    }
    for (const Constraint& constraint : context.constraints) attachTo(*owner, member, constraint, context);
  }

  void finish() {
    for (auto& [name, addition] : additions_) model_.classes.push_back(std::move(addition));
  }

 private:
  void index(Interaction& interaction) {
    const bool isNamed = !interaction.name.empty() || !interaction.where.file;
    interactionNames_.push_back(isNamed ? interaction.name
                                        : std::filesystem::path(*interaction.where.file).stem().string());
    interactions_[looseName(interactionNames_.back())].push_back(&interaction);
    for (const Lifeline& lifeline : interaction.lifelines) {
      lifelineClasses_.insert(lifeline.className);
      lifelineClasses_.insert(resolver::oneLine(lifeline.name.substr(lifeline.name.find(':') + 1)));
    }
  }

  void attachConditions(const Context& context) {
    const auto addTo = [&](auto& owner) {
      for (const Constraint& constraint : context.constraints) {
        const bool isPre = constraint.kind == Constraint::Kind::Precondition;
        (isPre ? owner.preconditions : owner.postconditions).push_back(formulaOf(constraint, context));
      }
    };
    const std::string key = looseName(context.name.substr(context.name.rfind(':') + 1));
    if (const auto named = interactions_.find(key); named != interactions_.end()) {
      for (Interaction* interaction : named->second) {
        addTo(*interaction);
        if (interaction->parameters.empty()) interaction->parameters = parametersOf(context.signature);
      }
    } else if (const auto useCase = useCases_.find(key); useCase != useCases_.end()) {
      addTo(*useCase->second);
    } else {
      diagnostics_.error("unknown-context", context.where,
                         fmt::format("no interaction or use case is named '{}'{}", context.name,
                                     didYouMean(context.name, interactionNames_)));
    }
  }

  /// Null, after an error, if no class and no lifeline has that name.
  Class* additionTo(const std::string& name, const Context& context) {
    const Class* known = types_.findClass(name, context.package);
    if (known == nullptr && !lifelineClasses_.contains(name)) {
      diagnostics_.error("unknown-context", context.where,
                         fmt::format("no class is named '{}'{}", name, didYouMean(name, classNames_)));
      return nullptr;
    }
    Class blank{.name = known != nullptr ? known->name : name,
                .package = known != nullptr ? known->package : "",
                .where = context.where};
    const std::string key = blank.package + "::" + blank.name;
    return &additions_.try_emplace(key, std::move(blank)).first->second;
  }

  void attachTo(Class& owner, const std::string& member, const Constraint& constraint, const Context& context) {
    using enum Constraint::Kind;
    Formula formula = formulaOf(constraint, context);
    const bool defines = constraint.kind == Definition;
    const std::string& name = defines ? constraint.definedName : member;
    const Signature& signature = defines ? constraint.signature : context.signature;
    const bool needsOperation = isContract(constraint) || constraint.kind == Body;
    if (defines) memberNames_.insert(name);
    if (constraint.kind == Invariant) {
      owner.invariants.push_back(std::move(formula));
    } else if (name.empty() || (!defines && needsOperation != signature.parameters.has_value())) {
      diagnostics_.error("unknown-context", constraint.where,
                         needsOperation
                             ? "this needs an operation as its context, such as 'Account::withdraw(amount : Integer)'"
                             : "this needs an attribute as its context, such as 'Account::balance : Integer'");
    } else if (!signature.parameters) {
      Attribute& attribute = attributeOf(owner, name, defines ? signature : Signature{}, context.where);
      if (attribute.declared.name.empty() && !memberNames_.contains(name) && signature.type)
        attribute.declared = typeUseOf(&*signature.type);
      assign(constraint.kind == Initial ? attribute.initial : attribute.derivation, std::move(formula), name);
    } else if (Operation& operation = operationOf(owner, name, signature, context.where); isContract(constraint)) {
      (constraint.kind == Precondition ? operation.preconditions : operation.postconditions)
          .push_back(std::move(formula));
    } else {
      assign(operation.body, std::move(formula), name);
    }
  }

  void assign(Formula& slot, Formula formula, const std::string& name) {
    if (slot.text.empty()) {
      slot = std::move(formula);
    } else {
      diagnostics_.add({Severity::Error,
                        "conflict",
                        formula.where,
                        fmt::format("'{}' is given a value twice", name),
                        {{slot.where, "the other is here"}}});
    }
  }

  Attribute& attributeOf(Class& owner, const std::string& name, const Signature& signature, const Location& where) {
    const auto [place, isNew] = places_.try_emplace({&owner, name}, owner.attributes.size());
    if (isNew)
      owner.attributes.push_back(
          {.name = name, .declared = typeUseOf(signature.type ? &*signature.type : nullptr), .where = where});
    return owner.attributes[place->second];
  }

  Operation& operationOf(Class& owner, const std::string& name, const Signature& signature, const Location& where) {
    Operation operation{.name = name, .parameters = parametersOf(signature), .where = where};
    if (signature.type) operation.result = typeUseOf(&*signature.type);
    std::string key = name + "(";
    for (const Parameter& parameter : operation.parameters) key += parameter.declared.name + ",";
    const auto [place, isNew] = places_.try_emplace({&owner, key}, owner.operations.size());
    if (isNew) owner.operations.push_back(std::move(operation));
    return owner.operations[place->second];
  }

  Model& model_;
  const resolver::TypeIndex types_;
  Diagnostics& diagnostics_;
  std::vector<std::string> classNames_;
  std::vector<std::string> interactionNames_;
  std::set<std::string> memberNames_;
  std::set<std::string> lifelineClasses_;
  std::map<std::string, std::vector<Interaction*>> interactions_;
  std::map<std::string, UseCase*> useCases_;
  std::map<std::string, Class> additions_;
  std::map<std::pair<const Class*, std::string>, std::size_t> places_;  ///< Of the members of additions.
};

}  // namespace

void readOcl(std::string_view text, const Location& start, Reading& reading) {
  ocl::Parsed<ocl::Document> parsed = ocl::parseDocument(text, start);
  if (parsed.failure) throw InputError(std::move(*parsed.failure));
  reading.documents.push_back(std::move(*parsed.tree));
  ++reading.diagrams;
}

void attach(std::span<const ocl::Document> documents, Model& model, Diagnostics& diagnostics) {
  if (documents.empty()) return;
  Attacher attacher(model, diagnostics);
  for (const ocl::Document& document : documents) {
    for (const Context& context : document.contexts) attacher.attach(context);
  }
  attacher.finish();
}

Roots conditionRoots(std::span<const ocl::Document> documents) {
  Roots roots;
  for (const ocl::Document& document : documents) {
    for (const Context& context : document.contexts) {
      if (!isOnInteraction(context)) continue;
      for (const Constraint& constraint : context.constraints) addRoots(constraint.text, roots);
    }
  }
  return roots;
}

}  // namespace soloist::text

#include "parser/resolve/types.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <tuple>
#include <unordered_set>

#include "model/spelling.h"
#include "parser/resolve/merge.h"
#include "parser/resolve/wording.h"

namespace soloist::resolver {
namespace {

constexpr std::size_t kMaxCollectionDepth = 32;

/// `c` of `a::b::c` or `a.b.c`.
std::string_view simpleName(std::string_view name) { return name.substr(name.find_last_of(":.") + 1); }

std::optional<Type> builtInType(std::string_view name) {
  if (isUnsigned(name)) return Type::integer();
  static const auto kTypes = [] {
    std::unordered_map<std::string, Type> types;
    const auto add = [&](const Type& type, std::initializer_list<const char*> names) {
      for (const std::string spelling : names) {
        // Ecore writes `EInt` and `EIntegerObject`.
        for (const std::string& form : {spelling, "e" + spelling, "e" + spelling + "object"}) types[form] = type;
      }
    };
    add(Type::boolean(), {"boolean", "bool"});
    add(Type::integer(), {"integer", "int", "long", "short", "byte", "biginteger", "long long", "int8", "int16",
                          "int32", "int64", "int8_t", "int16_t", "int32_t", "int64_t", "i8", "i16", "i32", "i64"});
    add(Type::real(),
        {"real", "double", "float", "decimal", "bigdecimal", "number", "f32", "f64", "float32", "float64"});
    add(Type::string(), {"string", "str", "char", "character"});
    return types;
  }();
  const auto found = kTypes.find(folded(simpleName(name)));
  return found == kTypes.end() ? std::nullopt : std::optional(found->second);
}

/// A type's name with the collections around it taken off, outermost first.
struct Layers {
  std::vector<CollectionKind> collections;
  std::string_view element;
};

Layers layersOf(std::string_view name) {
  using enum CollectionKind;
  static const std::unordered_map<std::string, CollectionKind> kCollections{
      {"set", Set},        {"hashset", Set},         {"orderedset", OrderedSet}, {"bag", Bag},
      {"collection", Bag}, {"sequence", Sequence},   {"list", Sequence},         {"arraylist", Sequence},
      {"elist", Sequence}, {"linkedlist", Sequence}, {"vector", Sequence},       {"array", Sequence}};
  Layers layers{{}, trim(name)};
  while (layers.collections.size() < kMaxCollectionDepth) {
    const std::string_view text = layers.element;
    const std::size_t open = text.find_first_of("(<");
    if (text.ends_with("[]") || text.ends_with("[*]")) {
      layers.collections.push_back(Sequence);
      layers.element = trim(text.substr(0, text.rfind('[')));
    } else if (open != std::string_view::npos && text.ends_with(text[open] == '(' ? ')' : '>')) {
      const auto kind = kCollections.find(folded(simpleName(trim(text.substr(0, open)))));
      if (kind == kCollections.end()) break;
      layers.collections.push_back(kind->second);
      layers.element = trim(text.substr(open + 1, text.size() - open - 2));
    } else {
      break;
    }
  }
  return layers;
}

template <class Element>
const Element* findNearest(const std::unordered_map<std::string, std::vector<const Element*>>& index,
                           std::string_view name, std::string_view from) {
  const std::size_t colons = name.rfind("::");
  const bool qualified = colons != std::string_view::npos;
  const std::string_view package = qualified ? name.substr(0, colons) : "";
  const std::string_view simple = qualified ? name.substr(colons + 2) : name;
  const auto namesakes = index.find(folded(simple));
  if (namesakes == index.end()) return nullptr;
  return *std::ranges::max_element(namesakes->second, {}, [&](const Element* element) {
    const auto shared = std::ranges::mismatch(from, element->package).in1 - from.begin();
    return std::tuple(qualified && element->package == package, endsInPackage(element->package, package),
                      element->name == simple, element->package == from, shared);
  });
}

void traceLineage(Class& start, const std::unordered_map<const Class*, std::vector<const Class*>>& parents,
                  Diagnostics& diagnostics) {
  start.lineage = {&start};
  std::unordered_set<const Class*> seen{&start};
  for (std::size_t i = 0; i < start.lineage.size(); ++i) {
    for (const Class* parent : parents.at(start.lineage[i])) {
      if (parent == &start) {
        diagnostics.error("inheritance-cycle", start.where, fmt::format("'{}' inherits from itself", start.name));
      }
      if (seen.insert(parent).second) start.lineage.push_back(parent);
    }
  }
}

void listVariants(std::vector<Class>& classes) {
  for (const Class& variant : classes) {
    if (variant.isAbstract) continue;
    for (const Class* ancestor : variant.lineage) {
      auto& variants = classes[static_cast<std::size_t>(ancestor - classes.data())].variants;
      variants.insert(ancestor == &variant ? variants.begin() : variants.end(), &variant);
    }
  }
  for (Class& owner : classes) {
    if (owner.variants.empty()) owner.variants = {&owner};
    owner.variantNames.name = owner.name;
    for (const Class* variant : owner.variants) owner.variantNames.literals.push_back(variant->name);
  }
}

}  // namespace

bool isUnsigned(std::string_view typeName) {
  static const std::unordered_set<std::string> kNames{"unlimitednatural", "natural", "unsigned", "uint",     "ulong",
                                                      "ushort",           "size_t",  "usize",    "uint8",    "uint16",
                                                      "uint32",           "uint64",  "uint8_t",  "uint16_t", "uint32_t",
                                                      "uint64_t",         "u8",      "u16",      "u32",      "u64"};
  const std::string name = folded(simpleName(typeName));
  return kNames.contains(name) || name.starts_with("unsigned ");
}

TypeIndex::TypeIndex(const Model& model) {
  for (const Class& type : model.classes) classes_[folded(type.name)].push_back(&type);
  for (const Enumeration& type : model.enumerations) {
    enumerations_[folded(type.name)].push_back(&type);
    for (const std::string& literal : type.literals) literals_[literal].push_back(&type);
  }
}

const Class* TypeIndex::findClass(std::string_view name, std::string_view from) const {
  return name.empty() ? nullptr : findNearest(classes_, name, from);
}

const Enumeration* TypeIndex::findEnumeration(std::string_view name, std::string_view from) const {
  return name.empty() ? nullptr : findNearest(enumerations_, name, from);
}

const std::vector<const Enumeration*>& TypeIndex::withLiteral(const std::string& literal) const {
  static const std::vector<const Enumeration*> kNone;
  const auto found = literals_.find(literal);
  return found == literals_.end() ? kNone : found->second;
}

Type TypeIndex::elementNamed(std::string_view name, std::string_view from) const {
  // Some editors export `int` as an empty class, and `Boolean` as an enumeration.
  const std::optional<Type> builtIn = builtInType(name);
  const Enumeration* enumeration = findEnumeration(name, from);
  if (enumeration != nullptr && !enumeration->literals.empty() && builtIn != Type::boolean()) {
    return Type::of(*enumeration);
  }
  const Class* objects = findClass(name, from);
  if (objects != nullptr && (!builtIn || !objects->attributes.empty())) return Type::of(objects);
  return builtIn.value_or(Type{});
}

Type TypeIndex::typeNamed(std::string_view name, std::string_view from) const {
  const Layers layers = layersOf(name);
  Type type = elementNamed(layers.element, from);
  for (std::size_t i = layers.collections.size(); i-- > 0;) type = Type::collection(layers.collections[i], type);
  return type;
}

void TypeIndex::resolve(TypeUse& use, std::string_view from) const {
  using enum CollectionKind;
  use.type = typeNamed(use.name, from);
  if (use.type.isCollection()) {
    if (use.upper == 1) std::tie(use.lower, use.upper) = std::pair(0, kUnbounded);
  } else if (use.upper != 1) {
    use.type =
        Type::collection(use.unique ? (use.ordered ? OrderedSet : Set) : (use.ordered ? Sequence : Bag), use.type);
  }
}

std::string typeKey(const TypeUse& use) {
  const Layers layers = layersOf(use.name);
  const std::optional<Type> builtIn = builtInType(layers.element);
  const std::string element = builtIn ? toString(*builtIn) : folded(simpleName(layers.element));
  return use.upper != 1 || !layers.collections.empty() ? element + "[*]" : element;
}

void resolveClasses(Model& model, const TypeIndex& types, Diagnostics& diagnostics) {
  std::unordered_map<const Class*, std::vector<const Class*>> parents;
  for (Class& owner : model.classes) {
    std::vector<const Class*>& own = parents[&owner];
    for (const std::string& name : owner.parentNames) {
      const Class* parent = types.findClass(name, owner.package);
      // `app::List` may extend a `lib::List` that the model lacks.
      const bool isNamesake = parent == &owner && name != owner.name && name != owner.package + "::" + owner.name;
      if (parent != nullptr && !isNamesake) own.push_back(parent);
    }
    for (Attribute& attribute : owner.attributes) types.resolve(attribute.declared, owner.package);
    for (Operation& operation : owner.operations) {
      for (Parameter& parameter : operation.parameters) types.resolve(parameter.declared, owner.package);
      if (operation.result && folded(operation.result->name) == "void") operation.result.reset();
      if (operation.result) types.resolve(*operation.result, owner.package);
    }
  }
  for (Class& owner : model.classes) traceLineage(owner, parents, diagnostics);
  listVariants(model.classes);
}

}  // namespace soloist::resolver

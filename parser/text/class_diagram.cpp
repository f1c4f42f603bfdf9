// The class diagrams of PlantUML, and of Mermaid, which writes them almost alike.
#include <fmt/format.h>

#include <deque>
#include <set>

#include "model/spelling.h"
#include "parser/resolve/wording.h"
#include "parser/text/bounds.h"
#include "parser/text/diagrams.h"
#include "parser/text/markup.h"
#include "parser/text/member.h"
#include "parser/text/scanner.h"

namespace soloist::text {
namespace {

/// `a::b::C` for `a.b.C`.
std::string withColons(std::string_view name) { return fmt::format("{}", fmt::join(splitAt(name, ".:"), "::")); }

std::string within(const std::string& package, const std::string& name) {
  return package.empty() || name.empty() ? package + name : package + "::" + name;
}

bool isDivider(std::string_view text) { return isOneOf(text.substr(0, 2), {"--", "..", "==", "__"}); }

/// Whether the label is a plural of the class, as `items` and `lineItems` are of `Item`, and so no verb.
bool namesSeveral(std::string_view label, const std::string& className) {
  const std::string word = folded(label);
  const std::string one = folded(className);
  return word.ends_with(one + "s") || word.ends_with(one + "es") ||
         (one.ends_with('y') && word.ends_with(one.substr(0, one.size() - 1) + "ies"));
}

/// Reads a role and a multiplicity, in either order, or a crow's foot.
Attribute associationEnd(const Link::End& end, const Location& where) {
  Attribute attribute{.where = where};
  std::string text = plantUmlWords(end.text);
  readProperties(takeBetween(text, "{", "}"), attribute.declared);
  if (end.head.find_first_of("{}") != std::string::npos) attribute.declared.upper = kUnbounded;
  if (end.head.size() == 2 && end.head.find('o') != std::string::npos) attribute.declared.lower = 0;
  if (readMultiplicity(text, attribute.declared)) return attribute;
  for (const std::string_view word : splitAt(text, " +-#~[]()")) {
    if (!readMultiplicity(word, attribute.declared) && resolver::isWord(word)) attribute.name = word;
  }
  return attribute;
}

class ClassDiagramReader {
 public:
  explicit ClassDiagramReader(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  void read(const Statements& statements, Model& model) {
    // A line may use a class before the one that declares it.
    std::vector<const Statement*> later;
    for (const Statement& statement : statements) {
      if (!readDeclaration(statement)) later.push_back(&statement);
    }
    for (const Statement* statement : later) {
      if (!statement->link) readLoneMember(statement->line);
    }
    for (const Statement* statement : later) {
      if (statement->link) readLink(*statement->link, statement->line.where);
    }
    for (Entry& entry : entries_) {
      for (const std::string& id : entry.parents) entry.type.parentNames.push_back(typeName(id));
    }
    for (Entry& entry : entries_) finish(entry, model);
  }

 private:
  /// Members are read last, when it is known whether they are an enumeration's literals.
  struct Entry {
    Class type;
    bool isEnumeration = false;
    Lines members;
    std::vector<std::string> parents;
    std::vector<Attribute> ends;
  };

  bool readDeclaration(const Statement& statement) {
    const Line& line = statement.line;
    if (statement.link) return false;
    if (line.text == "}") {
      if (packages_.size() > 1) packages_.pop_back();
    } else if (declaresContainer(statement.keyword)) {
      if (!line.text.ends_with('{') && !(statement.declaration && statement.declaration->opensBlock)) return true;
      if (packages_.size() > kMaxPackageNesting) {
        throw InputError("limit", line.where, fmt::format("packages are nested more than {} deep", kMaxPackageNesting));
      }
      const bool isNamed = statement.declaration && isOneOf(statement.keyword, {"package", "namespace"});
      packages_.push_back(within(packages_.back(), isNamed ? withColons(statement.declaration->name.shown) : ""));
    } else if (statement.declaration &&
               (declaresClassifier(statement.keyword) || declaresParticipant(statement.keyword))) {
      const Declaration& declaration = *statement.declaration;
      Entry& entry = declare(declaration.name, line.where);
      mark(entry, statement.keyword + declaration.stereotypes);
      entry.parents.insert(entry.parents.end(), declaration.parents.begin(), declaration.parents.end());
      entry.members.insert(entry.members.end(), statement.body.begin(), statement.body.end());
      for (const Line& member : statement.body) {
        if (member.text.starts_with("<<") && member.text.ends_with(">>")) mark(entry, folded(member.text));
      }
    } else {
      return false;
    }
    return true;
  }

  static void mark(Entry& entry, std::string_view kinds) {
    for (const std::string_view kind : splitAt(kinds, "<> ")) {
      if (kind == "enum" || kind == "enumeration") entry.isEnumeration = true;
      if (kind == "abstract" || kind == "interface") entry.type.isAbstract = true;
      if (kind == "actor") entry.type.isActor = true;
    }
  }

  Entry& declare(const Name& name, const Location& where) {
    const std::string id = withColons(name.id);
    Entry*& entry = byId_[within(packages_.back(), id)];
    if (entry != nullptr) return *entry;
    std::string shown = plantUmlWords(name.shown);
    shown = withColons(shown.substr(0, shown.find('<')));
    // OCL can name a class only by a word.
    if (shown.empty() || (shown.find(' ') != std::string::npos && resolver::isWord(id))) shown = id;
    const std::size_t colons = shown.rfind("::");
    const bool isQualified = colons != std::string::npos;
    entry =
        &entries_.emplace_back(Entry{{.name = isQualified ? shown.substr(colons + 2) : shown,
                                      .package = within(packages_.back(), isQualified ? shown.substr(0, colons) : ""),
                                      .where = where}});
    byId_.emplace(id, entry);
    return *entry;
  }

  [[nodiscard]] std::string typeName(const std::string& id) const {
    const auto found = byId_.find(withColons(id));
    return found == byId_.end() ? withColons(id) : within(found->second->type.package, found->second->type.name);
  }

  /// `Account : balance : Integer`
  void readLoneMember(const Line& line) {
    const std::optional<Declaration> owner = parseDeclaration(line);
    if (owner && !owner->label.text.empty()) {
      declare(owner->name, line.where).members.push_back(owner->label);
    } else {
      warnNotUnderstood(line, "class diagram", diagnostics_);
    }
  }

  void readLink(const Link& link, const Location& where) {
    const auto isClass = [](const Name& name) {
      return !name.id.empty() && (name.shape == Name::Shape::Plain || name.shape == Name::Shape::Quoted);
    };
    if (link.hidden || !isClass(link.left.name) || !isClass(link.right.name)) return;
    const bool leftIsParent = isOneOf(link.left.head, {"<|", "^"});
    const bool inherits = leftIsParent || isOneOf(link.right.head, {"|>", "^"});
    const bool isNesting = link.left.head == "+" || link.right.head == "+";
    if (isNesting || (!inherits && link.shaft.find('.') != std::string::npos)) return;  // A dependency holds no value.
    Entry& left = declare(link.left.name, where);
    Entry& right = declare(link.right.name, where);
    if (inherits) {
      (leftIsParent ? right : left).parents.push_back((leftIsParent ? link.left : link.right).name.id);
    } else {
      addEnd(left, right, link, link.right, where);
      addEnd(right, left, link, link.left, where);
    }
  }

  /// An end is named by its role, by a one-word label that points at it or is its plural, or after its class.
  static void addEnd(Entry& owner, const Entry& target, const Link& link, const Link::End& end, const Location& where) {
    Attribute attribute = associationEnd(end, where);
    attribute.declared.name = within(target.type.package, target.type.name);
    const std::string_view label =
        resolver::trim(std::string_view(link.label.text).substr(link.label.text.find_first_of("+-#~") == 0 ? 1 : 0));
    const Link::End& other = &end == &link.left ? link.right : link.left;
    const bool isPart = isOneOf(other.head, {"*", "o"}) || (other.head.empty() && end.head.empty());
    const bool isLabelled = isOneOf(end.head, {"<", ">"}) || (isPart && namesSeveral(label, target.type.name));
    if (attribute.name.empty() && isLabelled && resolver::isWord(label)) attribute.name = label;
    if (attribute.name.empty() && !target.type.name.empty()) {
      attribute.name = folded(target.type.name.substr(0, 1)) + target.type.name.substr(1);
    }
    owner.ends.push_back(std::move(attribute));
  }

  void finish(Entry& entry, Model& model) {
    std::erase_if(entry.members, [](const Line& line) {
      return isDivider(line.text) || (line.text.starts_with("<<") && line.text.ends_with(">>"));
    });
    Class& type = entry.type;
    if (entry.isEnumeration) {
      model.enumerations.push_back({type.name, type.package, literalsOf(entry.members), type.where});
      return;
    }
    std::set<std::string> taken;
    const auto addAttribute = [&](Attribute& attribute) {
      if (taken.insert(attribute.name).second) type.attributes.push_back(std::move(attribute));
    };
    for (const Line& line : entry.members) {
      auto member = parseMember({plantUmlWords(line.text), line.where});
      if (!member) {
        warnNotUnderstood(line, "class", diagnostics_);
      } else if (auto* attribute = std::get_if<Attribute>(&*member)) {
        addAttribute(*attribute);
      } else {
        type.operations.push_back(std::get<Operation>(std::move(*member)));
      }
    }
    for (Attribute& end : entry.ends) addAttribute(end);
    model.classes.push_back(std::move(type));
  }

  /// From `RED`, `RED, GREEN;`, `RED = 1` and `RED(255, 0)`. An enumeration's fields and operations are no literals.
  static std::vector<std::string> literalsOf(const Lines& members) {
    std::vector<std::string> literals;
    std::set<std::string_view> seen;
    for (const Line& line : members) {
      const std::string_view text = std::string_view(line.text).substr(0, line.text.find('('));
      if (line.text.find("()") != std::string::npos) continue;
      for (const std::string_view part : splitAt(text, ",;")) {
        const auto words = splitAt(part.substr(0, part.find('=')), "+-#~");
        const bool isLiteral = words.size() == 1 && words.front().find(':') == std::string_view::npos;
        if (isLiteral && seen.insert(words.front()).second) literals.push_back(plantUmlWords(words.front()));
      }
    }
    return literals;
  }

  Diagnostics& diagnostics_;
  std::deque<Entry> entries_;
  std::unordered_map<std::string, Entry*> byId_;
  std::vector<std::string> packages_{""};
};

}  // namespace

void readClassDiagram(const Drawing& drawing, Reading& reading) {
  ClassDiagramReader(reading.diagnostics).read(drawing.statements, reading.model);
}

}  // namespace soloist::text

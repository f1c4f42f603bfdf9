#include "parser/xmi/shelf.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/spelling.h"
#include "parser/xmi/exporters.h"
#include "parser/xmi/reader.h"
#include "parser/xmi/text.h"
#include "parser/xmi/tree.h"

namespace soloist::xmi {
namespace {

bool declaresUml(Element element) {
  return std::ranges::any_of(element.attributes(), [](const Element::Attribute& attribute) {
    return attribute.name.starts_with("xmlns") && folded(attribute.value).find("uml") != std::string::npos;
  });
}

void requireUml(Element root) {
  const auto models = root.tag() == "XMI" ? root.children() : std::vector{root};
  const auto isUml = [&](Element model) {
    return isModelRoot(model.tag()) && (isXmi1(root) || declaresUml(root) || declaresUml(model));
  };
  if (std::ranges::none_of(models, isUml)) throw InputError(kNotAModel, root.where(), "this file holds no UML model");
}

void decodeTexts(Tree& tree, std::string (*decode)(std::string_view)) {
  for (Tree::Attribute& attribute : tree.attributes) {
    const std::string_view text(attribute.value, attribute.size);
    if (text.find_first_of("\\%+") == std::string_view::npos) continue;
    const std::string_view plain = tree.keep(decode(text));
    attribute = {attribute.name, static_cast<std::uint32_t>(plain.size()), plain.data()};
  }
}

}  // namespace

bool isRelativeLink(std::string_view file) {
  return file.find(':') == std::string_view::npos && !file.starts_with('/') && !file.starts_with('\\');
}

void Shelf::add(const std::filesystem::path& path) {
  std::error_code missing;  // Opening the file reports it.
  const std::filesystem::path real = std::filesystem::canonical(path, missing);
  if (missing || !seen_.contains(real)) open(path, real);
}

std::optional<Document> Shelf::takeUnread() {
  if (unread_.empty()) return std::nullopt;
  Document document = std::move(unread_.front());
  unread_.pop_front();
  return document;
}

Document Shelf::open(const std::filesystem::path& path, const std::filesystem::path& real) {
  Document document = parseXml(path);
  requireUml(document.root);
  if (const auto decode = exporterOf(document.root).decode) decodeTexts(*document.tree, decode);
  document.tree->neighbour = [this, path,
                              known = std::unordered_map<std::string, const Tree*>()](std::string_view file) mutable {
    const auto [entry, isNew] = known.emplace(file, nullptr);
    if (isNew) entry->second = follow(path, file);
    return entry->second;
  };
  if (seen_.insert(real).second) unread_.push_back(document);
  return document;
}

const Tree* Shelf::follow(const std::filesystem::path& from, std::string_view file) {
  std::string relative = percentDecoded(file);
  std::ranges::replace(relative, '\\', '/');
  if (!isRelativeLink(relative) || magicdraw::isStandardProfile(relative)) return nullptr;
  const std::filesystem::path path = (from.parent_path() / relative).lexically_normal();
  std::error_code missing;
  const std::filesystem::path real = std::filesystem::canonical(path, missing);
  if (missing || !std::filesystem::is_regular_file(real, missing)) return nullptr;
  if (std::filesystem::equivalent(from, real, missing)) return nullptr;  // Its own ids are looked up anyway.

  const auto [entry, isNew] = linked_.try_emplace(real);
  try {
    if (isNew) entry->second = open(path, real);
  } catch (const InputError& error) {
    diagnostics_.warning("not-read", error.diagnostic().where,
                         fmt::format("`{}` links to this file, but {}", from.string(), error.what()));
  }
  return entry->second.tree.get();
}

}  // namespace soloist::xmi

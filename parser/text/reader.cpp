#include "parser/text/reader.h"

#include "model/spelling.h"
#include "parser/resolve/wording.h"
#include "parser/text/diagrams.h"
#include "parser/text/ocl_documents.h"

namespace soloist::text {

std::optional<Language> languageOfName(const std::filesystem::path& path) {
  const std::string extension = folded(path.extension().string());
  if (isOneOf(extension, {".puml", ".plantuml", ".pu", ".wsd"})) return Language::PlantUml;
  if (isOneOf(extension, {".mmd", ".mermaid"})) return Language::Mermaid;
  if (isOneOf(extension, {".md", ".markdown", ".mdx"})) return Language::Markdown;
  if (extension == ".ocl") return Language::Ocl;
  return std::nullopt;
}

std::optional<Language> languageOfText(std::string_view text) {
  if (resolver::trim(text).starts_with('<')) return std::nullopt;
  for (const Line& line : splitLines(text, {})) {
    if (line.text.starts_with("```")) return Language::Markdown;
    if (line.text.starts_with("@startuml")) return Language::PlantUml;
    if (isOneOf(line.keyword(), {"sequencediagram", "classdiagram"})) return Language::Mermaid;
  }
  return std::nullopt;
}

void read(std::string_view text, Language language, const Location& file, Reading& reading) {
  switch (language) {
    case Language::PlantUml:
      return readPlantUml(splitLines(text, file), reading);
    case Language::Mermaid:
      return readMermaid(splitLines(text, file), reading);
    case Language::Markdown:
      return readMarkdown(splitLines(text, file), reading);
    case Language::Ocl:
      return readOcl(text, file, reading);
  }
}

}  // namespace soloist::text

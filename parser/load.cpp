#include "parser/load.h"

#include <algorithm>
#include <fstream>
#include <map>
#include <set>

#include "model/files.h"
#include "model/spelling.h"
#include "parser/resolve/resolve.h"
#include "parser/text/bounds.h"
#include "parser/text/ocl_documents.h"
#include "parser/text/reader.h"
#include "parser/xmi/reader.h"

namespace soloist {
namespace {

namespace fs = std::filesystem;

struct Candidates {
  std::map<fs::path, bool> files;  ///< Each with whether it may turn out to be something other than a model.
  std::set<fs::path> folders;      ///< Those that were searched.
};

void addFolder(const fs::path& folder, Candidates& candidates, Diagnostics& diagnostics) {
  candidates.folders.insert(folder);
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    const fs::path& path = entry->path();
    const std::string extension = folded(path.extension().string());
    const bool isGeneric = extension == ".xml" || text::languageOfName(path);
    std::error_code unreadable;  // Reading the file reports it.
    if (path.filename().string().starts_with('.') || path.filename() == "node_modules") {
      entry.disable_recursion_pending();
    } else if (entry->is_directory(unreadable)) {
      candidates.folders.insert(path);
    } else if ((isGeneric || extension == ".uml" || extension == ".xmi" || extension == ".emx" ||
                extension == ".mdxml") &&
               !entry->is_other(unreadable)) {
      candidates.files.emplace(path, isGeneric);
    }
  }
  if (error) diagnostics.error("cannot-read", Location::ofFile(folder), "cannot read this folder: " + error.message());
}

Candidates candidatesIn(std::span<const fs::path> paths, Diagnostics& diagnostics) {
  Candidates candidates;
  for (const fs::path& path : paths) {
    std::error_code unreadable;  // Reading the file reports it.
    if (fs::is_directory(path, unreadable)) {
      addFolder(path, candidates, diagnostics);
    } else {
      candidates.files[path] = false;
    }
  }
  return candidates;
}

/// PlantUML is often saved as `.uml` or `.txt`. A pipe cannot be read twice, and is taken for XMI.
std::optional<text::Language> languageOf(const fs::path& path) {
  constexpr std::size_t kHeadBytes = 8192;
  const std::optional<text::Language> named = text::languageOfName(path);
  std::error_code unreadable;  // Reading the file reports it.
  if (named || !fs::is_regular_file(path, unreadable)) return named;
  std::string head(kHeadBytes, ' ');
  head.resize(static_cast<std::size_t>(std::ifstream(path, std::ios::binary).read(head.data(), kHeadBytes).gcount()));
  return text::languageOfText(decodeText(head));
}

/// Gathers what the files say, and resolves it.
class Loader {
 public:
  Loader(text::Opener open, Diagnostics& diagnostics) : open_(std::move(open)), diagnostics_(diagnostics) {}

  /// OCL documents must come first: the names that they use bear on what lifelines are called.
  void addText(std::string_view contents, text::Language language, const fs::path& path, bool mayBeOther) {
    if (language != text::Language::Ocl && !roots_) roots_ = text::conditionRoots(documents_);
    const text::Roots none;
    text::Reading reading{model_, documents_, diagnostics_, open_, roots_ ? *roots_ : none};
    text::read(contents, language, Location::ofFile(path), reading);
    foundAny_ = foundAny_ || reading.diagrams > 0;
    if (reading.diagrams > 0 || mayBeOther) return;
    if (reading.passedOver.empty())
      throw InputError(xmi::kNotAModel, Location::ofFile(path), "this file holds no diagram");
    for (Diagnostic& note : reading.passedOver) diagnostics_.add(std::move(note));
  }

  void addModel(Model file) {
    const auto append = [](auto& all, auto& more) { std::ranges::move(more, std::back_inserter(all)); };
    append(model_.classes, file.classes);
    append(model_.enumerations, file.enumerations);
    append(model_.useCases, file.useCases);
    append(model_.interactions, file.interactions);
    append(model_.stateMachines, file.stateMachines);
    foundAny_ = true;
  }

  Model finish(const Location& first, std::span<const InstanceCount> counts) {
    if (!foundAny_ && !diagnostics_.hasErrors()) {
      diagnostics_.error(xmi::kNotAModel, first,
                         "found no sequence, class, use-case or state diagram in XMI, PlantUML or Mermaid");
    }
    // With a file missing, its names would all be reported as unknown.
    if (diagnostics_.hasErrors()) return {};
    text::attach(documents_, model_, diagnostics_);
    std::vector<Model> files;
    files.push_back(std::move(model_));
    return resolve(std::move(files), diagnostics_, counts);
  }

 private:
  text::Opener open_;
  Diagnostics& diagnostics_;
  Model model_;
  std::vector<ocl::Document> documents_;
  std::optional<text::Roots> roots_;
  bool foundAny_ = false;
};

bool isOcl(const fs::path& path) { return text::languageOfName(path) == text::Language::Ocl; }

/// Reads files from the disk, each once.
class DiskLoader {
 public:
  explicit DiskLoader(Diagnostics& diagnostics)
      : loader([this](const fs::path& path) { return openIncluded(path); }, diagnostics), diagnostics_(diagnostics) {}

  void addAll(const Candidates& candidates) {
    for (const bool wantsOcl : {true, false}) {
      for (const auto& [path, mayBeOther] : candidates.files) {
        if (isOcl(path) == wantsOcl) add(path, mayBeOther);
      }
    }
    for (const fs::path& path : snippets_) {
      if (!included_.contains(realPath(path))) add(path, true);
    }
  }

  [[nodiscard]] std::vector<fs::path> sources(const Candidates& candidates) const {
    std::set<fs::path> all = xmi_.seen();
    for (const std::set<fs::path>* paths : {&included_, &candidates.folders}) {
      std::ranges::transform(*paths, std::inserter(all, all.end()), realPath);
    }
    for (const auto& [path, mayBeOther] : candidates.files) all.insert(realPath(path));
    return {all.begin(), all.end()};
  }

  Loader loader;

 private:
  static fs::path realPath(const fs::path& path) {
    std::error_code unresolved;
    const fs::path real = fs::canonical(path, unresolved);
    return unresolved ? path : real;
  }

  void add(const fs::path& path, bool mayBeOther) {
    if (done_.contains(realPath(path))) return;
    try {
      if (const std::optional<text::Language> language = languageOf(path)) {
        const std::string contents = readText(path, text::kMaxTextBytes);
        const bool isSnippet = language == text::Language::PlantUml && contents.find("@start") == std::string::npos;
        if (mayBeOther && isSnippet && snippets_.insert(path).second) return;
        loader.addText(contents, *language, path, mayBeOther);
      } else {
        loader.addModel(xmi_.read(path));
      }
    } catch (const InputError& error) {
      if (mayBeOther && error.diagnostic().code == xmi::kNotAModel) return;
      diagnostics_.add(error.diagnostic());
    }
    done_.insert(realPath(path));
  }

  std::optional<std::string> openIncluded(const fs::path& path) {
    std::error_code unreadable;
    if (!fs::is_regular_file(path, unreadable)) return std::nullopt;
    included_.insert(realPath(path));
    return readText(path, text::kMaxTextBytes);
  }

  Diagnostics& diagnostics_;
  xmi::Reader xmi_{diagnostics_};
  std::set<fs::path> done_;
  std::set<fs::path> included_;
  std::set<fs::path> snippets_;  ///< PlantUML without `@startuml`: a diagram only if no other file includes it.
};

}  // namespace

Model loadModel(std::span<const fs::path> paths, Diagnostics& diagnostics, std::span<const InstanceCount> counts,
                std::vector<fs::path>* sources) {
  DiskLoader disk(diagnostics);
  const Candidates candidates = candidatesIn(paths, diagnostics);
  disk.addAll(candidates);
  if (sources != nullptr) *sources = disk.sources(candidates);
  return disk.loader.finish(paths.empty() ? Location{} : Location::ofFile(paths.front()), counts);
}

Model loadTexts(std::span<const TextFile> files, Diagnostics& diagnostics, std::span<const InstanceCount> counts) {
  const auto open = [&](const fs::path& path) {
    const auto found = std::ranges::find(files, path.string(), &TextFile::name);
    return found == files.end() ? std::nullopt : std::optional(decodeText(found->bytes));
  };
  Loader loader(open, diagnostics);
  for (const bool wantsOcl : {true, false}) {
    for (const TextFile& file : files) {
      const std::optional<text::Language> language = text::languageOfName(file.name);
      try {
        if (language && isOcl(file.name) == wantsOcl)
          loader.addText(decodeText(file.bytes), *language, file.name, false);
      } catch (const InputError& error) {
        diagnostics.add(error.diagnostic());
      }
    }
  }
  return loader.finish(files.empty() ? Location{} : Location::ofFile(files.front().name), counts);
}

}  // namespace soloist

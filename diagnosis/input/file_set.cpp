#include "diagnosis/input/file_set.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "diagnosis/input/words.h"
#include "model/diagnostic.h"
#include "model/files.h"
#include "model/spelling.h"

namespace soloist {

bool isTable(const std::filesystem::path& path) {
  const std::string extension = folded(path.extension().string());
  return extension == ".csv" || extension == ".tsv";
}

std::vector<std::filesystem::path> tablesAt(const std::filesystem::path& path) {
  namespace fs = std::filesystem;
  std::error_code error;
  if (!fs::is_directory(path, error)) return {path};
  std::vector<fs::path> files;
  for (fs::recursive_directory_iterator entry(path, error); !error && entry != fs::end(entry); entry.increment(error)) {
    const bool isHidden = entry->path().filename().string().starts_with('.');
    if (isHidden) entry.disable_recursion_pending();
    if (!isHidden && isTable(entry->path())) files.push_back(entry->path());
  }
  if (error) throw InputError("cannot-read", Location::ofFile(path), "cannot read this folder: " + error.message());
  if (files.empty()) throw InputError("cannot-read", Location::ofFile(path), "this folder holds no .csv or .tsv file");
  std::ranges::sort(files);
  return files;
}

void checkApartFrom(const std::filesystem::path& output, std::span<const std::filesystem::path> inputs) {
  namespace fs = std::filesystem;
  checkWritable(output, inputs);
  std::error_code absent;
  for (fs::path folder = fs::weakly_canonical(fs::absolute(output), absent); folder.has_relative_path();) {
    folder = folder.parent_path();
    if (std::ranges::any_of(inputs, [&](const fs::path& input) { return fs::equivalent(input, folder, absent); })) {
      throw InputError("cannot-write", Location::ofFile(output),
                       "cannot write this file: it would be read as an input, with the rest of its folder");
    }
  }
}

std::vector<std::size_t> Roster::match(const std::vector<std::string>& names, const Location& where) {
  if (names.empty()) throw InputError("no-agents", where, "this names no agent or component to rank");
  if (names_.empty()) {
    names_ = names;
    first_ = where;
  }
  std::vector<std::size_t> indexes(names.size());
  std::iota(indexes.begin(), indexes.end(), 0);
  if (names == names_) return indexes;

  const auto differs = [&](const std::string& name, const char* here, const char* there) {
    return InputError("other-agents", where,
                      fmt::format("this file {} {}, which {} {}", here, words::cited(name), *first_.file, there));
  };
  std::multimap<std::string, std::size_t> unmatched;
  for (std::size_t index = 0; index < names_.size(); ++index) unmatched.emplace(folded(names_[index]), index);
  for (std::size_t i = 0; i < names.size(); ++i) {
    const auto [first, last] = unmatched.equal_range(folded(names[i]));
    if (first == last) throw differs(names[i], "has", "lacks");
    const auto exact = std::find_if(first, last, [&](const auto& entry) { return names_[entry.second] == names[i]; });
    indexes[i] = unmatched.extract(exact == last ? first : exact).mapped();
  }
  if (!unmatched.empty()) throw differs(names_[unmatched.begin()->second], "lacks", "has");
  return indexes;
}

}  // namespace soloist

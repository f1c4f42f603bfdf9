// Holds the sources to the table of folders in docs/architecture.md.
#include <gmock/gmock.h>

#include <fstream>
#include <map>
#include <set>
#include <sstream>

#include "tests/support/paths.h"
#include "tests/support/sandbox.h"

namespace soloist::testing {
namespace {

namespace fs = std::filesystem;
using Names = std::set<std::string>;
using Includes = std::map<std::string, Names>;

struct Row {
  Names mayUse, homeOf;
};

Names listed(const std::string& cell) {
  Names names;
  std::istringstream items(cell);
  for (std::string name; std::getline(items, name, ',');) {
    if (std::istringstream(name) >> name) names.insert(name);
  }
  return names;
}

std::string folderOf(const std::string& file) { return file.substr(0, file.find('/')); }

std::map<std::string, Row> readTable() {
  std::map<std::string, Row> table;
  std::ifstream page(sourcePath("docs/architecture.md"));
  for (std::string line; std::getline(page, line);) {
    std::vector<std::string> cells;
    std::istringstream row(line);
    for (std::string cell; std::getline(row, cell, '|');) cells.push_back(cell);
    if (cells.size() == 5 && cells[1].starts_with(" `") && cells[1].ends_with("/` ")) {
      table[folderOf(cells[1].substr(2))] = {listed(cells[3]), listed(cells[4])};
    }
  }
  return table;
}

Names includesOf(const fs::path& file) {
  Names headers;
  std::ifstream source(file);
  for (std::string line; std::getline(source, line);) {
    if (line.starts_with("#include ")) headers.insert(line.substr(9, line.find_first_of("\">", 10) - 9));
  }
  return headers;
}

/// Each header keeps its opening quote or bracket.
Includes readSources(const fs::path& root) {
  Includes includes;
  for (const fs::directory_entry& top : fs::directory_iterator(root)) {
    const std::string name = top.path().filename();
    if (!fs::exists(top.path() / "CMakeLists.txt") || name == "tests" || name == "bench" || name == "fuzz") continue;
    if (name.starts_with("build")) continue;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(top)) {
      const fs::path& file = entry.path();
      if (file.extension() == ".cpp" || file.extension() == ".h") {
        includes[file.lexically_relative(root)] = includesOf(file);
      }
    }
  }
  return includes;
}

/// The confined libraries that a file includes, itself or through the project's headers.
Names librariesOf(const std::string& file, const Includes& includes) {
  Names libraries, seen;
  for (std::vector<std::string> open{file}; !open.empty();) {
    const auto found = includes.find(open.back());
    open.pop_back();
    if (found == includes.end() || !seen.insert(found->first).second) continue;
    for (const std::string& header : found->second) {
      const std::string name = header.substr(1);
      if (name.starts_with("xercesc/")) libraries.insert("Xerces-C");
      if (name.starts_with("antlr")) libraries.insert("ANTLR");
      if (name.starts_with("rapidjson/")) libraries.insert("RapidJSON");
      if (name.starts_with("z3")) libraries.insert("Z3");
      open.push_back(name);
    }
  }
  return libraries;
}

Names breaches(const fs::path& root) {
  const std::map<std::string, Row> table = readTable();
  const Includes includes = readSources(root);
  Names found;
  for (const auto& [file, headers] : includes) {
    const auto row = table.find(folderOf(file));
    if (row == table.end()) {
      found.insert(folderOf(file) + " has no row");
      continue;
    }
    for (const std::string& header : headers) {
      const std::string folder = folderOf(header.substr(1));
      const std::string used = folder == "antlr" ? "grammar" : folder;
      const bool isOurs = table.contains(used) || (header.starts_with('"') && header.find('/') != std::string::npos);
      if (isOurs && used != row->first && !row->second.mayUse.contains(used)) found.insert(file + " uses " + used);
    }
    for (const std::string& library : librariesOf(file, includes)) {
      if (!row->second.homeOf.contains(library)) found.insert(file + " reaches " + library);
    }
  }
  return found;
}

TEST(Layout, EachFolderKeepsToItsRow) {
  ASSERT_TRUE(readSources(sourcePath("")).contains("cli/main.cpp"));
  EXPECT_THAT(breaches(sourcePath("")), ::testing::IsEmpty());
}

TEST(Layout, EachKindOfBreachIsFound) {
  const Sandbox sandbox;
  const std::map<std::string, std::string> includes{
      {"solver/term.h", "<z3++.h>"},
      {"generator/leak.cpp", "\"solver/term.h\""},
      {"model/upward.h", "\"graph/graph.h\""},
      {"suite/sideways.cpp", "\"../graph/graph.h\""},
      {"report/page.cpp", "<xercesc/sax/Locator.hpp>"},
      {"parser/fine.cpp", "\"antlr/OclParser.h\""},
      {"extra/new.cpp", "<vector>"},
  };
  for (const auto& [file, header] : includes) {
    sandbox.write(folderOf(file) + "/CMakeLists.txt", "");
    sandbox.write(file, "#include " + header + "\n");
  }
  EXPECT_EQ(breaches(sandbox.path("")),
            (Names{"generator/leak.cpp reaches Z3", "model/upward.h uses graph", "suite/sideways.cpp uses ..",
                   "report/page.cpp reaches Xerces-C", "extra has no row"}));
}

}  // namespace
}  // namespace soloist::testing

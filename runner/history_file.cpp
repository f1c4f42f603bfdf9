#include "runner/history_file.h"

#include <fmt/format.h>

#include "model/diagnostic.h"
#include "model/line_reader.h"
#include "runner/json_line.h"

namespace soloist::runner {
namespace {

NamedValues readHistoryLine(std::string_view line, const Location& where) {
  try {
    return JsonLine(line).object().fields();
  } catch (const JsonFault& fault) {
    throw InputError("bad-history", where, fmt::format("{}; a history has one whole step on each line", fault.text));
  }
}

}  // namespace

void readHistoryFile(const std::filesystem::path& path, const std::function<void(NamedValues, const Location&)>& take) {
  LineReader lines(path);
  bool empty = true;
  while (const auto line = lines.next()) {
    if (line->find_first_not_of(" \t") == std::string_view::npos) continue;
    const Location where = lines.where();
    NamedValues members = readHistoryLine(*line, where);
    if (const Value* kind = find(members, "soloist"); kind != nullptr && *kind == Value::string("done")) continue;
    empty = false;
    take(std::move(members), where);
  }
  if (empty) throw InputError("bad-history", lines.at(0), "the history has no step");
}

}  // namespace soloist::runner

#include "runner/traces/trace.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <optional>

#include "model/diagnostic.h"
#include "model/files.h"
#include "model/spelling.h"
#include "runner/traces/acl.h"
#include "runner/traces/fields.h"
#include "runner/traces/lines.h"
#include "runner/traces/spans.h"
#include "suite/json_log.h"

namespace soloist::traces {
namespace {

constexpr std::size_t kMaxTraceBytes = std::size_t{1} << 30;
constexpr std::string_view kJavaObjectStream("\xAC\xED\x00\x05", 4);

std::string textOfTraceFile(const std::filesystem::path& path) {
  const std::string bytes = readFile(path, kMaxTraceBytes);
  if (bytes.starts_with(kJavaObjectStream)) {
    throw InputError("bad-file", Location::ofFile(path),
                     "this is a snapshot of JADE's Sniffer; save the messages with \"Write Message List File\"");
  }
  return decodeText(bytes);
}

/// False for JSON of no known format.
bool readRecord(const JsonNode& node, const Location& file, LineReader& lines, SpanPool& spans) {
  bool known = false;
  if (node.kind == JsonNode::Kind::Array) {
    for (const JsonNode& item : node.items()) known = readRecord(item, file, lines, spans) || known;
  } else if (node.kind == JsonNode::Kind::Object) {
    known = readOtlp(node, file, spans) || readJaeger(node, file, spans) || lines.read(node);
  }
  return known;
}

bool isRecord(const JsonNode& node) {
  LineReader lines({});
  SpanPool spans;
  try {
    return readRecord(node, {}, lines, spans);
  } catch (const JsonFault&) {
    return true;
  }
}

/// False for a file of no known format.
bool readTraceFile(const std::filesystem::path& path, std::vector<Trace>& all, SpanPool& spans, Diagnostics* warnings) {
  const Location file = Location::ofFile(path);
  std::string text = textOfTraceFile(path);
  if (isAcl(text)) {
    std::ranges::move(readAcl(text, file), std::back_inserter(all));
    return true;
  }
  if (text.find_first_not_of(" \t\n") == std::string::npos) return true;
  LineReader lines(file);
  bool known = false;
  const ReadJsonNode read = [&](const JsonNode& node) { known = readRecord(node, file, lines, spans) || known; };
  std::optional<std::size_t> firstBehindText;
  replaceHalfCharacters(text);
  readJsonLog(path, text, read, [&](const JsonNode& node) {
    if (!firstBehindText && isRecord(node)) firstBehindText = node.offset;
  });
  // A logger or a container's runtime puts its prefix before every record. Among bare ones, such a line may be an echo.
  if (firstBehindText && !known) {
    readJsonLog(path, text, read, read);
  } else if (firstBehindText && warnings != nullptr) {
    warnings->warning("record-in-log", placeOf({.offset = *firstBehindText}, path, text),
                      "this record, and any other with text before it, is taken for logging and not judged, since "
                      "others in the file stand alone on their lines");
  }
  std::ranges::move(std::move(lines).finish(), std::back_inserter(all));
  return known;
}

std::vector<std::filesystem::path> traceFilesIn(const std::filesystem::path& folder) {
  namespace fs = std::filesystem;
  constexpr std::array<std::string_view, 4> kExtensions{".json", ".jsonl", ".ndjson", ".acl"};
  std::error_code error;
  std::vector<fs::path> files;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    const fs::path& path = entry->path();
    std::error_code unreadable;
    if (path.filename().string().starts_with('.') || path.filename() == "node_modules") {
      entry.disable_recursion_pending();
    } else if (std::ranges::count(kExtensions, folded(path.extension().string())) > 0 &&
               entry->is_regular_file(unreadable)) {
      files.push_back(path);
    }
  }
  if (error) throw InputError("cannot-read", Location::ofFile(folder), "cannot read this folder: " + error.message());
  std::ranges::sort(files);
  return files;
}

}  // namespace

std::vector<Trace> readTraces(std::span<const std::filesystem::path> paths, Diagnostics* warnings) {
  std::vector<Trace> all;
  SpanPool spans;
  for (const std::filesystem::path& path : paths) {
    std::error_code unreadable;  // Reading the file reports it.
    if (!std::filesystem::is_directory(path, unreadable)) {
      if (readTraceFile(path, all, spans, warnings)) continue;
      throw InputError("bad-file", Location::ofFile(path),
                       R"(this is no trace: expected JSON Lines with the strings "from", "to" and "name", )"
                       "OTLP/JSON, Jaeger's JSON or FIPA ACL");
    }
    bool any = false;
    for (const std::filesystem::path& file : traceFilesIn(path)) {
      if (readTraceFile(file, all, spans, warnings)) {
        any = true;
      } else if (warnings != nullptr) {
        warnings->note("no-trace", Location::ofFile(file), "this is no trace, and is passed over");
      }
    }
    if (any) continue;
    throw InputError("cannot-read", Location::ofFile(path),
                     "this folder holds no trace in a .json, .jsonl, .ndjson or .acl file");
  }
  std::ranges::move(std::move(spans).finish(), std::back_inserter(all));
  return all;
}

}  // namespace soloist::traces

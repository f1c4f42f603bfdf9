// Reads JSON files, and gives each fault its file and line. A node lasts as long as the call that it is handed to.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>

#include "model/location.h"
#include "suite/json_node.h"

namespace soloist {

struct JsonFormat {
  const char* name;  ///< The value of `format`.
  std::uint64_t version;
  const char* noun;    ///< `a suite`.
  const char* maker;   ///< The command that writes it.
  const char* stream;  ///< The key of the array that makes up most of the file.
};

using ReadJsonNode = std::function<void(const JsonNode&)>;

[[nodiscard]] Location placeOf(const JsonFault& fault, const std::filesystem::path& path, std::string_view text);

/// Hands a file of any shape to `read`. Throws an InputError if it is broken or gives a name twice, or if `read` throws
/// a JsonFault.
void readJsonDocument(const std::filesystem::path& path, const ReadJsonNode& read);
/// The same for a file's text.
void readJsonText(const std::filesystem::path& path, const std::string& text, const ReadJsonNode& read);
/// The same for a program's output, as `readLogRecords` reads it.
void readJsonLog(const std::filesystem::path& path, const std::string& text, const ReadJsonNode& alone,
                 const ReadJsonNode& behindText);

/// Hands each item of the format's long array to `readItem`, in order but perhaps on another thread, so that few are in
/// memory; then the rest of the document to `readRest`. Throws an InputError if the file is broken, of another format
/// or of a later version.
void readJsonFile(const std::filesystem::path& path, const JsonFormat& format, const ReadJsonNode& readItem,
                  const ReadJsonNode& readRest = {});

/// The same for bytes in memory. `path` only names them in an error.
void readJsonBytes(const std::filesystem::path& path, const std::string& text, const JsonFormat& format,
                   const ReadJsonNode& readItem, const ReadJsonNode& readRest = {});

}  // namespace soloist

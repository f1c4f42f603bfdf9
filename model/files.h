// Reading and writing whole files.
#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <span>
#include <string>
#include <string_view>

namespace soloist {

/// The file's bytes. Throws an InputError if it cannot be read or is larger than `limit`.
[[nodiscard]] std::string readFile(const std::filesystem::path& path, std::size_t limit);

/// The encoding that libmagic finds, as ICU spells it.
[[nodiscard]] std::string encodingOf(std::string_view bytes);

/// Text in whichever encoding ICU finds, as valid UTF-8 with no byte-order mark and with `\n` for every line end.
[[nodiscard]] std::string decodeText(std::string_view bytes);

/// The file's bytes through `decodeText`. Throws like `readFile`.
[[nodiscard]] std::string readText(const std::filesystem::path& path, std::size_t limit);

/// Writes the file whole or, throwing an InputError, leaves it as it was.
void writeFile(const std::filesystem::path& path, std::string_view bytes);

/// Like `writeFile`, for what is too large to hold. If `write` throws, the file is left as it was.
void streamToFile(const std::filesystem::path& path, const std::function<void(std::ostream&)>& write);

/// Throws the InputError that `writeFile` would, ahead of long work, or one if the file is among `inputs`.
/// Leaves the file as it is.
void checkWritable(const std::filesystem::path& path, std::span<const std::filesystem::path> inputs = {});

}  // namespace soloist

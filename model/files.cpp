#include "model/files.h"

#include <fmt/format.h>
#include <magic.h>
#include <unicode/unistr.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <memory>

#include "model/diagnostic.h"
#include "model/draft_file.h"

namespace soloist {
namespace {

namespace fs = std::filesystem;

InputError cannot(const std::string& verb, const fs::path& path, const std::string& reason) {
  return {"cannot-" + verb, Location::ofFile(path), fmt::format("cannot {} this file: {}", verb, reason)};
}

std::string withPlainLineEnds(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '\r') {
      plain += text[i];
    } else if (!text.substr(i + 1).starts_with('\n')) {
      plain += '\n';
    }
  }
  return plain;
}

}  // namespace

std::string readFile(const fs::path& path, std::size_t limit) {
  const auto tooLarge = [&] {
    return InputError("limit", Location::ofFile(path), fmt::format("the file is larger than {} MB", limit >> 20));
  };
  std::ifstream in(path, std::ios::binary);
  if (!in) throw cannot("read", path, std::strerror(errno));
  std::string bytes;
  std::error_code noSize;  // A pipe has none.
  if (const auto size = fs::file_size(path, noSize); !noSize) {
    if (size > limit) throw tooLarge();
    bytes.reserve(size);
  }
  std::array<char, 1 << 16> buffer{};
  while (in.read(buffer.data(), buffer.size()).gcount() > 0) {
    bytes.append(buffer.data(), static_cast<std::size_t>(in.gcount()));
    if (bytes.size() > limit) throw tooLarge();
  }
  if (in.bad()) throw cannot("read", path, std::strerror(errno));
  return bytes;
}

std::string encodingOf(std::string_view bytes) {
  const std::unique_ptr<magic_set, void (*)(magic_t)> magic(
      magic_open(MAGIC_MIME_ENCODING | MAGIC_NO_CHECK_JSON | MAGIC_NO_CHECK_CSV | MAGIC_NO_CHECK_TEXT), magic_close);
  const std::size_t looksAt = std::size_t{16} << 20U;
  magic_setparam(magic.get(), MAGIC_PARAM_ENCODING_MAX, &looksAt);
  magic_load(magic.get(), "/dev/null");  // Encodings need none of its patterns.
  const char* found = magic_buffer(magic.get(), bytes.data(), bytes.size());
  const std::string name = found != nullptr ? found : "";
  if (name == "iso-8859-1" || name == "unknown-8bit") return "windows-1252";
  return name.starts_with("utf-16") || name.starts_with("utf-32") ? name : "utf-8";
}

std::string decodeText(std::string_view bytes) {
  const icu::UnicodeString units(bytes.data(), static_cast<std::int32_t>(bytes.size()), encodingOf(bytes).c_str());
  std::string text;
  units.tempSubString(units[0] == u'\uFEFF' ? 1 : 0).toUTF8String(text);
  return withPlainLineEnds(text);
}

std::string readText(const fs::path& path, std::size_t limit) { return decodeText(readFile(path, limit)); }

void writeFile(const fs::path& path, std::string_view bytes) {
  streamToFile(path, [&](std::ostream& out) { out << bytes; });
}

void streamToFile(const fs::path& path, const std::function<void(std::ostream&)>& write) {
  DraftFile file(path);
  write(file.stream());
  file.commit();
}

void checkWritable(const fs::path& path, std::span<const fs::path> inputs) {
  std::error_code error;
  for (const fs::path& input : inputs) {
    if (fs::equivalent(input, path, error)) throw cannot("write", path, "it would replace this input");
  }
  if (fs::is_other(fs::status(path, error))) return;
  const DraftFile trial(path);
}

}  // namespace soloist

#include "model/line_reader.h"

#include <fmt/format.h>
#include <unicode/ucnv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <limits>
#include <utility>

#include "model/diagnostic.h"
#include "model/files.h"
#include "model/utf8.h"

namespace soloist {

class LineReader::Decoder {
 public:
  explicit Decoder(const Location& file) : file_(file), in_(*file.file, std::ios::binary) {
    if (!in_) throw cannotRead();
  }

  /// The next block as UTF-8, or nothing at the end.
  std::optional<std::string_view> next() {
    if (in_.eof()) return std::nullopt;
    const std::streamsize size = in_.read(bytes_.data(), kBlock).gcount();
    if (in_.bad()) throw cannotRead();
    UErrorCode status = U_ZERO_ERROR;
    if (from_.isNull()) {
      from_.adoptInstead(ucnv_open(encodingOf({bytes_.data(), static_cast<std::size_t>(size)}).c_str(), &status));
      to_.adoptInstead(ucnv_open("utf-8", &status));
    }
    const char* source = bytes_.data();
    char* target = text_.data();
    ucnv_convertEx(to_.getAlias(), from_.getAlias(), &target, target + text_.size(), &source, source + size,
                   pivot_.data(), &pivotSource_, &pivotTarget_, pivot_.data() + pivot_.size(), 0,
                   static_cast<UBool>(in_.eof()), &status);
    if (U_FAILURE(status) != 0) throw std::runtime_error(u_errorName(status));
    return std::string_view(text_.data(), target);
  }

 private:
  static constexpr std::size_t kBlock = std::size_t{1} << 17U;

  [[nodiscard]] InputError cannotRead() const {
    return {"cannot-read", file_, fmt::format("cannot read this file: {}", std::strerror(errno))};
  }

  Location file_;
  std::ifstream in_;
  icu::LocalUConverterPointer from_, to_;
  std::array<char, kBlock> bytes_{};
  std::array<char, 4 * kBlock> text_{};  // A byte becomes at most three.
  std::array<UChar, 1024> pivot_{};
  UChar* pivotSource_ = pivot_.data();
  UChar* pivotTarget_ = pivot_.data();
};

LineReader::LineReader(const std::filesystem::path& path)
    : file_(Location::ofFile(path)), decoder_(std::make_unique<Decoder>(file_)) {
  readMore();
  if (text_.starts_with(kByteOrderMark)) start_ = kByteOrderMark.size();
}

LineReader::~LineReader() = default;

bool LineReader::readMore() {
  std::optional<std::string_view> block = decoder_->next();
  if (!block) return false;
  text_.erase(0, std::exchange(start_, 0));
  while (!block->empty()) {
    if (afterReturn_ && block->front() == '\n') block->remove_prefix(1);
    const std::size_t end = block->find('\r');
    text_ += block->substr(0, end);
    afterReturn_ = end != std::string_view::npos;
    if (!afterReturn_) break;
    text_ += '\n';
    block->remove_prefix(end + 1);
  }
  return true;
}

std::optional<std::string_view> LineReader::next() {
  std::size_t length = ahead().find('\n');
  while (length == std::string_view::npos) {
    const std::size_t searched = ahead().size();
    if (searched > kLongestLine) {
      throw InputError("limit", at(number_ + 1), fmt::format("this line is longer than {} MB", kLongestLine >> 20U));
    }
    if (!readMore()) {
      if (searched == 0) return std::nullopt;
      text_ += '\n';
    }
    length = ahead().find('\n', searched);
  }
  const std::string_view line = ahead().substr(0, length);
  start_ += length + 1;
  ++number_;
  return line;
}

Location LineReader::at(std::size_t line) const {
  return line > std::numeric_limits<int>::max() ? file_ : file_.at(static_cast<int>(line));
}

}  // namespace soloist

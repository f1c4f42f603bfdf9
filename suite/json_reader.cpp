#include "suite/json_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <optional>
#include <utility>

#include "model/diagnostic.h"
#include "model/files.h"
#include "suite/json_parser.h"

namespace soloist {
namespace {

constexpr std::size_t kMaxJsonBytes = std::size_t{2} << 30;
constexpr std::size_t kBytesInBatch = std::size_t{1} << 18;

/// Reads the items of a long array in order, a batch at a time, while the parser goes on with the next batch.
class ItemRelay final : public JsonItemSink {
 public:
  explicit ItemRelay(const ReadJsonNode& readItem) : readItem_(readItem) {}

  JsonStore& store() override { return filling_->store; }

  void add(const JsonNode& item) override {
    filling_->items.push_back(item);
    if (item.offset - filling_->items.front().offset < kBytesInBatch) return;
    if (reading_.valid()) reading_.get();
    handedOver_ = std::exchange(filling_, std::make_unique<Batch>());
    reading_ = std::async([this] { read(*handedOver_); });
  }

  /// The first fault of an item, after which none was read.
  std::optional<JsonFault> finish() {
    if (reading_.valid()) reading_.get();
    read(*filling_);
    return fault_;
  }

 private:
  struct Batch {
    JsonStore store;
    std::vector<JsonNode> items;
  };

  void read(const Batch& batch) {
    try {
      if (!fault_) std::ranges::for_each(batch.items, std::cref(readItem_));
    } catch (const JsonFault& fault) {
      fault_ = fault;
    }
  }

  const ReadJsonNode& readItem_;
  std::unique_ptr<Batch> filling_ = std::make_unique<Batch>(), handedOver_;
  std::optional<JsonFault> fault_;
  std::future<void> reading_;  ///< Last, since it waits for its thread as it goes.
};

void checkFormat(const JsonNode& root, const JsonFormat& format) {
  const JsonNode* name = root.kind == JsonNode::Kind::Object ? root.find("format") : nullptr;
  if (name == nullptr || name->scalar() != Value::string(format.name)) {
    (name != nullptr ? *name : root)
        .fail(fmt::format(R"(this is not {}: its "format" is not "{}". `{}` writes one)", format.noun, format.name,
                          format.maker));
  }
  const JsonNode& version = root.at("version");
  if (version.count() > format.version) {
    version.fail(fmt::format("this is {} of version {}, and this release reads up to version {}: update Soloist",
                             format.noun, version.count(), format.version));
  }
  static_cast<void>(root.at(format.stream).items());  // Fails unless it is an array.
}

/// Reads the value at `start`, and moves that past it. A line that is cut off swallows the next, so the parser
/// stumbles only further down.
JsonNode parseRecord(std::string_view bytes, std::size_t& start, JsonStore& store) {
  const std::size_t first = start;
  try {
    return parseJsonAt(bytes, start, store);
  } catch (const JsonFault& fault) {
    const std::size_t end = bytes.find('\n', first);
    const bool isLine = bytes[first] == '{' && end < fault.offset && end > first + 1;
    if (!isLine || bytes[end + 1] == ' ' || bytes[end + 1] == '\t') throw;
    throw JsonFault{first,
                    fmt::format("this is not valid JSON: this line is cut off, or its object is broken at line {}",
                                1 + std::ranges::count(bytes.substr(0, fault.offset), '\n'))};
  }
}

/// Gives a JsonFault its file and line.
void withBytesOf(const std::filesystem::path& path, const std::string& bytes,
                 const std::function<void(std::string_view)>& read) {
  try {
    if (bytes.empty()) throw JsonFault{0, "the file is empty"};
    if (std::string_view(bytes).substr(0, 4).find('\0') != std::string_view::npos) {
      throw JsonFault{0, "this is UTF-16 or binary data, and JSON must be saved as UTF-8"};
    }
    read(bytes);
  } catch (const JsonFault& fault) {
    const auto line = 1 + std::ranges::count(std::string_view(bytes).substr(0, fault.offset), '\n');
    throw InputError("bad-file", Location::ofFile(path).at(static_cast<int>(line)), fault.text);
  }
}

}  // namespace

void readJsonDocument(const std::filesystem::path& path, const ReadJsonNode& read) {
  readJsonText(path, readText(path, kMaxJsonBytes), read);
}

void readJsonText(const std::filesystem::path& path, const std::string& text, const ReadJsonNode& read) {
  withBytesOf(path, text, [&](std::string_view bytes) {
    JsonStore store;
    read(parseJson(bytes, store));
  });
}

void readJsonValues(const std::filesystem::path& path, const std::string& text, const ReadJsonNode& read) {
  withBytesOf(path, text, [&](std::string_view bytes) {
    const auto skipBlanks = [&](std::size_t from) {
      return std::min(bytes.find_first_not_of(" \t\n", from), bytes.size());
    };
    for (std::size_t at = skipBlanks(0); at < bytes.size(); at = skipBlanks(at)) {
      if (bytes.substr(bytes[at] == '[' ? skipBlanks(at + 1) : at).starts_with('{')) {
        JsonStore store;
        read(parseRecord(bytes, at, store));
      } else {
        at = bytes.find('\n', at);
      }
    }
  });
}

void readJsonFile(const std::filesystem::path& path, const JsonFormat& format, const ReadJsonNode& readItem,
                  const ReadJsonNode& readRest) {
  readJsonBytes(path, readFile(path, kMaxJsonBytes), format, readItem, readRest);
}

void readJsonBytes(const std::filesystem::path& path, const std::string& text, const JsonFormat& format,
                   const ReadJsonNode& readItem, const ReadJsonNode& readRest) {
  withBytesOf(path, text, [&](std::string_view bytes) {
    JsonStore store;
    ItemRelay items(readItem);
    const JsonNode root = parseJson(bytes, store, {.streamKey = format.stream, .stream = &items});
    // An item's fault is held back until the format and version are known, as those may come last and explain it.
    const std::optional<JsonFault> itemFault = items.finish();
    checkFormat(root, format);
    if (itemFault) throw JsonFault(*itemFault);
    if (readRest) readRest(root);
  });
}

}  // namespace soloist

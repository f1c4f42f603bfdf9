#include "suite/json_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <optional>
#include <utility>

#include "model/diagnostic.h"
#include "model/files.h"
#include "model/utf8.h"
#include "suite/json_log.h"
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
    throw InputError("bad-file", placeOf(fault, path, bytes), fault.text);
  }
}

}  // namespace

Location placeOf(const JsonFault& fault, const std::filesystem::path& path, std::string_view text) {
  const std::string_view before = text.substr(0, fault.offset), onLine = before.substr(before.rfind('\n') + 1);
  return Location::ofFile(path).at(static_cast<int>(1 + std::ranges::count(before, '\n')),
                                   static_cast<int>(fault.isOfSyntax ? 1 + countCharacters(onLine) : 0));
}

void readJsonDocument(const std::filesystem::path& path, const ReadJsonNode& read) {
  readJsonText(path, readText(path, kMaxJsonBytes), read);
}

void readJsonText(const std::filesystem::path& path, const std::string& text, const ReadJsonNode& read) {
  withBytesOf(path, text, [&](std::string_view bytes) {
    JsonStore store;
    read(parseJson(bytes, store, {.refusesRepeatedNames = true}));
  });
}

void readJsonLog(const std::filesystem::path& path, const std::string& text, const ReadJsonNode& alone,
                 const ReadJsonNode& behindText) {
  withBytesOf(path, text, [&](std::string_view bytes) { readLogRecords(bytes, alone, behindText); });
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

#include "suite/json_stream.h"

#include <vector>

#include "model/parallel.h"

namespace soloist {
namespace {

/// Where each piece of the text starts, and then the end.
std::vector<std::size_t> piecesOf(const StreamedObjects& objects) {
  constexpr std::size_t kLinesInPiece = 1000;  // So few that a piece stays in the processor's cache.
  std::vector<std::size_t> starts;
  std::size_t lines = kLinesInPiece;
  for (std::size_t i = 0; i < objects.count; ++i) {
    if (lines >= kLinesInPiece) {
      starts.push_back(i);
      lines = 0;
    }
    lines += 1 + objects.linesOf(i);
  }
  starts.push_back(objects.count);
  return starts;
}

}  // namespace

void streamObjects(JsonWriter& json, const StreamedObjects& objects, int jobs, const TextSink& sink) {
  const std::vector<std::size_t> starts = piecesOf(objects);
  json.arrayInPieces(objects.count == 0, sink, [&](const JsonWriter& start) {
    inParallel(starts.size() - 1, jobs, [&](std::size_t piece) -> FollowUp {
      JsonWriter part = start;
      if (piece > 0) part.skipItems();
      for (std::size_t i = starts[piece]; i < starts[piece + 1]; ++i) {
        part.object(JsonWriter::Layout::Block, [&] { objects.writeMembers(part, i); });
      }
      return [&sink, text = part.take()] { sink(text); };
    });
  });
}

}  // namespace soloist

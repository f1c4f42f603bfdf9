// Writes a long array on all cores, and hands its text on in pieces so that it is never held whole.
#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "suite/json_writer.h"

namespace soloist {

using TextSink = std::function<void(std::string_view)>;

struct StreamedObjects {
  std::size_t count = 0;
  std::function<std::size_t(std::size_t index)> linesOf;  ///< A rough count.
  std::function<void(JsonWriter&, std::size_t index)> writeMembers;
};

/// What `json` holds so far goes to `sink` first. `jobs` is as for `inParallel`.
void streamObjects(JsonWriter& json, const StreamedObjects& objects, int jobs, const TextSink& sink);

}  // namespace soloist

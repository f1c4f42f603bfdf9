#include "runner/json_line.h"

namespace soloist::runner {

JsonLine::JsonLine(std::string_view text)
    : object_(parseJson(text, store_, {.deepest = 200, .realsAreDoubles = true})) {
  if (object_.kind != JsonNode::Kind::Object) object_.fail("this is not a JSON object");
}

}  // namespace soloist::runner

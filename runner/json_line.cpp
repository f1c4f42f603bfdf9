#include "runner/json_line.h"

#include "suite/json_log.h"

namespace soloist::runner {

JsonLine::JsonLine(std::string_view text, NotANumber notANumber) {
  if (text.find(R"(\u)") != std::string_view::npos) {
    replaceHalfCharacters(mended_.assign(text));
    text = mended_;
  }
  object_ =
      parseJson(text, store_, {.deepest = 200, .realsAreDoubles = true, .nanIsNull = notANumber == NotANumber::Null});
  if (object_.kind != JsonNode::Kind::Object) object_.fail("this is not a JSON object");
}

}  // namespace soloist::runner

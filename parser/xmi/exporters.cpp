#include "parser/xmi/exporters.h"

#include "model/spelling.h"
#include "parser/xmi/interactions.h"
#include "parser/xmi/text.h"
#include "parser/xmi/uml1.h"
#include "parser/xmi/xml.h"

namespace soloist::xmi {

Exporter exporterOf(Element root) {
  // Where the root is the model itself, only the extensions name the exporter.
  std::string name = folded(root.child("Documentation").get("exporter"));
  if (name.empty()) name = folded(root.child("Extension").attribute("extender"));
  if (name.starts_with("enterprise architect")) return {ea::interactions, ea::addRules};
  if (name.starts_with("visual paradigm") && !isXmi1(root)) {
    return {visual_paradigm::interactions, visual_paradigm::addRules, visual_paradigm::decode};
  }
  if (name.starts_with("umbrello")) return {umbrello::interactions};
  if (name.starts_with("jomt")) return {astah::interactions, nullptr, astah::decode};
  if (isXmi1(root)) return {uml1::interactions};
  if (name.starts_with("magicdraw") || name.starts_with("cameo")) return {magicdraw::interactions};
  return {listedInteractions};
}

}  // namespace soloist::xmi

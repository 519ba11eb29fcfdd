#include "compiler/tools/sanitizer/Sarif.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/JSON.h>

using namespace llvm;

namespace cucc::sanitizer {
namespace {

json::Object message(StringRef text) {
  return json::Object{{"text", json::isUTF8(text) ? text.str() : json::fixUTF8(text)}};
}

std::string uriOf(StringRef file) {
  SmallString<128> directory;
  if (!sys::fs::current_path(directory))
    file.consume_front((directory + "/").str());
  std::string uri = file.starts_with("/") ? "file://" : "";
  for (const char c : file)
    uri += isAlnum(c) || StringRef("/-._~").contains(c) ? std::string(1, c)
                                                        : "%" + toHex(StringRef(&c, 1));
  return uri;
}

json::Object locationOf(const Line &line) {
  return json::Object{{"physicalLocation",
                       json::Object{{"artifactLocation", json::Object{{"uri", uriOf(line.file)}}},
                                    {"region", json::Object{{"startLine", int64_t(line.number)}}}}},
                      {"message", message(StringRef(line.text).ltrim())}};
}

const char *levelOf(const Rule &rule) { return rule.isError ? "error" : "warning"; }

json::Object resultOf(const Finding &finding) {
  std::string text;
  json::Array locations, related;
  for (const Line &line : finding.lines) {
    text += (text.empty() ? "" : "\n") + textOf(line);
    if (line.file.empty() || !line.number)
      continue;
    json::Object location = locationOf(line);
    if (line.isToBlame && locations.empty()) {
      locations.push_back(std::move(location));
    } else {
      location["id"] = int64_t(related.size());
      related.push_back(std::move(location));
    }
  }
  return json::Object{
      {"ruleId", kRules[finding.kind].name},      {"ruleIndex", finding.kind},
      {"level", levelOf(kRules[finding.kind])},   {"message", message(text)},
      {"locations", std::move(locations)},        {"relatedLocations", std::move(related)},
      {"occurrenceCount", int64_t(finding.count)}};
}

} // namespace

std::string textOf(const Line &line) {
  if (line.file.empty())
    return line.text;
  return line.text + " in " + line.file + (line.number ? ":" + utostr(line.number) : "");
}

void writeSarif(ArrayRef<Finding> findings, raw_ostream &out) {
  json::Array rules, results;
  for (const Rule &rule : kRules)
    rules.push_back(json::Object{{"id", rule.name},
                                 {"shortDescription", message(rule.summary)},
                                 {"defaultConfiguration", json::Object{{"level", levelOf(rule)}}}});
  for (const Finding &finding : findings)
    results.push_back(resultOf(finding));
  json::Object driver{
      {"name", "cucc-sanitizer"}, {"version", CUCC_VERSION}, {"rules", std::move(rules)}};
  json::Object run{{"tool", json::Object{{"driver", std::move(driver)}}},
                   {"results", std::move(results)}};
  json::Object log{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                   {"version", "2.1.0"},
                   {"runs", json::Array{std::move(run)}}};
  out << formatv("{0:2}\n", json::Value(std::move(log)));
}

} // namespace cucc::sanitizer

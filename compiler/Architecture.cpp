#include "compiler/Architecture.h"

#include "compiler/Messages.h"
#include "cucc/abi/device.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Regex.h>

#include <algorithm>

using llvm::StringRef;

namespace cucc::driver {
namespace {

using abi::Capability;

Capability parseArchitecture(StringRef name) {
  if (name == "native" || name == "all" || name == "all-major")
    return abi::kDefaultCapability;
  llvm::SmallVector<StringRef, 3> parts;
  unsigned number = 0;
  if (!llvm::Regex("^(sm|compute|lto)_([1-9][0-9]{1,2})[af]?$").match(name, &parts) ||
      parts[2].getAsInteger(10, number))
    refuse("unknown architecture '" + name + "'; expected one like sm_80, compute_80 or native");
  return number;
}

/// Parses a -gencode value, such as arch=compute_80,code=sm_80. The value of code= may be a list in
/// quotes or brackets.
Capability parseGenerateCode(StringRef specification) {
  std::optional<Capability> architecture;
  bool hasCode = false;
  llvm::SmallVector<StringRef> items;
  llvm::SplitString(specification, items, ",[]\"\\ ");
  for (StringRef item : items) {
    if (item.consume_front("arch=")) {
      architecture = parseArchitecture(item);
      continue;
    }
    // The code= values are validated but not used, because all of them get the same machine code.
    hasCode |= item.consume_front("code=");
    if (!item.empty())
      parseArchitecture(item);
  }
  if (!architecture || !hasCode)
    refuse("-gencode needs arch=... and code=..., not '" + specification + "'");
  return *architecture;
}

} // namespace

unsigned chooseArchitecture(const CommandLine &commandLine) {
  std::vector<Capability> requested;
  if (auto name = commandLine.last(Option::Architecture))
    requested.push_back(parseArchitecture(*name));
  for (const std::string &specification : commandLine.values(Option::GenerateCode))
    requested.push_back(parseGenerateCode(specification));
  for (const std::string &code : commandLine.values(Option::Code))
    parseArchitecture(StringRef(code).trim("[]\""));
  if (requested.empty())
    return abi::kDefaultCapability * 10;

  auto [lowest, highest] = std::ranges::minmax(requested);
  // Code written for a later minor version than ours usually works, so only a later major version
  // gets a warning.
  constexpr unsigned kMajor = abi::kNewestCapability / 10, kMinor = abi::kNewestCapability % 10;
  if (lowest / 10 > kMajor && !commandLine.has(Option::NoWarnings))
    printMessage("warning", llvm::formatv("only compute capability {}.0 or later was requested; "
                                          "compiling for {}.{}, the CPU device's",
                                          kMajor + 1, kMajor, kMinor));
  return std::clamp(highest, abi::kCapabilities.front(), abi::kNewestCapability) * 10;
}

void listArchitectures(const CommandLine &commandLine, llvm::raw_ostream &out) {
  const char *format = commandLine.has(Option::ListCodes) ? "sm_{0}\n" : "compute_{0}\n";
  if (commandLine.has(Option::ListCodes) && commandLine.has(Option::ListArchitectures))
    format = "arch=compute_{0},code=sm_{0}\n";
  for (Capability number : abi::kCapabilities)
    out << llvm::formatv(format, number);
}

} // namespace cucc::driver

#include "runtime-cpu/jit/SimdKernel.h"

#include <deque>

namespace cucc::runtime {

static LoadedImage load(std::string_view image, const Units &units) {
  const std::span own = symbolsOf(units.front());
  std::vector<abi::Symbol> symbols(own.begin(), own.end());
  std::deque<std::string> names; // Adding to a deque moves none of its strings.
  for (size_t unit = 0; units.size() > 1 && unit < units.size(); ++unit)
    for (const abi::Symbol &symbol : symbolsOf(units[unit]))
      symbols.push_back(
          {names.emplace_back(jit::nameInUnit(symbol.name, unit)).c_str(), symbol.address});
  return {image, symbols};
}

SimdKernel::SimdKernel(std::string_view image, const KernelRequest &request)
    : code(load(image, request.units)) {
  entry = reinterpret_cast<jit::Entry>(code.entry());
  scratchBytes = code.header.scratchBytes;
  gainsBySoleUse = code.header.gainsBySoleUse;
  code.nameForPerf(request.kernel.name);
}

} // namespace cucc::runtime

#include "runtime-cpu/simd/Units.h"

#include "runtime-cpu/core/Module.h"

#include <algorithm>
#include <cstring>
#include <unordered_set>

namespace cucc::runtime {

Units unitsOf(const abi::Module &module, const abi::Kernel &kernel) {
  Units units{module}, others;
  if (!(kernel.flags & abi::kCallsOtherUnits))
    return units;
  forEachModule([&](const Module &other) {
    if (&other.code != &module && other.code.bitcodeBytes)
      others.push_back(other.code);
  });
  // The order is part of the cache's key and of the image.
  std::ranges::sort(others, [](const abi::Module &a, const abi::Module &b) {
    return memcmp(a.digest, b.digest, sizeof a.digest) < 0;
  });
  // The linker has given the units that belong together the same addresses for some symbols.
  std::unordered_set<const void *> known;
  for (size_t next = 0; next < units.size(); ++next) {
    for (const abi::Symbol &symbol : symbolsOf(units[next]))
      known.insert(symbol.address);
    if (next + 1 < units.size())
      continue;
    std::erase_if(others, [&](const abi::Module &other) {
      const bool joins = std::ranges::any_of(symbolsOf(other), [&](const abi::Symbol &symbol) {
        return known.contains(symbol.address);
      });
      if (joins)
        units.push_back(other);
      return joins;
    });
  }
  return units;
}

} // namespace cucc::runtime

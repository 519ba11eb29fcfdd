#include "runtime-cpu/jit/Units.h"

#include "runtime-cpu/module/Module.h"

#include <algorithm>
#include <cstring>

namespace cucc::runtime {

Units unitsOf(const abi::Module &module, const abi::Kernel &kernel) {
  Units units{module};
  const std::shared_ptr<Module> own =
      kernel.flags & abi::kCallsOtherUnits ? findModule(module) : nullptr;
  if (!own)
    return units;
  for (const std::shared_ptr<Module> &other : linkedModules(*own))
    if (other != own && other->code.bitcodeBytes)
      units.push_back(other->code);
  // The order is part of the cache's key and of the image.
  std::sort(units.begin() + 1, units.end(), [](const abi::Module &a, const abi::Module &b) {
    return memcmp(a.digest, b.digest, sizeof a.digest) < 0;
  });
  return units;
}

} // namespace cucc::runtime

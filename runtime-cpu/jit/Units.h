// The modules that a kernel is compiled from: its own, and with relocatable device code those that
// it may call into.
#pragma once

#include "cucc/abi/objects.h"

#include <span>
#include <vector>

namespace cucc::runtime {

/// The first is the kernel's own.
using Units = std::vector<abi::Module>;

inline std::span<const abi::Symbol> symbolsOf(const abi::Module &module) {
  return {module.symbols, module.symbolCount};
}

} // namespace cucc::runtime

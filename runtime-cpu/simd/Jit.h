// Gets a kernel's image from the disk cache or from the JIT library.
#pragma once

#include "cucc/abi.h"

#include <optional>
#include <string>

namespace cucc::runtime {

/// What a SIMD kernel is compiled for, besides the CPU.
struct Specialisation {
  abi::Dim3 block;
  bool hugeGrid;

  bool operator==(const Specialisation &other) const {
    return block.x == other.block.x && block.y == other.block.y && block.z == other.block.z &&
           hugeGrid == other.hugeGrid;
  }
};

struct Compiled {
  bool vectorised;
  std::string data; ///< The image, or else the reason why there is none.
};

std::optional<Compiled> findCompiled(const abi::Module &module, const abi::Kernel &kernel,
                                     const Specialisation &specialisation);

/// Loads the JIT library if this is its first use, and puts its answer in the cache.
Compiled compile(const abi::Module &module, const abi::Kernel &kernel,
                 const Specialisation &specialisation);

/// The image of a PTX module from the cache or the JIT, or else the diagnostic.
Compiled compilePtx(std::string_view text);

} // namespace cucc::runtime

// Gets a kernel's image from the disk cache or from the JIT.
#pragma once

#include "cucc/abi/simd.h"
#include "runtime-cpu/jit/Units.h"
#include "runtime-cpu/support/Waiting.h"

#include <array>
#include <functional>
#include <optional>
#include <string>

namespace cucc::runtime {

/// What a SIMD kernel is compiled for, besides the CPU.
struct Shape {
  abi::Dim3 block;
  bool hugeGrid;

  bool operator==(const Shape &other) const {
    return block.x == other.block.x && block.y == other.block.y && block.z == other.block.z &&
           hugeGrid == other.hugeGrid;
  }
};

using ArgumentFacts = jit::ArgumentGuarantees;

struct Compiled {
  bool vectorised;
  std::string data; ///< The image, or else the reason why there is none.
};

/// Looks in the cache. With `mayCompile` it then waits for the JIT, which caches its answer.
/// Any failure of the JIT is a refusal.
std::optional<Compiled> obtainKernel(const Units &units, const abi::Kernel &kernel,
                                     const Shape &shape, const ArgumentFacts &facts,
                                     bool mayCompile);

/// The same in two steps. The returned function waits for the answer, and refers to none of the
/// arguments. The answer reaches the cache even if the program ends first.
std::function<Compiled()> requestKernel(const Units &units, const abi::Kernel &kernel,
                                        const Shape &shape, const ArgumentFacts &facts);

Nanoseconds predictedCompileTime(const abi::Kernel &kernel);

/// The image of a PTX module from the cache or the JIT, or else the diagnostic.
Compiled compilePtx(std::string_view text);
/// The same for a kernel or function with the sanitizer's checks.
Compiled compileChecked(const abi::Module &module, const char *symbol);
/// The same for another device's instance of a module.
Compiled compileInstance(const abi::Module &module);

/// What cuccJitLocate says, or nothing.
std::string locateInSource(const char *file, uint64_t address);
/// The device code of an object or an archive as PTX comments, or else the diagnostic.
Compiled readObjects(std::string_view file);

} // namespace cucc::runtime

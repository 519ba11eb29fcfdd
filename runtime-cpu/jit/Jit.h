// Obtains compiled code from the JIT, or from the disk cache if it is there.
#pragma once

#include "cucc/abi/simd.h"
#include "runtime-cpu/support/Waiting.h"

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace cucc::runtime {

/// The modules that a kernel is compiled from: its own first, and then, with relocatable device
/// code, the modules that it may call into.
using Units = std::vector<abi::Module>;

inline std::span<const abi::Symbol> symbolsOf(const abi::Module &module) {
  return {module.symbols, module.symbolCount};
}

/// The properties of a launch's dimensions that SIMD code depends on.
struct LaunchShape {
  abi::Dim3 block;
  bool hugeGrid; ///< See jit::KernelJob.

  bool operator==(const LaunchShape &other) const {
    return block.x == other.block.x && block.y == other.block.y && block.z == other.block.z &&
           hugeGrid == other.hugeGrid;
  }
};

/// All the inputs to compiling a SIMD kernel, except the target CPU.
struct KernelRequest {
  const abi::Kernel &kernel;
  const Units &units;
  LaunchShape shape;
  jit::ArgumentGuarantees guarantees = {}; ///< There are none for a kernel's general code.
  bool finishesBlock = false;              ///< See jit::KernelJob.
};

/// An answer from the JIT. A failure of the JIT's process also becomes an unsuccessful answer.
struct Compiled {
  bool succeeded;
  std::string data; ///< The result, or else the reason why there is none.
  /// If this is not 0, the JIT has postponed the kernel, which would take this long to compile.
  Nanoseconds postponedUntil = 0;
};

/// Looks for the kernel in the cache. On a miss, if `mayCompile` is true, it runs the JIT and waits
/// for the answer.
std::optional<Compiled> obtainKernel(const KernelRequest &request, bool mayCompile);

/// Starts the JIT unless the kernel is cached. The returned function waits for the answer, and does
/// not refer to `request`. `allowance` is as in jit::KernelJob.
std::function<Compiled()> requestKernel(const KernelRequest &request, Nanoseconds allowance);

/// A guess from the kernel's size, which is more often too low than too high.
Nanoseconds guessedCompileTime(const abi::Kernel &kernel);

/// The time that the kernel has spent on fibers in all processes that share the cache.
Nanoseconds recordedFiberTime(const KernelRequest &request);
void recordFiberTime(const KernelRequest &request, Nanoseconds more);

// Each of these functions runs the corresponding job in cucc/abi/jit_protocol.h.
Compiled compilePtx(std::string_view text, std::string_view kernel = "");
Compiled compileChecked(const abi::Module &module, const char *symbol);
Compiled compileUsedWords(const abi::Module &module, const abi::Kernel &kernel);
Compiled compileInstance(const abi::Module &module);
Compiled readObjects(std::string_view contents);
/// Returns an empty string on failure.
std::string locateInSource(const char *path, uint64_t address);

} // namespace cucc::runtime

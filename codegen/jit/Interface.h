// How the runtime asks libcucc-jit.so for a SIMD kernel. Uses nothing of LLVM's, so that the
// runtime can load a cached kernel without the JIT.
#pragma once

#include "cucc/abi.h"

#include <cstddef>
#include <cstdint>

namespace cucc::jit {

/// What the runtime guarantees of every launch of a specialised kernel. In these masks and those of
/// Wishes, bit i stands for the i-th 32-bit word of the parameter buffer.
struct Facts {
  uint64_t fixedWords;       ///< These have the values that they have in `parameters`.
  uint64_t disjointPointers; ///< The pointers that start at these lead into different allocations.
  const void *parameters;
};

/// The facts from which a kernel would gain.
struct Wishes {
  static constexpr uint32_t kSmall = 64;

  uint64_t anyValue;
  uint64_t smallValue; ///< Worth fixing only if they are at most kSmall. A wide one has two words.
  uint64_t disjointPointers;
};

struct Request {
  const void *bitcode;
  size_t bitcodeBytes;
  const char *kernel;
  abi::Dim3 blockSize;
  const char *cpu; ///< LLVM's name for the CPU to compile for, or null for this one.
  bool hugeGrid;   ///< gridDim.x * blockDim.x may be 2^31 or more, which makes for slower code.
  Facts facts = {};
};

/// An image is this header, then `codeBytes` of position-independent code and constants to map at
/// a page boundary, then `importCount` names, each ending in NUL. The loader stores each name's
/// address in the table at `importTableOffset` of the code. A name is one of the module's symbols,
/// or else one that the runtime, SLEEF or the C library exports.
struct ImageHeader {
  uint64_t scratchBytes;
  Wishes wishes;
  uint32_t codeBytes, entryOffset;
  uint32_t importCount, importTableOffset;
};

/// Runs `blocks` whole blocks, from thread->block->index onward along x, and keeps that index
/// current. `thread` must be __cucc_thread: the kernel sets it to the lane concerned before it
/// calls a scalar function. `scratch` is aligned to 64 bytes. A kernel with abi::kWaits calls
/// __cucc_spin, and one that synchronises the grid __cucc_sync_grid, for the block as a whole.
using Entry = void (*)(abi::Thread *thread, const void *parameters, void *scratch, uint32_t blocks);

/// Is given the image if `vectorised`, and otherwise the reason why the kernel stays on fibers.
using Receiver = void (*)(void *context, bool vectorised, const char *data, size_t bytes);

} // namespace cucc::jit

/// Calls `receive` once before it returns. Any number of threads may call it at once.
extern "C" void cuccJitCompile(const cucc::jit::Request *request, cucc::jit::Receiver receive,
                               void *context);

// LLVM's back end takes most of the JIT's time, in proportion to the code that it gets. A small
// kernel can afford copies for special cases, wide gangs and inlined accesses, which make it ten
// times as long. A large kernel has usually been unrolled already, and would gain less from them
// than it lost to the JIT and the CPU's instruction cache.

#include "codegen/simd/optimise/CompactLargeKernels.h"

namespace cucc::codegen {

/// A kernel with this many scalar instructions is large.
constexpr unsigned kLargeKernel = 1000;

void compactLargeKernels(SimdKernel &kernel) {
  if (kernel.module().getInstructionCount() >= kLargeKernel)
    for (Region &region : kernel.regions())
      region.isCompact = true;
}

} // namespace cucc::codegen

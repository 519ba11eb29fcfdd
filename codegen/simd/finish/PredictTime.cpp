// Portable IR says little about the time to compile a kernel, because unrolling, versioning and
// widening multiply it by anything from 1 to 30. Those passes are quick, and the time of the
// optimiser and the back end that follow is nearly proportional to the size of their result.

#include "codegen/simd/finish/PredictTime.h"

using namespace llvm;

namespace cucc::codegen {

Error predictTime(SimdKernel &kernel) {
  constexpr int64_t kForAnyKernel = 3'000'000, kPerInstruction = 22'000;
  kernel.compileTime = kForAnyKernel + kPerInstruction * kernel.module().getInstructionCount();
  if (kernel.options.allowance && kernel.compileTime > kernel.options.allowance)
    return make_error<TooCostly>(kernel.compileTime);
  return Error::success();
}

} // namespace cucc::codegen

// Portable IR has been optimised already, but more can be done once blockDim is a constant and
// every call has been inlined: loops get constant bounds, and unroll.

#include "codegen/simd/prepare/Simplify.h"

#include "codegen/ir/Optimise.h"

using namespace llvm;

namespace cucc::codegen {

void simplify(SimdKernel &kernel) { optimiseScalarCode(kernel.module()); }

} // namespace cucc::codegen

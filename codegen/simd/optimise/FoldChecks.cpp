#include "codegen/simd/optimise/FoldChecks.h"

#include "codegen/ir/Optimise.h"

using namespace llvm;

namespace cucc::codegen {

void foldChecks(SimdKernel &kernel) {
  runLlvmPasses(kernel.module(), "function(lower-expect,instsimplify,simplifycfg,lower-switch)");
}

} // namespace cucc::codegen

#include "codegen/simd/regions/Tidy.h"

#include "codegen/ir/Optimise.h"
#include "codegen/simd/prepare/Canonicalise.h"

using namespace llvm;

namespace cucc::codegen {

void tidy(SimdKernel &kernel) {
  runLlvmPasses(
      kernel.module(),
      "function(simplifycfg,early-cse,instcombine<no-verify-fixpoint>,adce,simplifycfg),globaldce");
  // The clean-up may form switches, and a region that starts inside a loop may be irreducible.
  canonicalise(kernel);
}

} // namespace cucc::codegen

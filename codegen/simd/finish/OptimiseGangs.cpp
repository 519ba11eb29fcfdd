// The widener leaves its state in stack slots and tests flags where the scalar code had branches.
// SROA and jump threading turn those back into plain control flow. The remaining pipeline is short
// because the scalar code was optimised already, and the JIT's time counts.

#include "codegen/simd/finish/OptimiseGangs.h"

#include "codegen/ir/Optimise.h"
#include "codegen/target/Target.h"

using namespace llvm;

namespace cucc::codegen {

void optimiseGangs(SimdKernel &kernel) {
  for (Function &function : kernel.module())
    if (function.hasLocalLinkage()) {
      function.removeFnAttr(Attribute::NoInline);
      function.addFnAttr(Attribute::AlwaysInline);
    }
  kernel.target().configure(kernel.entry());
  runLlvmPasses(kernel.module(),
                "function(sroa<modify-cfg>,instsimplify,adce),always-inline,globaldce,"
                "function(sroa<modify-cfg>,early-cse,instcombine<no-verify-fixpoint>,simplifycfg,"
                "jump-threading,correlated-propagation,simplifycfg,loop-mssa(licm),"
                "loop(loop-deletion),"
                "loop-unroll<O1;no-partial;no-runtime;no-peeling;full-unroll-max=0>,"
                "early-cse<memssa>,instcombine<no-verify-fixpoint>,adce,simplifycfg)",
                &kernel.target().machine());
}

} // namespace cucc::codegen

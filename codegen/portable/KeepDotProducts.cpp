// Once it is inlined, a dot product is twenty instructions, which the optimiser mixes with their
// neighbours until no pattern could find them. Quantised kernels consist of little else.

#include "codegen/portable/KeepDotProducts.h"

#include "codegen/ir/InlineLate.h"
#include "codegen/ir/PortableIr.h"

using namespace llvm;

namespace cucc::codegen {

void keepDotProducts(Module &module) {
  for (const StringRef name : {"__cucc_dp4a", "__cucc_ptx_dp4a_s32_s32"})
    if (Function *function = module.getFunction((kDeviceSymbolPrefix + name).str());
        function && !function->isDeclaration()) {
      function->setLinkage(GlobalValue::InternalLinkage);
      function->setComdat(nullptr);
      postponeInlining(*function, kDotProduct);
    }
}

} // namespace cucc::codegen

// Some CPUs have an instruction for a dot product of bytes, or for scaling by a power of two. Once
// it is inlined, such an operation is up to twenty instructions, which the optimiser mixes with
// their neighbours until no pattern could find them.

#include "codegen/portable/KeepCpuOperations.h"

#include "codegen/ir/InlineLate.h"
#include "codegen/ir/PortableIr.h"

using namespace llvm;

namespace cucc::codegen {

void keepCpuOperations(Module &module) {
  constexpr std::pair<StringLiteral, StringLiteral> kOperations[] = {
      {"__cucc_dp4a", kDotProduct},
      {"__cucc_ptx_dp4a_s32_s32", kDotProduct},
      {"__cucc_step_scale_float", kScale},
      {"__cucc_step_scale_double", kScale},
      {"__cucc_step_mantissaOf_float", kMantissa},
      {"__cucc_step_mantissaOf_double", kMantissa},
      {"__cucc_step_exponentOf_float", kExponent},
      {"__cucc_step_exponentOf_double", kExponent}};
  for (const auto &[name, kind] : kOperations)
    if (Function *function = module.getFunction((kDeviceSymbolPrefix + name).str());
        function && !function->isDeclaration()) {
      function->setLinkage(GlobalValue::InternalLinkage);
      function->setComdat(nullptr);
      postponeInlining(*function, kind);
    }
}

} // namespace cucc::codegen

#include "codegen/portable/FixRounding.h"

#include "codegen/ir/InlineLate.h"
#include "codegen/ir/Optimise.h"
#include "codegen/portable/ChooseFlushing.h"
#include "codegen/portable/ContractMultiplyAdd.h"
#include "codegen/portable/ContractNarrowFloats.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Operator.h>

using namespace llvm;

namespace cucc::codegen {

void fixRounding(Module &module, const DeviceOptions &options) {
  const auto contract = [&] {
    if (options.contractMultiplyAdd)
      for_each(module, contractMultiplyAdd);
  };
  contract();
  if (options.contractMultiplyAdd)
    contractNarrowFloats(module);
  if (inlineLate(module, kNarrowArithmetic) && !options.debug)
    runLlvmPasses(module, "function(early-cse,adce),globaldce");
  if (options.flushDenormals) {
    chooseFlushing(module);
    // What keeps its denormals can fuse only with its like: a flush now lies between it and the
    // rest.
    if (inlineLate(module, kKeepsDenormals))
      contract();
  }
  for (Function &function : module)
    for (Instruction &instruction : instructions(function))
      if (isa<FPMathOperator>(instruction))
        instruction.copyFastMathFlags(FastMathFlags());
}

} // namespace cucc::codegen

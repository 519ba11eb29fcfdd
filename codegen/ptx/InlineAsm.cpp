#include "codegen/ptx/InlineAsm.h"

#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace cucc::ptx {

Error translateInlineAsm(Module &module) {
  for (Function &function : module)
    for (Instruction &instruction : instructions(function))
      if (auto *call = dyn_cast<CallInst>(&instruction); call && call->isInlineAsm())
        return createStringError("error: inline PTX is not supported");
  return Error::success();
}

} // namespace cucc::ptx

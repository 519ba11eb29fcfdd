// One multiply-add of halves expands to about 30 instructions, and an unrolled kernel may have
// thousands. Inlining them would triple the time to build, and overflow the CPU's instruction
// cache. So such a kernel calls one function for each NarrowOperation, in SIMD code too:
//
//   s = f(a, b, c, kMultiplies | kAdds)     =>     s = f.3(a, b, c)

#include "codegen/portable/ShareNarrowFloats.h"

#include "codegen/ir/Editing.h"
#include "codegen/ir/InlineLate.h"

#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// Up to this many operations in a function, their code is quick to compile.
constexpr size_t kMaxInlined = 64;

/// Returns a copy of `arithmetic` that has `operation` in place of its last parameter.
Function *specialise(Function &arithmetic, ConstantInt &operation) {
  ValueToValueMapTy values;
  values[arithmetic.getArg(arithmetic.arg_size() - 1)] = &operation;
  Function *copy = CloneFunction(&arithmetic, values);
  copy->setName(arithmetic.getName() + "_" + Twine(operation.getZExtValue()));
  copy->removeFnAttr(kInlineLateAttribute);
  copy->removeFnAttr(Attribute::NoInline);
  copy->addFnAttr(Attribute::AlwaysInline);
  // Folding the tests of `operation` leaves straight-line code.
  for (BasicBlock &block : *copy) {
    SimplifyInstructionsInBlock(&block);
    ConstantFoldTerminator(&block);
  }
  removeUnreachableBlocks(*copy);
  return copy;
}

} // namespace

void shareNarrowFloats(Module &module) {
  MapVector<Function *, SmallVector<CallInst *>> callsIn;
  for (Function &function : module)
    if (isInlinedLate(function, kNarrowArithmetic))
      for (User *user : function.users())
        callsIn[cast<CallInst>(user)->getFunction()].push_back(cast<CallInst>(user));

  DenseMap<std::pair<Function *, ConstantInt *>, Function *> copies;
  for (const SmallVector<CallInst *> &calls : make_second_range(callsIn)) {
    if (calls.size() <= kMaxInlined)
      continue;
    for (CallInst *call : calls) {
      SmallVector<Value *> arguments(call->args());
      auto *operation = dyn_cast<ConstantInt>(arguments.pop_back_val());
      if (!operation)
        continue;
      Function *&copy = copies[{call->getCalledFunction(), operation}];
      if (!copy)
        copy = specialise(*call->getCalledFunction(), *operation);
      replaceAndErase(*call, IRBuilder<>(call).CreateCall(copy, arguments));
    }
  }
}

} // namespace cucc::codegen

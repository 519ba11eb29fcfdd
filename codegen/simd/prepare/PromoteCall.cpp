// A call through a pointer is made once for each lane, and cannot be made at all if the callee
// synchronises. A direct call can be inlined and widened instead:
//
//   pointer(x);    =>    if (pointer == f) f(x); else if (pointer == g) g(x); else pointer(x);
//
// The last call remains, and lists the targets that are left in its `callees` metadata.

#include "codegen/simd/prepare/PromoteCall.h"

#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/CallPromotionUtils.h>

using namespace llvm;

namespace cucc::codegen {

SmallVector<CallBase *> promoteCall(CallInst &call, const CallGraphEffects &callGraph,
                                    unsigned &budget) {
  SmallVector<Function *> promoted, left;
  uint64_t size = 0;
  bool isWhole = true; // Whether every target that the call's type allows is promoted.
  for (Function *target : callGraph.targets(call)) {
    // A call whose result is used cannot lead to a function without one, such as a destructor.
    if (target->getReturnType()->isVoidTy() && !call.use_empty())
      continue;
    const bool fits = isLegalToPromote(call, target);
    if (fits && !target->isDeclaration() && !callGraph.isRecursive(*target)) {
      promoted.push_back(target);
      for (const Function *reached : callGraph.functionsFrom(*target))
        size += reached->getInstructionCount();
    } else {
      left.push_back(target);
      isWhole &= !fits;
    }
  }
  isWhole &= size <= budget;
  if (isWhole) {
    budget -= size;
  } else {
    const auto *optional = partition(
        promoted, [&](Function *target) { return callGraph.effects(*target) & kNeedsInlining; });
    left.append(optional, std::as_const(promoted).end());
    promoted.truncate(optional - promoted.begin());
  }

  MDBuilder metadata(call.getContext());
  SmallVector<CallBase *> direct;
  for (Function *target : promoted) {
    const bool isLast = target == promoted.back() && isWhole;
    direct.push_back(&promoteCallWithIfThenElse(
        call, target, isLast ? metadata.createLikelyBranchWeights() : nullptr));
  }
  call.setMetadata(LLVMContext::MD_callees, metadata.createCallees(left));
  return direct;
}

} // namespace cucc::codegen

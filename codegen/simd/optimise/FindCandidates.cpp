// Kernels take sizes as arguments that never change in a run. If such a size is a constant,
// dividing by it costs a multiplication and keeps addresses regular, and a short loop unrolls.
// Likewise, if buffers are known to be separate, `sum[i] += a[k]` keeps its sum in a register
// without __restrict__.
//
// This pass finds the arguments that are worth knowing. The runtime recompiles a hot kernel with
// guarantees about them, and checks the guarantees at each launch. fix-arguments applies the
// guarantees to the code.

#include "codegen/simd/optimise/FindCandidates.h"

#include "codegen/simd/analysis/Arguments.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

enum class Worth : uint8_t { Nothing, IfSmall, Always };

/// Returns how useful it would be to make `integer` a constant. A divisor is always worth knowing,
/// and a loop bound is worth knowing if it is small. The same holds for a size from which a divisor
/// or a bound is computed.
Worth worthOfKnowing(const Region &thread, Value *integer, const LoopInfo &loops) {
  constexpr size_t kMaxDerived = 32;
  Worth worth = Worth::Nothing;
  SetVector<Value *> derived;
  derived.insert(integer);
  auto isSize = [&](Value *value) {
    return isa<Constant>(value) || thread.offsetOf(value) || derived.contains(value);
  };
  for (size_t next = 0; next < std::min(derived.size(), kMaxDerived); ++next)
    for (Use &use : derived[next]->uses()) {
      auto *user = cast<Instruction>(use.getUser());
      const Loop *loop = loops.getLoopFor(user->getParent());
      if (user->isIntDivRem() && use.getOperandNo() == 1 && !isSize(user->getOperand(0)))
        return Worth::Always;
      if (isa<ICmpInst>(user) && loop && loop->isLoopExiting(user->getParent()))
        worth = Worth::IfSmall;
      if (isa<BinaryOperator, CastInst, ICmpInst, SelectInst, CallInst>(user) &&
          user->getType()->isIntegerTy() && all_of(user->operands(), isSize))
        derived.insert(user);
    }
  return worth;
}

/// Returns the buffers used by each loop in which only a store to another buffer keeps an access
/// from being hoisted.
uint64_t buffersWorthSeparating(const Region &thread, const LoopInfo &loops) {
  uint64_t wanted = 0;
  for (const Loop *loop : loops.getLoopsInPreorder()) {
    uint64_t buffers = 0;
    bool stores = false, invariant = false;
    for (BasicBlock *block : loop->blocks())
      for (Instruction &access : *block)
        if (const uint64_t buffer = bufferOf(thread, access); buffer && !access.isVolatile()) {
          buffers |= buffer;
          stores |= access.mayWriteToMemory();
          invariant |= loop->isLoopInvariant(access.getOperand(isa<StoreInst>(access)));
        }
    if (stores && invariant && popcount(buffers) > 1)
      wanted |= buffers;
  }
  return wanted;
}

} // namespace

void findCandidates(SimdKernel &kernel) {
  const Region &thread = kernel.onlyRegion();
  const DominatorTree dominators(thread.function());
  const LoopInfo loops(dominators);
  uint64_t any = 0, small = 0;
  for (const IntegerArgument &integer : findIntegerArguments(thread)) {
    const Worth worth = worthOfKnowing(thread, integer.value, loops);
    if (worth == Worth::Always)
      any |= integer.words;
    else if (worth == Worth::IfSmall)
      small |= integer.words;
  }
  kernel.candidates = {any, small & ~any, buffersWorthSeparating(thread, loops)};
}

} // namespace cucc::codegen

// A kernel that is bound by its atomics runs fastest on one core, where they can be plain updates.
// The runtime says when nothing else can write the memory:
//
//   atomicAdd(p, x);      =>      if (thread->hasSoleUse) *p += x;  else atomicAdd(p, x);
//
// The host may update managed and pinned memory at any time, so the runtime must know which memory
// is meant. Only updates through an argument, or of a __device__ variable, get the plain form. It
// stays an atomic of one thread's scope until the gang's lanes have been put in order.

#include "codegen/simd/optimise/VersionAtomics.h"

#include "codegen/ir/Editing.h"
#include "codegen/ir/Globals.h"
#include "codegen/ir/MemoryOperands.h"
#include "codegen/simd/analysis/Arguments.h"
#include "codegen/simd/analysis/ControlFlow.h"
#include "codegen/simd/analysis/Dependence.h"
#include "codegen/simd/kernel/Instructions.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace cucc::codegen {

/// Whether a loop may end sooner once other work has written a flag. Sole use would hold that work
/// up.
static bool pollsInLoop(Region &region) {
  const ControlFlow flow = normalisedFlow(region);
  return any_of(flow.order, [&](BasicBlock *block) {
    const Loop *loop = flow.loops.getLoopFor(block);
    return loop && loop->isLoopExiting(block) &&
           any_of(Dependence(region, conditionOf(block), Dependence::kNoLimit).slice(),
                  [&](const Value *value) {
                    const auto *access = dyn_cast<Instruction>(value);
                    return access && flow.loops.getLoopFor(access->getParent()) &&
                           !isa<AtomicCmpXchgInst>(access) &&
                           (access->isAtomic() || access->isVolatile()) &&
                           !isBlockPrivate(pointerOf(*access));
                  });
  });
}

/// A function of the runtime may wait for other work, as one that launches a kernel does.
static bool callsRuntime(const Region &region) {
  return any_of(instructionsOf<CallInst>(region.function()), [](const CallInst *call) {
    return !isa<IntrinsicInst>(call) && isOpaque(primitiveOf(call)) && !isElementwise(*call);
  });
}

static void addPlainForm(Instruction &update, const Region &region) {
  IRBuilder<> builder(&update);
  Value *flag = builder.CreateLoad(
      builder.getInt32Ty(),
      builder.CreatePtrAdd(region.parameter(Role::Context), builder.getInt64(jit::kSoleUseOffset)));
  Instruction *sole = nullptr, *shared = nullptr, *plain = update.clone();
  SplitBlockAndInsertIfThenElse(builder.CreateIsNotNull(flag), &update, &sole, &shared);
  BasicBlock *join = update.getParent();
  update.moveBefore(shared->getIterator());
  plain->insertBefore(sole->getIterator());
  setAtomicSyncScopeID(plain, SyncScope::SingleThread);
  if (update.use_empty())
    return;
  PHINode *result = PHINode::Create(update.getType(), 2, "", join->begin());
  update.replaceAllUsesWith(result);
  result->addIncoming(plain, plain->getParent());
  result->addIncoming(&update, update.getParent());
}

void findSoleUse(SimdKernel &kernel) {
  kernel.mayHaveSoleUse =
      !hasSpins(kernel.module()) && none_of(kernel.regions(), [](Region &region) {
        return callsRuntime(region) || pollsInLoop(region);
      });
}

void versionAtomics(SimdKernel &kernel) {
  // More copies than this would cost more time to compile than they are likely to save.
  constexpr size_t kMaxUpdates = 64;
  if (!kernel.mayHaveSoleUse)
    return;
  size_t count = 0;
  for (const Region &region : kernel.regions())
    for (Instruction *update : reachableInstructions(region.function())) {
      if (!isa<AtomicRMWInst, AtomicCmpXchgInst>(update) || count == kMaxUpdates)
        continue;
      const auto *variable =
          dyn_cast<GlobalVariable>(getUnderlyingObject(pointerOf(*update), /*MaxLookup=*/0));
      const uint64_t buffer = bufferOf(region, *update);
      if (!buffer && !(variable && spaceOf(*variable) == "device"))
        continue;
      kernel.updatedPointers |= buffer;
      addPlainForm(*update, region);
      ++count;
    }
  kernel.gainsBySoleUse = count > 0;
}

} // namespace cucc::codegen

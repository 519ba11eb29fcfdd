// A block-wide reduction often ends without a barrier, and is then called again:
//
//   __syncthreads();                  __syncthreads();
//   total = s[0];                =>   total = s[0];
//   ... s[warp] = next;               catch_up();
//                                     ... s[warp] = next;
//
// That is a race which the readers always win on a GPU, since its warps leave the barrier together.
// Our warps each run to the next barrier before another starts, so this pass lets the other warps
// catch up after the read. A catch-up waits for no thread, so it cannot change the behaviour of a
// race-free program. The pattern is narrow, so that other races still fail and other kernels keep
// their speed: the read comes straight after the barrier, and its index is constant or below the
// size of a warp.

#include "codegen/portable/ProtectBroadcasts.h"

#include "codegen/ir/CallGraphEffects.h"
#include "codegen/ir/Editing.h"
#include "codegen/ir/Primitives.h"
#include "cucc/abi/objects.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/CFG.h>
#include <llvm/Support/KnownBits.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// Whether `instruction` may be a barrier. A call that has not been inlined counts, since the
/// callee may contain a barrier.
bool mayBeBarrier(const Instruction &instruction) {
  const auto *call = dyn_cast<CallInst>(&instruction);
  const Function *callee = call ? call->getCalledFunction() : nullptr;
  return call && (!callee || !callee->isDeclaration() || isBlockBarrier(primitiveOf(call)) ||
                  isNamedBarrier(primitiveOf(call)));
}

/// Whether every warp reads the same few words of shared memory in `load`.
bool isBroadcast(const LoadInst &load) {
  const Value *address = load.getPointerOperand();
  if (!isBlockPrivate(address))
    return false;
  for (; const auto *step = dyn_cast<GEPOperator>(address); address = step->getPointerOperand())
    for (const Value *index : step->indices())
      if (!isa<Constant>(index) &&
          computeKnownBits(index, load.getDataLayout()).getMaxValue().uge(abi::kWarpSize))
        return false;
  return true;
}

/// Whether the thread may overwrite the memory that `load` reads before its next barrier.
bool isOverwritten(LoadInst &load) {
  const Value *from = load.getPointerOperand();
  const auto overwrites = [&](const Instruction &instruction) {
    const auto *store = dyn_cast<StoreInst>(&instruction);
    const Value *to = store ? store->getPointerOperand() : nullptr;
    return to && getUnderlyingObject(to) == getUnderlyingObject(from) &&
           (to == from || !isa<Constant>(to) || !isa<Constant>(from));
  };
  return reaches(load.getNextNode(), overwrites, mayBeBarrier);
}

/// Whether a thread that comes to `point` has passed `barrier` since it was last there. The search
/// goes backwards, so that it covers only the code between the two.
bool alwaysPrecedes(Instruction &barrier, Instruction &point) {
  if (barrier.getParent() == point.getParent() && barrier.comesBefore(&point))
    return true;
  SmallSetVector<BasicBlock *, 8> blocks;
  blocks.insert(point.getParent());
  for (size_t next = 0; next < blocks.size(); ++next) {
    if (blocks[next]->isEntryBlock())
      return false;
    for (BasicBlock *previous : predecessors(blocks[next])) {
      if (previous == barrier.getParent())
        continue;
      if (previous == point.getParent())
        return false;
      blocks.insert(previous);
    }
  }
  return true;
}

/// Whether a thread passes `point` once after each time that it passes `barrier`.
bool alwaysFollows(Instruction &barrier, Instruction &point) {
  const auto isPoint = [&](const Instruction &next) { return &next == &point; };
  const auto escapes = [&](const Instruction &next) {
    return &next == &barrier || isa<ReturnInst, UnreachableInst>(next);
  };
  return !reaches(barrier.getNextNode(), escapes, isPoint) && alwaysPrecedes(barrier, point);
}

/// Whether no thread can be held up between `barrier` and `point`. SIMD code relies on that.
bool followsWithoutWaiting(Instruction &barrier, Instruction &point,
                           const CallGraphEffects &callGraph) {
  const auto isPoint = [&](const Instruction &next) { return &next == &point; };
  const auto synchronises = [&](const Instruction &next) {
    return !isPoint(next) && (callGraph.effects(next) & ~kPrints);
  };
  return !reaches(barrier.getNextNode(), synchronises, isPoint) && alwaysFollows(barrier, point);
}

/// Returns the instruction after which to insert the catch-up, or null if there is none. By then, a
/// thread has made its last read after `barrier` that another warp could overwrite.
Instruction *findPlace(Instruction &barrier, const CallGraphEffects &callGraph) {
  SmallVector<LoadInst *> endangered;
  walkForward(*barrier.getNextNode(), [&](Instruction &next) {
    if (auto *load = dyn_cast<LoadInst>(&next); load && isBroadcast(*load) && isOverwritten(*load))
      endangered.push_back(load);
    return !next.mayHaveSideEffects();
  });
  for (LoadInst *load : reverse(endangered)) {
    if (followsWithoutWaiting(barrier, *load, callGraph))
      return load;
    // If only some threads make the read, use the block where they rejoin the other threads,
    // provided that nothing is written before it.
    BasicBlock *join = load->getParent()->getSingleSuccessor();
    if (join && none_of(*load->getParent(), std::mem_fn(&Instruction::mayHaveSideEffects)) &&
        isa<PHINode>(join->front()) && followsWithoutWaiting(barrier, join->front(), callGraph))
      return join->getFirstNonPHIIt()->getPrevNode();
  }
  return nullptr;
}

} // namespace

void protectBroadcasts(Module &module) {
  const CallGraphEffects callGraph(module);
  for (CallInst *barrier : callsTo(Primitive::SyncBlock, module)) {
    if (!isKernel(*barrier->getFunction()))
      continue;
    if (Instruction *place = findPlace(*barrier, callGraph)) {
      IRBuilder<> builder(place->getNextNode());
      callPrimitive(builder, Primitive::CatchUp);
    }
  }
}

} // namespace cucc::codegen

// Warp-synchronous code expects all lanes to load before any lane stores, but fibers run one at a
// time. So this pass inserts convergence points, at which the lanes of a warp wait for each other:
//
//   s[t] += s[t + 16];   =>   converge(1); a = s[t]; b = s[t + 16];
//                             converge(2); s[t] = a + b;
//                             converge(3);
//
// The scheduler releases the lanes at the lowest point first, and points are numbered in program
// order, so lanes that skipped a branch wait for those that took it. A lane that starts a loop's
// next iteration would reach a lower point than a lane that is still in the previous iteration, so
// a loop that contains points also gets a point on its back edge. A function's points are numbered
// below its callers' points, so lanes that have entered the function finish it before the other
// lanes continue.

#include "codegen/fibers/InsertConvergence.h"

#include "codegen/ir/BlockOrder.h"
#include "codegen/ir/BuiltinVariables.h"
#include "codegen/ir/CallGraphEffects.h"
#include "codegen/ir/Editing.h"
#include "codegen/ir/MemoryOperands.h"
#include "codegen/ir/Primitives.h"
#include "codegen/portable/CommonUpdates.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <map>

using namespace llvm;

namespace cucc::codegen {
namespace {

bool needsLockStep(const Instruction &instruction) {
  return (ownEffects(instruction) & (kNeedsLockStep | kExchanges)) && !localOf(instruction);
}

bool blockNeedsLockStep(const BasicBlock *block) { return any_of(*block, needsLockStep); }

/// Whether a program without a race could do without lock-step at `instruction`.
bool isRepair(const Instruction &instruction) {
  return !needsLockStep(instruction) || !(ownEffects(instruction) & kNeedsLockStep);
}

/// Inserts the next convergence point. `points` counts the points inserted in the module so far.
Value *insertPoint(Instruction *before, bool forRace, unsigned &points) {
  IRBuilder<> builder(before);
  return callPrimitive(builder, forRace ? Primitive::ConvergeForRace : Primitive::Converge,
                       builder.getInt32(++points));
}

/// Inserts the convergence points of `block`. `forRace` means that all the function's points are
/// race repairs.
void insertIn(BasicBlock &block, bool isLatch, bool forRace, unsigned &points) {
  // Whether the lanes have met since the last write or call.
  bool together = false;
  for (Instruction &instruction : make_early_inc_range(block)) {
    if (primitiveOf(&instruction) == Primitive::ActiveMask) {
      replaceAndErase(instruction, insertPoint(&instruction, false, points));
      together = true;
    } else if (needsLockStep(instruction)) {
      const bool writes = !isa<LoadInst>(instruction), repairs = isRepair(instruction);
      if (writes || !together)
        insertPoint(&instruction, repairs, points);
      if (writes)
        insertPoint(instruction.getNextNode(), repairs, points);
      together = forRace || !repairs;
    } else if (isLatch && instruction.isTerminator() && !together) {
      insertPoint(&instruction, forRace, points);
    } else if (instruction.mayWriteToMemory()) {
      together = false;
    }
  }
}

/// Returns the exits of loops that store to memory. Lanes often fill a table in a loop and then
/// read it, relying on reconvergence after the loop. An empty exit block is replaced by its
/// successor, since lanes that skip the loop arrive there.
SmallPtrSet<BasicBlock *, 8> exitsOfFillingLoops(const LoopInfo &loops) {
  SmallPtrSet<BasicBlock *, 8> exits;
  for (const Loop *loop : loops.getLoopsInPreorder()) {
    const Loop *outer = loop->getParentLoop();
    BasicBlock *exit = loop->getUniqueExitBlock();
    const auto fills = [](const Instruction &instruction) {
      return isa<StoreInst>(instruction) && !instruction.isVolatile() && !localOf(instruction);
    };
    if (exit && (!outer || any_of(outer->blocks(), blockNeedsLockStep)) &&
        any_of(loop->blocks(), [&](const BasicBlock *block) { return any_of(*block, fills); })) {
      BasicBlock *next = exit->getSingleSuccessor();
      const bool isEmpty = exit->getFirstNonPHIIt()->isTerminator();
      exits.insert(next && isEmpty && !loops.isLoopHeader(next) ? next : exit);
    }
  }
  return exits;
}

/// Skips the points of `function` in blocks whose rows have one thread.
void skipPointsInColumns(Function &function) {
  for (CallInst *point : instructionsOf<CallInst>(function)) {
    if (primitiveOf(point) != Primitive::ConvergeForRace)
      continue;
    IRBuilder<> builder(point);
    enterIf(builder, builder.CreateICmpUGT(loadBuiltinVariable(builder, "blockDim", 0),
                                           builder.getInt32(1)));
    point->moveBefore(builder.GetInsertPoint());
  }
}

void insertIn(Function &function, unsigned &points) {
  const bool forRace = all_of(instructions(function), isRepair);
  DominatorTree dominators(function);
  LoopInfo loops = simplifiedLoops(dominators);
  SmallPtrSet<BasicBlock *, 8> latches;
  for (Loop *loop : loops.getLoopsInPreorder())
    if (any_of(loop->blocks(), blockNeedsLockStep))
      latches.insert(SplitEdge(loop->getLoopLatch(), loop->getHeader(), &dominators, &loops));
  const SmallPtrSet<BasicBlock *, 8> joins = exitsOfFillingLoops(loops);

  for (BasicBlock *block : programOrder(function, loops)) {
    if (joins.contains(block))
      insertPoint(&*block->getFirstInsertionPt(), true, points);
    insertIn(*block, latches.contains(block), forRace, points);
  }
  if (all_of(make_filter_range(instructions(function), needsLockStep), isCommonUpdate))
    skipPointsInColumns(function);
}

} // namespace

void insertConvergence(Module &module) {
  // A caller reaches more functions than its callee does, so sorting by that count puts callees
  // first.
  const CallGraphEffects callGraph(module);
  std::multimap<size_t, Function *> calleesFirst;
  for (Function &function : module)
    if (any_of(instructions(function), needsLockStep))
      calleesFirst.emplace(callGraph.functionsFrom(function).size(), &function);
  unsigned points = 0;
  for (Function *function : make_second_range(calleesFirst))
    insertIn(*function, points);
}

} // namespace cucc::codegen

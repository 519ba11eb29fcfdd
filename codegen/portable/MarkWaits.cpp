// Threads take turns on a core, so a thread that waits on memory has to yield. Every loop yields,
// unless it is proved to end by itself. Yielding costs speed, and lets other lanes run ahead where
// a GPU would keep them in step, so a loop that is unlikely to be a wait yields rarely:
//
//   unlikely:   do { ...; if (++iterations % 256 == 0) spin(); } while (...);
//   likely:     do { ...; spin(); } while (...);  end_wait();
//   idle:       do { ...; wait(); } while (...);  end_wait();
//
// The calls to wait and end_wait let the runtime tell a deadlock from slow progress.

#include "codegen/portable/MarkWaits.h"

#include "codegen/ir/Assert.h"
#include "codegen/ir/BlockOrder.h"
#include "codegen/ir/Editing.h"
#include "codegen/ir/Primitives.h"
#include "codegen/portable/WaitAnalysis.h"

#include <llvm/Analysis/DomTreeUpdater.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// This must be a power of two. It is large enough that real work seldom yields, and small enough
/// that a wait misclassified as work wastes little time.
constexpr unsigned kIterationsPerYield = 256;

void spinRarely(Loop &loop, DominatorTree &dominators, LoopInfo &loops) {
  IRBuilder<> builder(&loop.getHeader()->front());
  PHINode *iterations = builder.CreatePHI(builder.getInt32Ty(), 2, "iterations");
  builder.SetInsertPoint(loop.getLoopLatch()->getTerminator());
  Value *next = builder.CreateAdd(iterations, builder.getInt32(1));
  for (BasicBlock *from : predecessors(loop.getHeader()))
    iterations->addIncoming(loop.contains(from) ? next : builder.getInt32(0), from);
  DomTreeUpdater updater(dominators, DomTreeUpdater::UpdateStrategy::Eager);
  builder.SetInsertPoint(SplitBlockAndInsertIfThen(
      builder.CreateIsNull(builder.CreateAnd(next, kIterationsPerYield - 1)),
      builder.GetInsertPoint(), false,
      MDBuilder(builder.getContext()).createUnlikelyBranchWeights(), &updater, &loops));
  callPrimitive(builder, Primitive::Spin)->addFnAttr(Attribute::Cold);
}

void insertYield(Loop &loop, Waiting waiting, DominatorTree &dominators, LoopInfo &loops) {
  // The loop's spins come from __nanosleep. One yield in the loop is enough, and each would start a
  // region of its own in SIMD code.
  for (CallInst *sleep : callsTo(Primitive::Spin, *loop.getHeader()->getModule()))
    if (loops.getLoopFor(sleep->getParent()) == &loop) {
      sleep->eraseFromParent();
      waiting = std::max(waiting, Waiting::Likely);
    }
  if (!loop.getLoopLatch()->getSingleSuccessor())
    SplitEdge(loop.getLoopLatch(), loop.getHeader(), &dominators, &loops);
  if (waiting == Waiting::Unlikely)
    return spinRarely(loop, dominators, loops);
  IRBuilder<> builder(loop.getLoopLatch()->getTerminator());
  callPrimitive(builder, waiting == Waiting::Idle ? Primitive::Wait : Primitive::Spin);
  SmallVector<BasicBlock *> exits;
  loop.getUniqueExitBlocks(exits);
  for (BasicBlock *exit : exits) {
    builder.SetInsertPoint(exit->getFirstInsertionPt());
    callPrimitive(builder, Primitive::EndWait);
  }
}

void markLoops(Function &function, const CallGraphEffects &callGraph) {
  DominatorTree dominators(function);
  LoopInfo loops = simplifiedLoops(dominators);
  SmallVector<std::pair<Loop *, Waiting>> waits;
  for (Loop *loop : loops.getLoopsInPreorder()) {
    CUCC_ASSERT(loop->getLoopLatch(), "a simplified loop has one latch");
    if (const Waiting waiting = analyseWaiting(*loop, dominators, callGraph);
        waiting != Waiting::Never)
      waits.emplace_back(loop, waiting);
  }
  for (const auto &[loop, waiting] : waits)
    insertYield(*loop, waiting, dominators, loops);
}

/// Whether a branch in `function` may depend on a value that the function polls.
bool branchesOnPoll(Function &function, const CallGraphEffects &callGraph) {
  SetVector<Instruction *> affected;
  for (Instruction &instruction : instructions(function))
    if (callGraph.effects(instruction) & kPolls)
      affected.insert(&instruction);
  for (size_t next = 0; next < affected.size(); ++next)
    for (User *user : affected[next]->users()) {
      if (isa<BranchInst, SwitchInst>(user) || function.hasOptNone())
        return true;
      affected.insert(cast<Instruction>(user));
    }
  return false;
}

/// A function can wait by calling itself, so this yields before each recursive call.
void markRecursion(Function &function, const CallGraphEffects &callGraph) {
  if (!callGraph.isRecursive(function) || !branchesOnPoll(function, callGraph))
    return;
  for (CallInst *call : instructionsOf<CallInst>(function))
    if (callGraph.mayReach(*call, function)) {
      IRBuilder<> builder(call);
      callPrimitive(builder, Primitive::Spin);
    }
}

} // namespace

void markWaits(Module &module) {
  const CallGraphEffects callGraph(module);
  for (Function &function : definedFunctions(module))
    if (callGraph.effects(function) & kMaySeeOtherThreads) {
      markLoops(function, callGraph);
      markRecursion(function, callGraph);
    }
}

} // namespace cucc::codegen

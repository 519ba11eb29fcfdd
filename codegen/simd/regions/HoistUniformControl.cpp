// A region runs from one barrier to every barrier that can come next, so in
//
//   for (...) { A; barrier; B; barrier; }  C;
//
// A and C would each be in two regions, the first and the one after the second barrier, and every
// gang would decide between them. This pass adds barriers:
//
//   for (...) { barrier; A; barrier; B; barrier; }  barrier; C;
//
// Now each piece is in one region, and the loop's test is in a region of its own that runs once.
//
// A load that the test depends on gets its own region too, which is needed for correctness. If each
// gang read a flag that another block sets meanwhile, the gangs would go different ways.

#include "codegen/simd/regions/HoistUniformControl.h"

#include "codegen/ir/Primitives.h"
#include "codegen/simd/analysis/Barriers.h"
#include "codegen/simd/analysis/Dependence.h"
#include "codegen/simd/kernel/Instructions.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// Adds the loads that `branch` depends on, if what they read may change while the region runs.
void addDecidingLoads(const Region &region, Instruction *branch, SetVector<Instruction *> &loads) {
  const Dependence dependence(region, branch, Dependence::kNoLimit);
  for (const Value *part : dependence.slice()) {
    const auto *load = dyn_cast<LoadInst>(part);
    if (!load || isKnownToCaller(region, load))
      continue;
    const auto *variable = dyn_cast<GlobalVariable>(getUnderlyingObject(load->getPointerOperand()));
    if (!variable || !variable->isConstant())
      loads.insert(const_cast<LoadInst *>(load));
  }
}

void addBarrierBefore(Instruction *instruction) {
  const Instruction *previous = instruction->getPrevNode();
  IRBuilder<> builder(instruction);
  if (!isa<ReturnInst>(instruction) && !reconvergesBlock(*instruction) &&
      !(previous && reconvergesBlock(*previous)))
    callPrimitive(builder, Primitive::SyncBlock);
}

} // namespace

void hoistUniformControl(Region &region) {
  // If threads spin, a thread might wait for another thread that a new barrier holds back.
  if (hasSpins(region.module()) || none_of(make_pointer_range(region.function()), hasBarrier))
    return;
  const ControlFlow flow = normalisedFlow(region);
  const Divergence divergence(flow, Divergence::kWholeBlock);
  const Barriers barriers(divergence);
  if (!barriers.areConvergent())
    return;

  SetVector<BasicBlock *> starts;
  SetVector<Instruction *> loads;
  for (BasicBlock *block : flow.order) {
    if (succ_size(block) < 2 || !barriers.isReachedTogether(block) ||
        divergence.branches().contains(block))
      continue;
    const BranchPaths paths = flow.pathsFrom(block);
    if (none_of(paths.allBlocks(), hasBarrier))
      continue;
    addDecidingLoads(region, block->getTerminator(), loads);
    starts.insert_range(successors(block));
    for (Loop *loop : paths.loops)
      starts.insert(loop->getHeader());
    if (paths.join)
      starts.insert(paths.join);
  }
  for (BasicBlock *block : starts)
    if (barriers.isReachedTogether(block))
      addBarrierBefore(&*block->getFirstInsertionPt());
  for (Instruction *load : loads)
    if (barriers.isReachedTogether(load->getParent())) {
      addBarrierBefore(load);
      addBarrierBefore(load->getNextNode());
    }
}

} // namespace cucc::codegen

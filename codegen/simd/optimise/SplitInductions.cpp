// A loop counter that starts at the thread's index differs between lanes, but only by its start:
//
//   for (i = tid; ...; i += step)      =>      for (k = 0; ...; k += step) { i = tid + k; ... }
//
// The loop then carries one scalar instead of a vector, an address made from `i` needs no lane to
// be extracted, and `i` can be recomputed after a barrier with its shape intact.

#include "codegen/simd/optimise/SplitInductions.h"

#include "codegen/ir/Editing.h"
#include "codegen/simd/analysis/Divergence.h"
#include "codegen/simd/analysis/Inductions.h"

#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

struct Counter {
  PHINode *phi;
  const Loop *loop;
  TrackingVH<Value> step;
  bool noSignedWrap;
};

/// Emits the step that each iteration adds to `phi`. Returns null unless the step is the same for
/// the whole block.
Value *emitUniformStep(PHINode &phi, BasicBlock *latch, ScalarEvolution &evolution,
                       const Divergence &block) {
  const SCEV *step = evolution.getMinusSCEV(evolution.getSCEV(phi.getIncomingValueForBlock(latch)),
                                            evolution.getSCEV(&phi));
  auto varies = [&](const SCEV *part) {
    // Threads may have left another loop after different numbers of iterations.
    if (const auto *recurrence = dyn_cast<SCEVAddRecExpr>(part))
      return !recurrence->getLoop()->contains(latch);
    const auto *leaf = dyn_cast<SCEVUnknown>(part);
    return leaf && !block.isUniform(leaf->getValue());
  };
  SCEVExpander expander(evolution, "step");
  if (isa<SCEVCouldNotCompute>(step) || SCEVExprContains(step, varies) ||
      !expander.isSafeToExpand(step))
    return nullptr;
  return expander.expandCodeFor(step, nullptr, latch->getTerminator());
}

void split(const Counter &counter) {
  const auto &[phi, loop, step, noSignedWrap] = counter;
  Value *first = phi->getIncomingValueForBlock(loop->getLoopPreheader());
  const bool isPointer = phi->getType()->isPointerTy();
  // If the start and the step are non-negative, the distance is no greater than the counter, so it
  // cannot overflow before the counter does.
  const bool noWrap = !isPointer && noSignedWrap &&
                      isKnownNonNegative(first, phi->getDataLayout()) &&
                      isKnownNonNegative(step, phi->getDataLayout());

  PHINode *distance = PHINode::Create(step->getType(), 2, "distance", phi->getIterator());
  IRBuilder<> builder(loop->getLoopLatch()->getTerminator());
  distance->addIncoming(Constant::getNullValue(step->getType()), loop->getLoopPreheader());
  distance->addIncoming(builder.CreateAdd(distance, step, "", false, noWrap), loop->getLoopLatch());
  builder.SetInsertPoint(loop->getHeader()->getFirstInsertionPt());
  Value *sum = isPointer ? builder.CreatePtrAdd(first, distance)
                         : builder.CreateAdd(first, distance, "", false, noWrap);
  sum->takeName(phi);
  replaceAndErase(*phi, sum);
}

} // namespace

void splitInductions(Region &region) {
  const ControlFlow flow = normalisedFlow(region);
  const Divergence block(flow, Divergence::kWholeBlock);
  const Inductions inductions(flow);
  SmallVector<Counter> counters;
  for (const Loop *loop : flow.loops.getLoopsInPreorder())
    for (PHINode &phi : loop->getHeader()->phis()) {
      if (!phi.getType()->isIntOrPtrTy() || block.isUniform(&phi) ||
          block.shapeOf(&phi).isVarying())
        continue;
      if (Value *step = emitUniformStep(phi, loop->getLoopLatch(), inductions.evolution, block)) {
        const auto *recurrence = dyn_cast<SCEVAddRecExpr>(inductions.evolution.getSCEV(&phi));
        counters.push_back({&phi, loop, step, recurrence && recurrence->hasNoSignedWrap()});
      }
    }
  for_each(counters, split);
}

} // namespace cucc::codegen

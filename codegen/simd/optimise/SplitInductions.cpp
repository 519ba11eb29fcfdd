//   for (i = tid; ...; i += step)      =>      for (k = 0; ...; k += step) { i = tid + k; ... }
//
// The loop then carries one scalar instead of a vector, an address made from `i` needs no lane
// extracted, and `i` can be recomputed after a barrier with its shape intact.

#include "codegen/simd/optimise/SplitInductions.h"

#include "codegen/simd/analysis/Divergence.h"
#include "codegen/simd/kernel/NormaliseLoops.h"

#include <llvm/Analysis/Utils/Local.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {
namespace {

struct Induction {
  PHINode *phi;
  Instruction *next;
  const Loop *loop;
};

bool advancesUniformly(const PHINode &phi, const Instruction &next, const Divergence &block) {
  if (!isa<GetElementPtrInst>(next) && next.getOpcode() != Instruction::Add)
    return false;
  return count(next.operands(), &phi) == 1 && all_of(next.operands(), [&](const Value *operand) {
           return operand == &phi || block.isUniform(operand);
         });
}

void split(const Induction &induction) {
  const auto [phi, next, loop] = induction;
  const DataLayout &layout = phi->getDataLayout();
  Value *first = phi->getIncomingValueForBlock(loop->getLoopPreheader());
  IRBuilder<> builder(next);
  const bool isPointer = phi->getType()->isPointerTy();
  Value *step = isPointer ? emitGEPOffset(&builder, layout, next)
                          : next->getOperand(next->getOperand(0) == phi);
  // The distance is then no greater than the counter, so it cannot overflow first.
  const bool noWrap = !isPointer && next->hasNoSignedWrap() && isKnownNonNegative(first, layout) &&
                      isKnownNonNegative(step, layout);

  PHINode *distance = PHINode::Create(step->getType(), 2, "distance", phi->getIterator());
  distance->addIncoming(Constant::getNullValue(step->getType()), loop->getLoopPreheader());
  distance->addIncoming(builder.CreateAdd(distance, step, "", false, noWrap), loop->getLoopLatch());
  builder.SetInsertPoint(loop->getHeader()->getFirstInsertionPt());
  Value *sum = isPointer ? builder.CreatePtrAdd(first, distance)
                         : builder.CreateAdd(first, distance, "", false, noWrap);
  sum->takeName(phi);
  phi->replaceAllUsesWith(sum);
  phi->eraseFromParent();
}

} // namespace

void splitInductions(Region &region) {
  normaliseLoops(region);
  const ControlFlow flow(region);
  const Divergence block(flow, Divergence::kWholeBlock);
  SmallVector<Induction> inductions;
  for (const Loop *loop : flow.loops.getLoopsInPreorder())
    for (PHINode &phi : loop->getHeader()->phis()) {
      auto *next = dyn_cast<Instruction>(phi.getIncomingValueForBlock(loop->getLoopLatch()));
      if (next && !block.isUniform(&phi) && !block.shapeOf(&phi).isVarying() &&
          advancesUniformly(phi, *next, block))
        inductions.push_back({&phi, next, loop});
    }
  for_each(inductions, split);
}

} // namespace cucc::codegen

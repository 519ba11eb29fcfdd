// LLVM merges the loads in the arms of a branch into one, from a chosen address. If the lanes
// choose differently, that is a gather, where each arm had a masked load of whole vectors:
//
//   x = *(c ? a + i : b + i);      =>      if (c) x = a[i]; else x = b[i];

#include "codegen/simd/optimise/SplitMergedLoads.h"

#include "codegen/ir/Editing.h"
#include "codegen/simd/analysis/Divergence.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace cucc::codegen {

static SmallVector<Value *> choicesOf(Value *pointer) {
  if (auto *select = dyn_cast<SelectInst>(pointer))
    return {select->getTrueValue(), select->getFalseValue()};
  auto *phi = dyn_cast<PHINode>(pointer);
  return phi ? SmallVector<Value *>(phi->incoming_values()) : SmallVector<Value *>();
}

static bool gainsBySplitting(LoadInst &load, const Divergence &divergence) {
  constexpr size_t kMaxChoices = 3;
  constexpr unsigned kShortestRun = 8;
  Value *pointer = load.getPointerOperand();
  const SmallVector<Value *> choices = choicesOf(pointer);
  const Shape shape = divergence.shapeOf(pointer);
  if (!load.isSimple() || choices.size() < 2 || choices.size() > kMaxChoices ||
      (shape.run >= kShortestRun && shape.certainty != Certainty::Guess))
    return false;
  // The loads of a phi go to the ends of its edges, so they must not pass a write.
  if (auto *phi = dyn_cast<PHINode>(pointer))
    if (phi->getParent() != load.getParent() ||
        divergence.flow.loops.isLoopHeader(phi->getParent()) ||
        SmallPtrSet<BasicBlock *, 4>(from_range, phi->blocks()).size() < choices.size() ||
        any_of(make_range(phi->getIterator(), load.getIterator()),
               std::mem_fn(&Instruction::mayHaveSideEffects)))
      return false;
  return all_of(choices,
                [&](Value *choice) { return divergence.shapeOf(choice).run >= kShortestRun; }) &&
         !all_equal(map_range(choices, [](Value *choice) { return getUnderlyingObject(choice); }));
}

static void split(LoadInst &load) {
  SmallVector<std::pair<Instruction *, Value *>> arms;
  if (auto *select = dyn_cast<SelectInst>(load.getPointerOperand())) {
    Instruction *yes = nullptr, *no = nullptr;
    SplitBlockAndInsertIfThenElse(select->getCondition(), &load, &yes, &no);
    arms = {{yes, select->getTrueValue()}, {no, select->getFalseValue()}};
  } else {
    auto *phi = cast<PHINode>(load.getPointerOperand());
    for (const unsigned edge : seq(phi->getNumIncomingValues())) {
      BasicBlock *from = phi->getIncomingBlock(edge);
      if (!from->getSingleSuccessor())
        from = SplitEdge(from, phi->getParent());
      arms.emplace_back(from->getTerminator(), phi->getIncomingValue(edge));
    }
  }
  PHINode *result = PHINode::Create(load.getType(), arms.size(), "", load.getParent()->begin());
  for (const auto &[end, pointer] : arms) {
    Instruction *copy = load.clone();
    copy->setOperand(0, pointer);
    copy->insertBefore(end->getIterator());
    result->addIncoming(copy, end->getParent());
  }
  replaceAndErase(load, result);
}

void splitMergedLoads(Region &region) {
  const auto loads =
      filter_to_vector(instructionsOf<LoadInst>(region.function()), [](LoadInst *load) {
        return !choicesOf(load->getPointerOperand()).empty();
      });
  if (loads.empty())
    return;
  const ControlFlow flow = normalisedFlow(region);
  const Divergence divergence(flow, kTypicalWidth);
  const auto chosen =
      filter_to_vector(loads, [&](LoadInst *load) { return gainsBySplitting(*load, divergence); });
  // Splitting at a select moves the rest of its block, so the last load goes first.
  for (LoadInst *load : reverse(chosen))
    split(*load);
}

} // namespace cucc::codegen

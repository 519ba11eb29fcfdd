#include "codegen/fibers/StackSlots.h"

#include "codegen/ir/Editing.h"

#include <llvm/IR/CFG.h>

using namespace llvm;

namespace cucc::codegen {

StackSlots::StackSlots(const Places &places)
    : places(places), loopEnds(places.back().second.position + 1) {
  for (const auto &[block, place] : places)
    for (BasicBlock *successor : successors(block))
      if (const unsigned target = places.lookup(successor).position; target < place.position)
        loopEnds[target] = std::max(loopEnds[target], place.position);
}

void StackSlots::passValues(IsCut isCut, Reload reload) {
  SmallVector<Instruction *, 0> values;
  for (BasicBlock *block : make_first_range(places))
    for (Instruction &instruction : *block)
      if (!isa<AllocaInst>(instruction) && !instruction.isTerminator())
        values.push_back(&instruction);
  for (Instruction *value : values)
    pass(*value, isCut, reload);
}

void StackSlots::pass(Instruction &value, IsCut isCut, Reload reload) {
  MapVector<BasicBlock *, SmallVector<Use *, 2>> usesByLoader;
  for (Use &use : value.uses())
    if (BasicBlock *block = pointOf(use)->getParent();
        block != value.getParent() && places.contains(block) && isCut(value.getParent(), block))
      usesByLoader[places.lookup(block).loader].push_back(&use);

  AllocaInst *slot = nullptr;
  const auto storeOnce = [&]() -> Value * {
    if (slot)
      return slot;
    const unsigned home = places.lookup(value.getParent()).position;
    unsigned lastLoad = home;
    for (BasicBlock *loader : make_first_range(usesByLoader))
      lastLoad = std::max(lastLoad, places.lookup(loader).position);
    slot = reserve(value, home, lastLoad);
    IRBuilder<>(value.getParent(), *value.getInsertionPointAfterDef()).CreateStore(&value, slot);
    return slot;
  };
  for (const auto &[loader, uses] : usesByLoader) {
    Instruction *first = loader->getTerminator();
    for (const Use *use : uses)
      if (Instruction *point = pointOf(*use);
          point->getParent() == loader && point->comesBefore(first))
        first = point;
    IRBuilder<> builder(first);
    Value *loaded = reload(builder, value, storeOnce);
    for (Use *use : uses)
      use->set(loaded);
  }
}

AllocaInst *StackSlots::reserve(Instruction &value, unsigned first, unsigned last) {
  // A loop that starts in the range may come back to a load.
  for (unsigned position = first; position <= last; ++position)
    last = std::max(last, loopEnds[position]);
  std::multimap<unsigned, AllocaInst *> &slots = slotsByLastUse[value.getType()];
  BasicBlock &entry = value.getFunction()->getEntryBlock();
  AllocaInst *slot = !slots.empty() && slots.begin()->first < first
                         ? slots.extract(slots.begin()).mapped()
                         : IRBuilder<>(&entry, entry.begin()).CreateAlloca(value.getType());
  slots.emplace(last, slot);
  return slot;
}

} // namespace cucc::codegen

// LLVM's instruction selection and scheduling are quadratic in the size of a basic block, and its
// register allocation in the length of live ranges. To keep compile time linear, this pass bounds
// both. It cuts a very large function into segments, and passes values between them on the stack:
//
//   a = x * y;                    a = x * y;  slot = a;
//   ... 1000 instructions    =>   ... 1000 instructions
//   b = a + z;                  next:
//                                 b = slot + z;
//
// That costs little, as a CPU has so few registers that such a value would mostly be spilled
// anyway. A small loop is never cut, and values from other segments are loaded before it starts.
// Slots are reused, because a fiber's stack has room only for the values that are live at once.

#include "codegen/fibers/SegmentLargeFunctions.h"

#include "codegen/ir/Editing.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <map>

using namespace llvm;

namespace cucc::codegen {
namespace {

constexpr unsigned kSegmentSize = 1000;
/// A smaller function compiles quickly as it is.
constexpr unsigned kLargeFunctionSize = 12000;

struct Place {
  unsigned segment = 0;
  /// The block that loads the values which this block needs from other segments.
  BasicBlock *loader = nullptr;
  /// The block's position in reverse post-order, in units of a segment's size. It differs from
  /// `segment` in a small loop, which belongs to the segment of the code before it.
  unsigned position = 0;
};
using Places = MapVector<BasicBlock *, Place>;

void splitLongBlock(BasicBlock &block) {
  SmallVector<Instruction *> starts;
  for (auto [index, instruction] :
       enumerate(make_range(block.getFirstNonPHIOrDbgOrAlloca(), block.end())))
    if (index && index % kSegmentSize == 0)
      starts.push_back(&instruction);
  // The back end would undo a plain branch, so the parts are joined by an empty `asm goto`.
  FunctionType *type = FunctionType::get(Type::getVoidTy(block.getContext()), false);
  for (Instruction *start : reverse(starts)) {
    BasicBlock *tail = block.splitBasicBlock(start);
    ReplaceInstWithInst(block.getTerminator(),
                        CallBrInst::Create(type, InlineAsm::get(type, "", "", true), tail, {}, {}));
  }
}

/// Numbers the segments of the reachable blocks.
Places placeBlocks(Function &function) {
  const DominatorTree dominators(function);
  const LoopInfo loops(dominators);
  Places places;
  DenseMap<BasicBlock *, Loop *> smallLoops;
  for (Loop *loop : loops.getLoopsInPreorder())
    if (!smallLoops.contains(loop->getHeader()) &&
        sum_of(map_range(loop->blocks(), std::mem_fn(&BasicBlock::size))) <= kSegmentSize)
      for (BasicBlock *block : loop->blocks())
        smallLoops[block] = loop;

  size_t instructions = 0;
  for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function)) {
    const unsigned position = instructions / kSegmentSize;
    Place place{position, block};
    if (const Loop *loop = smallLoops.lookup(block))
      place = places.lookup(dominators[loop->getHeader()]->getIDom()->getBlock());
    places[block] = {place.segment, place.loader, position};
    instructions += block->size();
  }
  return places;
}

/// Hands out stack slots for ranges of positions, which must be requested in order of their starts.
class Slots {
public:
  explicit Slots(const Places &places) : loopEnds(places.back().second.position + 1) {
    for (const auto &[block, place] : places)
      for (BasicBlock *successor : successors(block))
        if (const unsigned target = places.lookup(successor).position; target < place.position)
          loopEnds[target] = std::max(loopEnds[target], place.position);
  }

  /// Returns a slot that keeps `value` from its store at `first` to its last load at `last`.
  AllocaInst *reserve(Instruction &value, unsigned first, unsigned last) {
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

private:
  SmallVector<unsigned> loopEnds; ///< For each position, the last one that branches back to it.
  DenseMap<Type *, std::multimap<unsigned, AllocaInst *>> slotsByLastUse;
};

/// The instruction before which the value of `use` is needed.
Instruction *pointOf(const Use &use) {
  auto *user = cast<Instruction>(use.getUser());
  const auto *phi = dyn_cast<PHINode>(user);
  return phi ? phi->getIncomingBlock(use)->getTerminator() : user;
}

void passThroughMemory(Instruction &value, const Places &places, Slots &slots) {
  const Place home = places.lookup(value.getParent());
  MapVector<BasicBlock *, SmallVector<Use *, 2>> usesByLoader;
  for (Use &use : value.uses())
    if (const Place place = places.lookup(pointOf(use)->getParent());
        place.loader && place.segment != home.segment)
      usesByLoader[place.loader].push_back(&use);
  if (usesByLoader.empty())
    return;

  unsigned lastLoad = home.position;
  for (BasicBlock *loader : make_first_range(usesByLoader))
    lastLoad = std::max(lastLoad, places.lookup(loader).position);
  AllocaInst *slot = slots.reserve(value, home.position, lastLoad);
  IRBuilder<> builder(value.getContext());
  builder.SetInsertPoint(*value.getInsertionPointAfterDef());
  builder.CreateStore(&value, slot);
  for (const auto &[loader, uses] : usesByLoader) {
    Instruction *first = loader->getTerminator();
    for (const Use *use : uses)
      if (Instruction *point = pointOf(*use);
          point->getParent() == loader && point->comesBefore(first))
        first = point;
    // Trying to sink a plain load would make the back end search the whole function for stores.
    Value *loaded = IRBuilder<>(first).CreateLoad(value.getType(), slot, /*isVolatile=*/true);
    for (Use *use : uses)
      use->set(loaded);
  }
}

} // namespace

void segmentLargeFunction(Function &function) {
  if (function.hasOptNone() || function.getInstructionCount() < kLargeFunctionSize)
    return;
  // Otherwise the block of a switch would load the values for the phis of all its cases.
  for (SwitchInst *choice : instructionsOf<SwitchInst>(function))
    for (const unsigned edge : seq(choice->getNumSuccessors()))
      if (isa<PHINode>(choice->getSuccessor(edge)->front()))
        SplitCriticalEdge(choice, edge, CriticalEdgeSplittingOptions().setMergeIdenticalEdges());
  for (BasicBlock *block : to_vector(make_pointer_range(function)))
    splitLongBlock(*block);
  const Places places = placeBlocks(function);
  SmallVector<Instruction *, 0> values;
  for (BasicBlock *block : make_first_range(places))
    for (Instruction &instruction : *block)
      if (!isa<AllocaInst>(instruction) && !instruction.isTerminator())
        values.push_back(&instruction);
  Slots slots(places);
  for (Instruction *value : values)
    passThroughMemory(*value, places, slots);
}

} // namespace cucc::codegen

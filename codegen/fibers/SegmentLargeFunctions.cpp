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

#include "codegen/fibers/SegmentLargeFunctions.h"

#include "codegen/ir/Editing.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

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
    Place place{unsigned(instructions / kSegmentSize), block};
    if (const Loop *loop = smallLoops.lookup(block))
      place = places.lookup(dominators[loop->getHeader()]->getIDom()->getBlock());
    places[block] = place;
    instructions += block->size();
  }
  return places;
}

/// The instruction before which the value of `use` is needed.
Instruction *pointOf(const Use &use) {
  auto *user = cast<Instruction>(use.getUser());
  const auto *phi = dyn_cast<PHINode>(user);
  return phi ? phi->getIncomingBlock(use)->getTerminator() : user;
}

void passThroughMemory(Instruction &value, const Places &places) {
  const unsigned segment = places.lookup(value.getParent()).segment;
  MapVector<BasicBlock *, SmallVector<Use *, 2>> usesByLoader;
  for (Use &use : value.uses())
    if (const Place place = places.lookup(pointOf(use)->getParent());
        place.loader && place.segment != segment)
      usesByLoader[place.loader].push_back(&use);
  if (usesByLoader.empty())
    return;

  BasicBlock &entry = value.getFunction()->getEntryBlock();
  IRBuilder<> builder(&entry, entry.begin());
  AllocaInst *slot = builder.CreateAlloca(value.getType());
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
  for (Instruction *value : values)
    passThroughMemory(*value, places);
}

} // namespace cucc::codegen

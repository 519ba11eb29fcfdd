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

#include "codegen/fibers/StackSlots.h"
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

/// Places the reachable blocks at positions of a segment's size. A small loop is loaded by the
/// block before it, and so belongs to that block's segment.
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
    BasicBlock *loader = block;
    if (const Loop *loop = smallLoops.lookup(block))
      loader = places.lookup(dominators[loop->getHeader()]->getIDom()->getBlock()).loader;
    places[block] = {loader, unsigned(instructions / kSegmentSize)};
    instructions += block->size();
  }
  return places;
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
  const auto segmentOf = [&](BasicBlock *block) {
    return places.lookup(places.lookup(block).loader).position;
  };
  // Trying to sink a plain load would make the back end search the whole function for stores.
  StackSlots(places).passValues(
      [&](BasicBlock *from, BasicBlock *to) { return segmentOf(from) != segmentOf(to); },
      [](IRBuilder<> &builder, Instruction &value, function_ref<Value *()> slot) -> Value * {
        return builder.CreateLoad(value.getType(), slot(), /*isVolatile=*/true);
      });
}

} // namespace cucc::codegen

// Threads here take turns, so one that waits on memory has to give way. A loop may be a wait if
// whether it goes on depends on a read that sees other threads' writes:
//
//   while (atomicCAS(lock, 0, 1) != 0) {}       while (!*flag) {}
//
// Giving way is always safe but costs speed, and in a loop that is no wait it lets the other lanes
// run ahead where a GPU would keep them in step. So two common kinds of loop are told apart, which
// end whatever other threads do: retrying a compare-and-swap with a fresh value or address, and
// drawing tickets from a counter.

#include "codegen/portable/MarkWaits.h"

#include "codegen/portable/Primitives.h"
#include "codegen/portable/Reach.h"

#include <llvm/Analysis/CaptureTracking.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

class LoopFacts {
public:
  LoopFacts(const Loop &loop, const DominatorTree &dominators, const Reach &reach)
      : loop(loop), dominators(dominators), reach(reach) {
    for (BasicBlock *block : loop.blocks())
      for (Instruction &instruction : *block) {
        body.push_back(&instruction);
        effects |= reach.effects(instruction);
        hasFence |= isa<FenceInst>(instruction);
      }
  }

  bool mayWait() {
    if (!(effects & (kPolls | kLeavesTheUnit)) && !hasFence)
      return false;
    if (any_of(body, [&](Instruction *each) { return alwaysSpins(*each) || retries(*each); }))
      return false;
    findDecidingValues();
    return any_of(deciding, [&](Instruction *each) { return seesOtherThreads(*each); });
  }

private:
  bool onEveryTrip(const BasicBlock *block) const {
    return dominators.dominates(block, loop.getLoopLatch());
  }

  bool alwaysSpins(const Instruction &instruction) const {
    return primitiveOf(&instruction) == Primitive::Spin && onEveryTrip(instruction.getParent());
  }

  /// Unoptimised code reloads its operands on every trip, so nothing can be told from them.
  bool retries(const Instruction &instruction) const {
    const auto *swap = dyn_cast<AtomicCmpXchgInst>(&instruction);
    return swap && !swap->getFunction()->hasOptNone() && onEveryTrip(swap->getParent()) &&
           (changes(swap->getCompareOperand()) || changes(swap->getPointerOperand()));
  }

  bool changes(const Value *value) const {
    const auto *instruction = dyn_cast<Instruction>(value);
    if (!instruction || !loop.contains(instruction))
      return false;
    if (isa<PHINode>(instruction))
      return instruction->getParent() == loop.getHeader();
    if (const auto *load = dyn_cast<LoadInst>(instruction))
      return changes(load->getPointerOperand()) || any_of(body, [&](Instruction *each) {
               auto *swap = dyn_cast<AtomicCmpXchgInst>(each);
               return swap && swap->getPointerOperand() == load->getPointerOperand();
             });
    return any_of(instruction->operands(), [&](const Value *operand) { return changes(operand); });
  }

  bool drawsTicket(const Instruction &instruction) const {
    const auto *update = dyn_cast<AtomicRMWInst>(&instruction);
    const auto *step = update ? dyn_cast<Constant>(update->getValOperand()) : nullptr;
    if (!step || step->isNullValue() || update->getOperation() != AtomicRMWInst::Add)
      return false;
    return none_of(body, [&](Instruction *each) {
      auto *other = dyn_cast<AtomicRMWInst>(each);
      return other && other != update && other->getPointerOperand() == update->getPointerOperand();
    });
  }

  bool seesOtherThreads(const Instruction &instruction) const {
    if (reach.effects(instruction) & (kPolls | kLeavesTheUnit))
      return !drawsTicket(instruction);
    // A plain read does too after a fence, or if another thread passes on what it polled.
    const auto *load = dyn_cast<LoadInst>(&instruction);
    return load && !isa<AllocaInst>(getUnderlyingObject(load->getPointerOperand())) &&
           (hasFence || (effects & kSynchronises));
  }

  void addDeciding(Value *value) {
    if (auto *instruction = dyn_cast<Instruction>(value); instruction && loop.contains(instruction))
      deciding.insert(instruction);
  }

  void addEveryBranch() {
    for (BasicBlock *block : loop.blocks())
      addDeciding(block->getTerminator());
  }

  /// Unoptimised code also writes a variable through pointers that it has put in others.
  void addWritesTo(const AllocaInst &variable) {
    const bool escapes = PointerMayBeCaptured(&variable, /*ReturnCaptures=*/false);
    auto mayBeIt = [&](const Value *pointer) {
      const Value *object = getUnderlyingObject(pointer);
      return object == &variable ||
             (escapes && pointer->getType()->isPointerTy() && isa<LoadInst>(object));
    };
    for (Instruction *instruction : body) {
      const auto *call = dyn_cast<CallInst>(instruction);
      if (call ? any_of(call->args(), mayBeIt)
               : isa<StoreInst>(instruction) && mayBeIt(instruction->getOperand(1)))
        addDeciding(instruction);
    }
  }

  /// The backward slice of the loop's exits, through values, local variables and control.
  void findDecidingValues() {
    for (BasicBlock *block : loop.blocks())
      if (loop.isLoopExiting(block))
        addDeciding(block->getTerminator());
    if (deciding.empty())
      addEveryBranch();
    for (size_t next = 0; next < deciding.size(); ++next) {
      Instruction *instruction = deciding[next];
      for (Value *operand : instruction->operands())
        addDeciding(operand);
      const BasicBlock *block = instruction->getParent();
      if (!onEveryTrip(block) || (isa<PHINode>(instruction) && block != loop.getHeader()))
        addEveryBranch();
      if (auto *load = dyn_cast<LoadInst>(instruction))
        if (auto *variable = dyn_cast<AllocaInst>(getUnderlyingObject(load->getPointerOperand())))
          addWritesTo(*variable);
    }
  }

  const Loop &loop;
  const DominatorTree &dominators;
  const Reach &reach;
  SmallVector<Instruction *> body;
  SetVector<Instruction *> deciding;
  Effects effects = 0;
  bool hasFence = false;
};

void markWaitsIn(Function &function, const Reach &reach) {
  DominatorTree dominators(function);
  LoopInfo loops(dominators);
  for (Loop *loop : to_vector(loops))
    simplifyLoop(loop, &dominators, &loops, nullptr, nullptr, nullptr, false);
  for (Loop *loop : loops.getLoopsInPreorder()) {
    if (!LoopFacts(*loop, dominators, reach).mayWait())
      continue;
    BasicBlock *latch = loop->getLoopLatch();
    if (!latch->getSingleSuccessor())
      latch = SplitEdge(latch, loop->getHeader(), &dominators, &loops);
    IRBuilder<> builder(latch->getTerminator());
    callPrimitive(builder, Primitive::Spin);
  }
}

} // namespace

void markWaits(Module &module) {
  const Reach reach(module);
  for (Function &function : module)
    if (!function.isDeclaration() &&
        (reach.effects(function) & (kPolls | kOrdersMemory | kLeavesTheUnit)))
      markWaitsIn(function, reach);
}

} // namespace cucc::codegen

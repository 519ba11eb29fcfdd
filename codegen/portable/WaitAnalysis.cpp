// A loop can wait only if its exit condition depends on a read that sees other threads' writes:
//
//   while (atomicCAS(lock, 0, 1) != 0) {}       while (!*flag) {}
//
// So the analysis takes the backward slice of the loop's exits, and looks at the reads in it.

#include "codegen/portable/WaitAnalysis.h"

#include "codegen/ir/MemoryOperands.h"
#include "codegen/ir/Primitives.h"

#include <llvm/Analysis/CaptureTracking.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {
namespace {

const Value *stripBitCasts(const Value *value) {
  while (const auto *cast = dyn_cast<BitCastInst>(value))
    value = cast->getOperand(0);
  return value;
}

bool isResultOf(const Value *value, const AtomicCmpXchgInst &swap, unsigned field) {
  const auto *extract = dyn_cast<ExtractValueInst>(stripBitCasts(value));
  return extract && extract->getAggregateOperand() == &swap && extract->getIndices()[0] == field;
}

bool isOpaqueCall(const Instruction &instruction) {
  return isa<CallInst>(instruction) && !isa<IntrinsicInst>(instruction) &&
         isOpaque(primitiveOf(&instruction));
}

class WaitAnalysis {
public:
  WaitAnalysis(const Loop &loop, const DominatorTree &dominators, const CallGraphEffects &callGraph)
      : loop(loop), dominators(dominators), callGraph(callGraph) {
    for (BasicBlock *block : loop.blocks())
      for (Instruction &instruction : *block) {
        body.push_back(&instruction);
        if (!localOf(instruction))
          effects |= callGraph.effects(instruction);
        hasFence |= isa<FenceInst>(instruction);
      }
  }

  Waiting run() {
    if (!(effects & kMaySeeOtherThreads) || inBody(&WaitAnalysis::isLockFreeRetry))
      return Waiting::Never;
    findSlice();
    if (inSlice(&WaitAnalysis::suggestsWait) && !inBody(&WaitAnalysis::swapsAfresh))
      return isIdle() ? Waiting::Idle : Waiting::Likely;
    // Without an acquire, a wait through plain reads is a data race, but it may well work on a GPU.
    const bool mayWait =
        loop.hasNoExitBlocks() || inSlice(&WaitAnalysis::polls) ||
        (inSlice(&WaitAnalysis::readsPlainly) && ((effects & kAcquires) || !sliceCarriesState()));
    return mayWait ? Waiting::Unlikely : Waiting::Never;
  }

private:
  using Test = bool (WaitAnalysis::*)(const Instruction &) const;

  bool inBody(Test test) const {
    return any_of(body, [&](const Instruction *each) { return (this->*test)(*each); });
  }
  bool inSlice(Test test) const {
    return any_of(slice, [&](const Instruction *each) { return (this->*test)(*each); });
  }

  bool runsInEveryIteration(const Instruction &instruction) const {
    return dominators.dominates(instruction.getParent(), loop.getLoopLatch());
  }

  bool polls(const Instruction &instruction) const {
    return !localOf(instruction) && (callGraph.effects(instruction) & (kPolls | kLeavesTheUnit));
  }

  /// Whether `instruction` reads memory that other threads may write, or that they may reach by a
  /// pointer.
  bool readsPlainly(const Instruction &instruction) const {
    const auto *load = dyn_cast<LoadInst>(&instruction);
    if (load && isReadOnlyInKernel(load->getPointerOperand()))
      return false;
    return !localOf(instruction) && instruction.mayReadFromMemory() &&
           isOpaque(primitiveOf(&instruction));
  }

  /// Whether a loop whose exit depends on `instruction` looks like a wait.
  bool suggestsWait(const Instruction &instruction) const {
    if (polls(instruction))
      return !takesWorkItem(instruction);
    // A plain read sees other threads' writes after a fence, or after a barrier with a thread that
    // has polled.
    return isa<LoadInst>(instruction) && readsPlainly(instruction) &&
           (hasFence || ((effects & kSynchronises) && (effects & kAcquires)));
  }

  /// Whether `instruction` is the `atomicAdd(&next, 1)` of a loop over a work queue. A lock or a
  /// semaphore would compare the result for equality, or undo the addition.
  bool takesWorkItem(const Instruction &instruction) const {
    const auto *update = dyn_cast<AtomicRMWInst>(&instruction);
    const auto *step = update ? dyn_cast<Constant>(update->getValOperand()) : nullptr;
    if (!step || step->isNullValue() || update->getOperation() != AtomicRMWInst::Add ||
        any_of(update->users(), [](const User *user) {
          return isa<ICmpInst>(user) && cast<ICmpInst>(user)->isEquality();
        }))
      return false;
    return none_of(body, [&](Instruction *each) {
      auto *other = dyn_cast<AtomicRMWInst>(each);
      return other && other != update && other->getPointerOperand() == update->getPointerOperand();
    });
  }

  /// Whether `value` is computed from a phi in the loop's header.
  bool variesByIteration(const Value *value, unsigned depth = 0) const {
    constexpr unsigned kMaxDepth = 8;
    const auto *instruction = dyn_cast<Instruction>(value);
    if (!instruction || !loop.contains(instruction) || depth > kMaxDepth)
      return false;
    if (isa<PHINode>(instruction))
      return instruction->getParent() == loop.getHeader();
    return any_of(instruction->operands(),
                  [&](const Value *operand) { return variesByIteration(operand, depth + 1); });
  }

  /// Whether `swap` expects exactly the value that was last read from its address.
  bool expectsLastSeen(const AtomicCmpXchgInst &swap) const {
    const Value *expected = stripBitCasts(swap.getCompareOperand());
    if (const auto *load = dyn_cast<LoadInst>(expected))
      return loop.contains(load) && load->getPointerOperand() == swap.getPointerOperand();
    const auto *phi = dyn_cast<PHINode>(expected);
    return phi && phi->getParent() == loop.getHeader() &&
           isResultOf(phi->getIncomingValueForBlock(loop.getLoopLatch()), swap, 0);
  }

  /// Whether `instruction` is a compare-and-swap with a new address or expected value in each
  /// iteration, as in a hash table. A lock, by contrast, repeats the same attempt.
  bool swapsAfresh(const Instruction &instruction) const {
    const auto *swap = dyn_cast<AtomicCmpXchgInst>(&instruction);
    return swap && runsInEveryIteration(*swap) &&
           (variesByIteration(swap->getPointerOperand()) || expectsLastSeen(*swap));
  }

  /// Whether `instruction` is a branch that leaves the loop when `swap` succeeds.
  bool leavesOnSuccess(const Instruction &instruction, const AtomicCmpXchgInst &swap) const {
    const auto *branch = dyn_cast<BranchInst>(&instruction);
    if (!branch || !branch->isConditional() || !runsInEveryIteration(*branch))
      return false;
    if (isResultOf(branch->getCondition(), swap, 1))
      return !loop.contains(branch->getSuccessor(0));
    const auto *test = dyn_cast<ICmpInst>(branch->getCondition());
    if (!test || !test->isEquality() ||
        loop.contains(branch->getSuccessor(test->getPredicate() == ICmpInst::ICMP_NE)))
      return false;
    return any_of(seq(2), [&](unsigned side) {
      return isResultOf(test->getOperand(side), swap, 0) &&
             stripBitCasts(test->getOperand(1 - side)) == stripBitCasts(swap.getCompareOperand());
    });
  }

  /// Whether `instruction` is a compare-and-swap that fails only if another thread has just
  /// succeeded.
  bool isLockFreeRetry(const Instruction &instruction) const {
    const auto *swap = dyn_cast<AtomicCmpXchgInst>(&instruction);
    return swap && runsInEveryIteration(*swap) && loop.isLoopInvariant(swap->getPointerOperand()) &&
           expectsLastSeen(*swap) &&
           any_of(body, [&](Instruction *each) { return leavesOnSuccess(*each, *swap); }) &&
           all_of(body, [&](Instruction *each) { return each == swap || !writes(*each); });
  }

  /// Whether `instruction` may change memory that is not the thread's own.
  bool writes(const Instruction &instruction) const {
    if (const auto *call = dyn_cast<CallInst>(&instruction); call && call->getCalledFunction()) {
      const Primitive primitive = primitiveOf(call);
      if (!isOpaque(primitive))
        return hasProperty(primitive, Property::NamedBarrier | Property::SpansBlocks);
      if (hasProperty(primitive, Property::ReadsClock) || isAssumeLikeIntrinsic(call))
        return false;
    }
    return instruction.mayWriteToMemory() && !isa<LoadInst, FenceInst>(instruction) &&
           !localOf(instruction);
  }

  /// Whether repeating `instruction` changes nothing, and it cannot run for the first time in a
  /// later iteration.
  bool isIdempotent(const Instruction &instruction) const {
    if (!isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction) ||
        !loop.hasLoopInvariantOperands(&instruction) ||
        !(runsInEveryIteration(instruction) || is_contained(slice, &instruction)))
      return false;
    const auto *update = dyn_cast<AtomicRMWInst>(&instruction);
    return !update || match(update->getValOperand(), m_Zero()) ||
           is_contained({AtomicRMWInst::Xchg, AtomicRMWInst::And, AtomicRMWInst::Or,
                         AtomicRMWInst::Max, AtomicRMWInst::Min, AtomicRMWInst::UMax,
                         AtomicRMWInst::UMin},
                        update->getOperation());
  }

  bool isIdle() const {
    return all_of(body, [&](Instruction *each) { return !writes(*each) || isIdempotent(*each); }) &&
           none_of(make_pointee_range(slice), isOpaqueCall) && !sliceCarriesState();
  }

  /// Whether a value in the slice depends on its own earlier value, as a count of attempts does.
  bool sliceCarriesState() const {
    // A topological sort removes every value unless there is a cycle.
    DenseMap<Instruction *, unsigned> dependents;
    for (Instruction *instruction : slice)
      for (Instruction *input : inputsOf(*instruction))
        ++dependents[input];
    auto removed = to_vector(
        make_filter_range(slice, [&](Instruction *each) { return !dependents.contains(each); }));
    for (size_t next = 0; next < removed.size(); ++next)
      for (Instruction *input : inputsOf(*removed[next]))
        if (--dependents[input] == 0)
          removed.push_back(input);
    return removed.size() < slice.size();
  }

  /// The instructions in the loop that `instruction` takes values from.
  SmallVector<Instruction *> inputsOf(Instruction &instruction) const {
    SmallVector<Instruction *> inputs;
    for (Value *operand : instruction.operands()) {
      if (auto *input = dyn_cast<Instruction>(operand); input && loop.contains(input))
        inputs.push_back(input);
      if (!operand->getType()->isPointerTy() || isa<StoreInst>(instruction) ||
          !instruction.mayReadFromMemory())
        continue;
      if (const auto *variable = dyn_cast<AllocaInst>(getUnderlyingObject(operand)))
        append_range(inputs, writesTo(*variable));
    }
    return inputs;
  }

  /// The instructions in the loop that may write `variable`.
  ArrayRef<Instruction *> writesTo(const AllocaInst &variable) const {
    const auto [known, isNew] = localWrites.try_emplace(&variable);
    if (!isNew)
      return known->second;
    // Unoptimised code also writes a variable through pointers that it has stored in other
    // variables.
    const bool escapes = PointerMayBeCaptured(&variable, /*ReturnCaptures=*/false);
    auto mayBeIt = [&](const Value *pointer) {
      if (!pointer->getType()->isPointerTy())
        return false;
      SmallVector<const Value *> objects;
      getUnderlyingObjects(pointer, objects, nullptr, /*MaxLookup=*/0);
      return any_of(objects, [&](const Value *object) {
        return object == &variable || (escapes && !isa<AllocaInst, Argument, Constant>(object));
      });
    };
    const auto mayWrite = [&](Instruction *instruction) {
      if (auto *store = dyn_cast<StoreInst>(instruction))
        return mayBeIt(store->getPointerOperand());
      auto *call = dyn_cast<CallInst>(instruction);
      return call && !isAssumeLikeIntrinsic(call) && any_of(call->args(), mayBeIt);
    };
    copy_if(body, std::back_inserter(known->second), mayWrite);
    return known->second;
  }

  /// Finds the instructions that the loop's exits depend on, through values, local variables and
  /// control.
  void findSlice() {
    for (Instruction *instruction : body)
      if (instruction->isTerminator() ? loop.isLoopExiting(instruction->getParent())
                                      : (callGraph.effects(*instruction) & kExits) != 0)
        slice.insert(instruction);
    const auto isConditional = [&](const Instruction *instruction) {
      return !runsInEveryIteration(*instruction) ||
             (isa<PHINode>(instruction) && instruction->getParent() != loop.getHeader());
    };
    addInputsToSlice();
    // Control dependence is approximated: an instruction that depends on any branch in the loop is
    // taken to depend on every branch.
    if (slice.empty() || any_of(slice, isConditional)) {
      for (BasicBlock *block : loop.blocks())
        slice.insert(block->getTerminator());
      addInputsToSlice();
    }
  }

  void addInputsToSlice() {
    for (size_t next = 0; next < slice.size(); ++next)
      slice.insert_range(inputsOf(*slice[next]));
  }

  const Loop &loop;
  const DominatorTree &dominators;
  const CallGraphEffects &callGraph;
  SmallVector<Instruction *> body;
  SetVector<Instruction *> slice;
  mutable DenseMap<const AllocaInst *, SmallVector<Instruction *>> localWrites;
  Effects effects = 0;
  bool hasFence = false;
};

} // namespace

Waiting analyseWaiting(const Loop &loop, const DominatorTree &dominators,
                       const CallGraphEffects &callGraph) {
  return WaitAnalysis(loop, dominators, callGraph).run();
}

} // namespace cucc::codegen

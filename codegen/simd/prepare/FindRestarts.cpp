// A block that has begun on fibers can start again in SIMD code if the second run cannot tell that
// there was a first. Its shared and local memory start afresh, so only its other effects matter.
// Plain stores may be repeated, provided that the kernel reads nothing that they write. Whether two
// pointer arguments lead into different allocations is left for the runtime to check.
//
// Programs often let one thread clear a sum or a flag, and count on that coming first. A second
// clearing would undo what other blocks have done since. So a store is not repeated if any part of
// the kernel reads its buffer, or if its place in that buffer is a constant.
//
// Many kernels update memory only at their end, as in `c[i] = sum + beta * c[i]`. So the question
// is answered twice: for the whole kernel, and for the part that a thread can have run when it is
// found waiting at a barrier or a collective.
//
// The answers describe the fibers' code, so this pass must see portable IR before it is optimised
// any further.

#include "codegen/simd/prepare/FindRestarts.h"

#include "codegen/ir/MemoryOperands.h"
#include "codegen/matrix/Operations.h"
#include "codegen/simd/analysis/Arguments.h"
#include "codegen/simd/kernel/Instructions.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {
namespace {

/// What some instructions do to anything outside their block.
class Footprint {
public:
  explicit Footprint(const Region &thread) : thread(thread) {}

  void add(Instruction &instruction) {
    const auto operands = memoryOperandsOf(instruction);
    for (const MemoryOperand &operand : operands)
      addAccess(*operand.pointer, operand.reads, operand.writes,
                instruction.isAtomic() || instruction.isVolatile());
    readsAnything |= isa<FenceInst>(instruction);
    auto *call = dyn_cast<CallInst>(&instruction);
    if (primitiveOf(&instruction) == Primitive::LoadMatrices) {
      addMatrixLoad({call});
    } else if (call && operands.empty() && !isHarmless(*call)) {
      isRepeatable = false;
      readsAnything = true;
    }
  }

  /// When these instructions may be repeated, as a part of the `whole` kernel.
  jit::RestartCondition conditionIn(const Footprint &whole) const {
    if (!isRepeatable || (written && whole.readsAnything) || (written & whole.read))
      return {};
    return {true, written ? whole.read : 0, written};
  }

private:
  static bool isHarmless(const CallInst &call) {
    const Primitive primitive = primitiveOf(&call);
    if (!isOpaque(primitive))
      return !isSpin(primitive);
    const auto *intrinsic = dyn_cast<IntrinsicInst>(&call);
    return call.doesNotReturn() || isPure(call) || isPrefetch(call) ||
           (intrinsic && (intrinsic->isAssumeLikeIntrinsic() || call.doesNotAccessMemory()));
  }

  /// A load of matrices takes its address as two words.
  void addMatrixLoad(const MatrixOperation &load) {
    if (load.bits() & matrix::kFromShared)
      return;
    if (Value *row = nullptr; match(load.operand(0), m_TruncOrSelf(m_PtrToInt(m_Value(row)))))
      addAccess(row, /*reads=*/true, /*writes=*/false, /*communicates=*/false);
    else
      readsAnything = true;
  }

  void addAccess(const Value *pointer, bool reads, bool writes, bool communicates) {
    APInt offset(64, 0);
    const Value *base = pointer->stripAndAccumulateConstantOffsets(
        thread.module().getDataLayout(), offset, /*AllowNonInbounds=*/true);
    SmallVector<const Value *> objects;
    getUnderlyingObjects(pointer, objects, nullptr, /*MaxLookup=*/0);
    for (const Value *object : objects) {
      // An offset from null alone is an address that may lead anywhere.
      const bool isUnused = isa<ConstantPointerNull, UndefValue>(object) && objects.size() > 1;
      if (isUnused || isa<AllocaInst>(object) || isBlockPrivate(object))
        continue;
      const uint64_t buffer = communicates ? 0 : pointerArgument(thread, *object);
      if (writes) {
        isRepeatable &= buffer != 0 && object != base;
        written |= buffer;
      }
      // The runtime checks that written pointers lead into a heap, where no variable lies.
      const auto *parameter = dyn_cast<Argument>(object);
      const bool isOutsideHeaps =
          isa<GlobalVariable>(object) || (parameter && parameter->hasAttribute(kInPlaceAttribute));
      if (reads) {
        readsAnything |= communicates || (!buffer && !isOutsideHeaps);
        read |= buffer;
      }
    }
  }

  const Region &thread;
  uint64_t read = 0, written = 0;
  bool readsAnything = false, isRepeatable = true;
};

} // namespace

void findRestarts(SimdKernel &kernel) {
  const Region &thread = kernel.onlyRegion();
  Footprint whole(thread), beforeWaits(thread);
  for (Instruction &instruction : instructions(thread.function()))
    whole.add(instruction);

  df_iterator_default_set<BasicBlock *> leadToWaits;
  for (BasicBlock &block : thread.function()) {
    bool waitFollows = false;
    // On fibers, a matrix operation may be put off until later in its basic block.
    const bool hasCollective =
        any_of(block, [](const Instruction &each) { return isCollective(primitiveOf(&each)); });
    for (Instruction &instruction : reverse(block)) {
      waitFollows |= hasCollective || hasProperty(primitiveOf(&instruction), Property::Suspends);
      if (waitFollows)
        beforeWaits.add(instruction);
    }
    if (waitFollows)
      for (BasicBlock *previous : predecessors(&block))
        for (BasicBlock *earlier : inverse_depth_first_ext(previous, leadToWaits))
          for (Instruction &instruction : *earlier)
            beforeWaits.add(instruction);
  }
  kernel.restarts = {whole.conditionIn(whole), beforeWaits.conditionIn(whole)};
}

} // namespace cucc::codegen

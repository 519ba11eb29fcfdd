// Widening handles only a subset of LLVM IR, so this pass lowers everything else. Afterwards a
// region has:
//
// - reducible control flow, two-way branches, a single return and no `unreachable` or __cucc_exit;
// - loads and stores in place of small copies, and scalars in place of short vectors;
// - no hints for the optimiser, such as alias scopes, since they hold only within one thread.

#include "codegen/simd/prepare/Canonicalise.h"

#include "codegen/ir/Editing.h"
#include "codegen/ir/Optimise.h"
#include "codegen/ir/Primitives.h"
#include "codegen/portable/MakeReducible.h"

#include <llvm/Analysis/DomTreeUpdater.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// Unrolling a copy into more loads and stores than this would cost more compile time than it
/// saves.
constexpr uint64_t kMaxUnrolledUnits = 16;

void dropHints(Instruction &instruction) {
  if (auto *intrinsic = dyn_cast<IntrinsicInst>(&instruction);
      intrinsic && intrinsic->isAssumeLikeIntrinsic() && intrinsic->use_empty()) {
    intrinsic->eraseFromParent();
    return;
  }
  instruction.dropUnknownNonDebugMetadata(LLVMContext::MD_prof);
}

bool touchesLocalArray(const MemIntrinsic &call) {
  return any_of(call.args(), [](const Value *argument) {
    return isa<AllocaInst>(getUnderlyingObject(argument));
  });
}

/// Expands a small copy or fill into loads and stores, which vectorise well. A larger one that
/// touches a local array becomes a loop, so that place-locals can interleave the array. Any other
/// is left to the C library, which each lane calls in turn.
void expandMemoryIntrinsic(MemIntrinsic &call) {
  const auto *length = dyn_cast<ConstantInt>(call.getLength());
  if (!length)
    return;
  auto *copy = dyn_cast<MemTransferInst>(&call);
  const uint64_t bytes = length->getZExtValue();
  Align alignment = std::min(call.getDestAlign().valueOrOne(), Align(4));
  if (copy)
    alignment = std::min(alignment, copy->getSourceAlign().valueOrOne());
  const uint64_t unit = commonAlignment(alignment, bytes).value(), units = bytes / unit;

  IRBuilder<> builder(&call);
  Type *type = builder.getIntNTy(unit * 8);
  // The first unit keeps the alignment of the whole, so that a misaligned copy still fails.
  auto alignmentAt = [&](Value *index, MaybeAlign whole) {
    return index == builder.getInt64(0) ? whole.valueOrOne() : Align(unit);
  };
  auto read = [&](Value *index) -> Value * {
    if (copy)
      return builder.CreateAlignedLoad(type,
                                       builder.CreateInBoundsGEP(type, copy->getRawSource(), index),
                                       alignmentAt(index, copy->getSourceAlign()));
    return builder.CreateMul(builder.CreateZExt(cast<MemSetInst>(call).getValue(), type),
                             ConstantInt::get(type, APInt::getSplat(unit * 8, APInt(8, 1))));
  };
  auto write = [&](Value *index, Value *value) {
    builder.CreateAlignedStore(value, builder.CreateInBoundsGEP(type, call.getRawDest(), index),
                               alignmentAt(index, call.getDestAlign()));
  };
  if (units <= kMaxUnrolledUnits) {
    const auto values =
        map_to_vector(seq(units), [&](uint64_t i) { return read(builder.getInt64(i)); });
    for (const auto &[index, value] : enumerate(values))
      write(builder.getInt64(index), value);
  } else if (touchesLocalArray(call) && !isa<MemMoveInst>(call)) {
    const auto [body, index] =
        SplitBlockAndInsertSimpleForLoop(builder.getInt64(units), call.getIterator());
    builder.SetInsertPoint(body);
    write(index, read(index));
  } else {
    return;
  }
  call.eraseFromParent();
}

void returnAt(Instruction *instruction) {
  BasicBlock *block = instruction->getParent();
  changeToUnreachable(instruction);
  ReplaceInstWithInst(block->getTerminator(), ReturnInst::Create(block->getContext()));
}

/// A trap ends the kernel, so it does not matter what follows it. Having it rejoin the other side
/// of its branch keeps the code after an assertion from looking divergent.
void rejoinAfterTrap(BasicBlock &trap) {
  DomTreeUpdater unused(DomTreeUpdater::UpdateStrategy::Lazy);
  for (BasicBlock *from : to_vector(predecessors(&trap))) {
    auto *branch = dyn_cast<BranchInst>(from->getTerminator());
    if (!branch || !branch->isConditional())
      continue;
    BasicBlock *other = branch->getSuccessor(branch->getSuccessor(0) == &trap);
    if (isa<UnreachableInst>(other->getTerminator()))
      continue;
    ValueToValueMapTy copies;
    BasicBlock *copy =
        DuplicateInstructionsInSplitBetween(&trap, from, trap.getTerminator(), copies, unused);
    trap.removePredecessor(copy, /*KeepOneInputPHIs=*/true);
    copy->getTerminator()->setSuccessor(0, other);
    for (PHINode &phi : other->phis())
      phi.addIncoming(phi.getIncomingValueForBlock(from), copy);
  }
  returnAt(trap.getTerminator());
}

} // namespace

void canonicalise(SimdKernel &kernel) {
  Module &module = kernel.module();
  while (!callsTo(Primitive::Exit, module).empty())
    returnAt(callsTo(Primitive::Exit, module).front());
  for (const Region &region : kernel.regions()) {
    Function &function = region.function();
    for (Instruction *instruction : to_vector(make_pointer_range(instructions(function)))) {
      if (auto *call = dyn_cast<MemIntrinsic>(instruction))
        expandMemoryIntrinsic(*call);
      else
        dropHints(*instruction);
    }
    for (BasicBlock *block : to_vector(make_pointer_range(function)))
      if (isa<UnreachableInst>(block->getTerminator()))
        rejoinAfterTrap(*block);
    EliminateUnreachableBlocks(function);
    makeReducible(function);
  }
  runLlvmPasses(module, "function(lower-switch,scalarizer)");
  for (const Region &region : kernel.regions())
    for_each(instructionsOf<UnreachableInst>(region.function()), returnAt);
  runLlvmPasses(module, "function(mergereturn)");
}

} // namespace cucc::codegen

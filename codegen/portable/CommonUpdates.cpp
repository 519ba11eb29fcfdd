// When the lanes of a warp all add to one element, they load it together and store it together, so
// on a GPU the addition happens once:
//
//   out[threadIdx.y] += x;
//
// Kokkos does this in any loop over a team's threads whose policy has vector lanes. Like
// WarpExchanges.cpp, this pass is a heuristic: a false alarm costs only speed, and a miss affects
// only a program with a race.

#include "codegen/portable/CommonUpdates.h"

#include "codegen/ir/BuiltinVariables.h"
#include "codegen/ir/Editing.h"
#include "codegen/ir/MemoryOperands.h"
#include "codegen/ir/PortableIr.h"
#include "cucc/abi/objects.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {
namespace {

using Values = SetVector<const Value *>;

bool numbersWarps(const Value *value) {
  uint64_t bits = 0;
  return match(value, m_Shr(m_Value(), m_ConstantInt(bits))) && bits == Log2_32(abi::kWarpSize);
}

/// Returns the values that may differ between neighbouring lanes. A local variable is one of them
/// if what it holds may differ.
Values findVarying(Function &function) {
  Values varying;
  if (!isKernel(function))
    varying.insert_range(make_pointer_range(function.args()));
  for (const Instruction &instruction : instructions(function))
    if (readsThreadIndexX(instruction) || instruction.isAtomic() ||
        (isa<CallInst>(instruction) && !isa<IntrinsicInst>(instruction)))
      varying.insert(&instruction);
  for (size_t next = 0; next < varying.size(); ++next) {
    if (const auto *writer = dyn_cast<Instruction>(varying[next]);
        writer && writer->mayWriteToMemory())
      for (const Value *operand : writer->operands())
        if (const Value *object = getUnderlyingObject(operand); isa<AllocaInst>(object))
          varying.insert(object);
    for (const User *user : varying[next]->users())
      if (!numbersWarps(user))
        varying.insert(user);
  }
  return varying;
}

/// Whether `condition` may single out a lane, as `threadIdx.x == 0` does.
bool picksLane(const Value *condition, const Values &varying) {
  const Value *left = nullptr, *right = nullptr;
  if (match(condition, m_LogicalOp(m_Value(left), m_Value(right))))
    return picksLane(left, varying) || picksLane(right, varying);
  const auto *comparison = dyn_cast<ICmpInst>(condition);
  return varying.contains(condition) && (!comparison || comparison->isEquality());
}

/// Returns the blocks that only some chosen lane may reach.
SmallPtrSet<const BasicBlock *, 16> findGuarded(Function &function, const Values &varying) {
  SmallPtrSet<const BasicBlock *, 16> guarded;
  const DominatorTree dominators(function);
  for (const DomTreeNode *node : drop_begin(depth_first(dominators.getRootNode()))) {
    const BasicBlock *block = node->getBlock(), *parent = node->getIDom()->getBlock();
    const Instruction *branch = parent->getTerminator();
    if (guarded.contains(parent) ||
        (branch->getNumSuccessors() > 1 && is_contained(successors(parent), block) &&
         dominators.dominates(BasicBlockEdge(parent, block), block) &&
         picksLane(branch->getOperand(0), varying)))
      guarded.insert(block);
  }
  return guarded;
}

} // namespace

void markCommonUpdates(Function &function) {
  // Code that never reads threadIdx.x is meant for rows of one thread.
  if (none_of(instructions(function), readsThreadIndexX))
    return;
  const Values varying = findVarying(function);
  const auto guarded = findGuarded(function, varying);
  auto isCandidate = [&](const Instruction *access) {
    return !access->isAtomic() && !access->isVolatile() && !localOf(*access) &&
           !varying.contains(getLoadStorePointerOperand(access)) &&
           !guarded.contains(access->getParent());
  };
  MapVector<Value *, SmallVector<Instruction *, 2>> accessesAt;
  for (Instruction &access : instructions(function))
    if (Value *pointer = getLoadStorePointerOperand(&access); pointer && isCandidate(&access))
      accessesAt[pointer].push_back(&access);
  LLVMContext &context = function.getContext();
  for (const auto &accesses : make_second_range(accessesAt))
    if (any_of(accesses, IsaPred<LoadInst>) && any_of(accesses, IsaPred<StoreInst>))
      for (Instruction *access : accesses)
        if (!access->hasMetadata(kExchangeMetadata))
          access->setMetadata(kExchangeMetadata,
                              MDNode::get(context, MDString::get(context, "common update")));
}

bool isCommonUpdate(const Instruction &instruction) {
  const MDNode *mark = instruction.hasMetadataOtherThanDebugLoc()
                           ? instruction.getMetadata(kExchangeMetadata)
                           : nullptr;
  return mark && mark->getNumOperands() > 0;
}

} // namespace cucc::codegen

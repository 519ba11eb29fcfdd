// A region runs from one barrier to all the next ones, so in
//
//   for (...) { A; barrier; B; barrier; }  C;
//
// both the first region and the one after the second barrier would hold A and C, and every gang
// would decide between them. With barriers at the top of the loop and before C, each piece is in
// one region, and the loop's test is in a region that no thread affects, which runs once.
//
// A load that such a test depends on gets a region of its own too. If each gang made it, a flag
// that another block sets meanwhile would send them different ways, although they are taken to
// agree.

#include "codegen/simd/regions/HoistUniformControl.h"

#include "codegen/ir/Primitives.h"
#include "codegen/simd/analysis/Barriers.h"
#include "codegen/simd/analysis/Caller.h"
#include "codegen/simd/analysis/Form.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

void addDecidingLoads(Value *value, SmallPtrSetImpl<Value *> &seen,
                      SmallVectorImpl<LoadInst *> &loads) {
  auto *instruction = dyn_cast<Instruction>(value);
  if (!instruction || !seen.insert(value).second || isKnownToCaller(value))
    return;
  if (auto *load = dyn_cast<LoadInst>(instruction)) {
    const auto *variable = dyn_cast<GlobalVariable>(getUnderlyingObject(load->getPointerOperand()));
    if (!variable || !variable->isConstant())
      loads.push_back(load);
  }
  for (Value *operand : instruction->operands())
    addDecidingLoads(operand, seen, loads);
}

void addBarrierBefore(Instruction *instruction) {
  const Instruction *previous = instruction->getPrevNode();
  IRBuilder<> builder(instruction);
  if (!isa<ReturnInst>(instruction) && !isBlockBarrier(primitiveOf(instruction)) &&
      !(previous && isBlockBarrier(primitiveOf(previous))))
    callPrimitive(builder, Primitive::SyncBlock);
}

void hoistIn(Function &function) {
  const Flow flow(function);
  const Divergence divergence(flow, Divergence::kWholeBlock);
  const Barriers barriers(divergence);
  if (!barriers.areConvergent())
    return;

  SetVector<BasicBlock *> starts;
  SmallPtrSet<Value *, 16> seen;
  SmallVector<LoadInst *> loads;
  for (BasicBlock *block : flow.order) {
    if (succ_size(block) < 2 || !barriers.isReachedTogether(block) ||
        divergence.branches().contains(block))
      continue;
    const Parting parting = flow.partingAt(block);
    if (none_of(parting.allBlocks(), hasBarrier))
      continue;
    addDecidingLoads(block->getTerminator(), seen, loads);
    starts.insert_range(successors(block));
    for (Loop *loop : parting.loops)
      starts.insert(loop->getHeader());
    if (parting.join)
      starts.insert(parting.join);
  }
  for (BasicBlock *block : starts)
    if (barriers.isReachedTogether(block))
      addBarrierBefore(&*block->getFirstInsertionPt());
  for (LoadInst *load : loads)
    if (barriers.isReachedTogether(load->getParent())) {
      addBarrierBefore(load);
      addBarrierBefore(load->getNextNode());
    }
}

} // namespace

void hoistUniformControl(Module &module) {
  // A thread might wait for one that a new barrier holds back.
  if (hasSpins(module))
    return;
  for (Function *function : threadFunctions(module))
    if (any_of(make_pointer_range(*function), hasBarrier))
      hoistIn(*function);
}

} // namespace cucc::codegen

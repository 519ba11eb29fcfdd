// A region runs from one barrier to all the next ones, so in
//
//   for (...) { A; barrier; B; barrier; }  C;
//
// both the first region and the one after the second barrier would hold A and C, and every gang
// would decide between them. With barriers at the top of the loop and before C, each piece is in
// one region, and the loop's test is in a region that no thread affects, which runs once.

#include "codegen/simd/HoistUniformControl.h"

#include "codegen/portable/Primitives.h"
#include "codegen/simd/Form.h"
#include "codegen/simd/analysis/Barriers.h"

#include <llvm/ADT/SetVector.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

void hoistIn(Function &function) {
  const Flow flow(function);
  const Divergence divergence(flow, Divergence::kWholeBlock);
  const Barriers barriers(divergence);
  if (!barriers.areConvergent())
    return;

  SetVector<BasicBlock *> starts;
  for (BasicBlock *block : flow.order) {
    if (succ_size(block) < 2 || !barriers.isReachedTogether(block) ||
        divergence.branches().contains(block))
      continue;
    const Parting parting = flow.partingAt(block);
    if (none_of(parting.allBlocks(), hasBarrier))
      continue;
    starts.insert_range(successors(block));
    for (Loop *loop : parting.loops)
      starts.insert(loop->getHeader());
    if (parting.join)
      starts.insert(parting.join);
  }
  for (BasicBlock *block : starts) {
    IRBuilder<> builder(block, block->getFirstInsertionPt());
    const Instruction *first = &*builder.GetInsertPoint();
    if (barriers.isReachedTogether(block) && !isa<ReturnInst>(first) &&
        !isBlockBarrier(primitiveOf(first)))
      callPrimitive(builder, Primitive::SyncBlock);
  }
}

} // namespace

void hoistUniformControl(Module &module) {
  // A thread might wait for one that a new barrier holds back.
  if (!callsTo(Primitive::Spin, module).empty())
    return;
  for (Function *function : threadFunctions(module))
    if (any_of(make_pointer_range(*function), hasBarrier))
      hoistIn(*function);
}

} // namespace cucc::codegen

// In a matrix-vector product, each thread reads along a row of its own:
//
//   for (int col = 0; col < cols; ++col) sum += a[row * cols + col] * x[col];
//
// Across threads that load is a gather, but within a thread it is consecutive. Once the loop is
// unrolled, group-fields joins a thread's loads into one vector, and the gang transposes the
// vectors in registers.

#include "codegen/simd/optimise/UnrollRowLoops.h"

#include "codegen/ir/Optimise.h"
#include "codegen/simd/analysis/AccessPlan.h"
#include "codegen/simd/analysis/Inductions.h"
#include "codegen/simd/kernel/Instructions.h"

#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// In a loop of more instructions than this, the gather is a small part of the work.
constexpr unsigned kMaxBody = 40;

/// How many elements `access` advances in each iteration, or 0 if it does not read along a row.
unsigned elementsPerIteration(Instruction &access, const Loop &loop, const Inductions &inductions) {
  auto *load = dyn_cast<LoadInst>(&access);
  if (!load || !load->isSimple() || load->getType()->isAggregateType())
    return 0;
  const int64_t bytes = access.getDataLayout().getTypeStoreSize(load->getType());
  const int64_t step = inductions.likelyStepOf(load->getPointerOperand(), loop).value_or(0);
  // The loop may have been unrolled two or four times already, as in PTX from another compiler.
  return is_contained({bytes, 2 * bytes, 4 * bytes}, step) ? step / bytes : 0;
}

/// Marks loops for LLVM to unroll, and returns whether there were any.
bool markLoops(Region &region, const Target &target) {
  const ControlFlow flow = normalisedFlow(region);
  const Divergence divergence(flow, kTypicalWidth);
  const Inductions inductions(flow);
  bool marked = false;
  for (Loop *loop : flow.loops.getLoopsInPreorder()) {
    BasicBlock &body = *loop->getHeader();
    // A store might overlap the loads, and keep them from being joined.
    if (loop->getNumBlocks() > 1 || body.size() > kMaxBody || divergence.isDivergent(loop) ||
        any_of(body,
               [](Instruction &each) { return each.mayWriteToMemory() && !isPrefetch(each); }))
      continue;
    unsigned elements = 0;
    for (Instruction &access : body)
      if (const unsigned step = elementsPerIteration(access, *loop, inductions);
          step > elements &&
          planAccess(access, divergence.allLanes(), divergence, target).front().goesByLanes())
        elements = step;
    if (!elements)
      continue;
    addStringMetadataToLoop(loop, "llvm.loop.unroll.count", kMaxFields / elements);
    marked = true;
  }
  return marked;
}

} // namespace

void unrollRowLoops(SimdKernel &kernel) {
  if (count_if(kernel.regions(), [&](Region &each) { return markLoops(each, kernel.target()); }))
    runLlvmPasses(kernel.module(),
                  "function(loop-unroll<O1;no-partial;no-peeling;full-unroll-max=0>)");
}

} // namespace cucc::codegen

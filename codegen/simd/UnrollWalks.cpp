//   for (int col = 0; col < cols; ++col) sum += a[row * cols + col] * x[col];
//
// Across threads that is a gather, but within a thread it is consecutive. Unrolled, a thread's
// accesses become a group of fields: one vector for each lane, and a transposition in registers.

#include "codegen/simd/UnrollWalks.h"

#include "codegen/LinearAddress.h"
#include "codegen/Optimise.h"
#include "codegen/simd/Form.h"
#include "codegen/simd/analysis/Divergence.h"

#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {
namespace {

constexpr unsigned kMaxBody = 40;

bool walks(Instruction &access, const Loop &loop, const Divergence &divergence) {
  auto *load = dyn_cast<LoadInst>(&access);
  if (!load || !load->isSimple())
    return false;
  const int64_t bytes = access.getDataLayout().getTypeStoreSize(load->getType());
  const Shape shape = divergence.shapeOf(load->getPointerOperand());
  if (!shape.isVarying() && std::abs(shape.stride) <= 4 * bytes)
    return false;
  const LinearAddress address(load->getPointerOperand(), access.getDataLayout());
  int64_t step = 0;
  for (const auto &[term, scale] : address.terms) {
    auto *phi = dyn_cast<PHINode>(term.getPointer());
    if (loop.isLoopInvariant(term.getPointer()))
      continue;
    if (!phi ||
        !match(phi->getIncomingValueForBlock(loop.getLoopLatch()), m_Add(m_Specific(phi), m_One())))
      return false;
    step += scale;
  }
  return step == bytes && loop.isLoopInvariant(address.base);
}

bool markIn(Function &region) {
  const Flow flow(region);
  const Divergence divergence(flow, kTypicalWidth);
  bool marked = false;
  for (Loop *loop : flow.loops.getLoopsInPreorder()) {
    BasicBlock &body = *loop->getHeader();
    // A store might overlap the loads, and keep them from being joined.
    if (loop->getNumBlocks() > 1 || body.size() > kMaxBody || divergence.isDivergent(loop) ||
        any_of(body,
               [](Instruction &each) { return each.mayWriteToMemory() && !isPrefetch(each); }) ||
        none_of(body, [&](Instruction &each) { return walks(each, *loop, divergence); }))
      continue;
    addStringMetadataToLoop(loop, "llvm.loop.unroll.count", kMaxFields);
    marked = true;
  }
  return marked;
}

} // namespace

void unrollWalks(Module &module) {
  if (count_if(threadFunctions(module), [](Function *region) { return markIn(*region); }))
    runLlvmPasses(module, "function(loop-unroll<O1;no-partial;no-peeling;full-unroll-max=0>)");
}

} // namespace cucc::codegen

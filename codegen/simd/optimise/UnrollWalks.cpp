//   for (int col = 0; col < cols; ++col) sum += a[row * cols + col] * x[col];
//
// Across threads that is a gather, but within a thread it is consecutive. Unrolled, a thread's
// accesses become a group of fields: one vector for each lane, and a transposition in registers.

#include "codegen/simd/optimise/UnrollWalks.h"

#include "codegen/ir/LinearAddress.h"
#include "codegen/ir/Optimise.h"
#include "codegen/simd/analysis/Divergence.h"
#include "codegen/simd/kernel/Instructions.h"
#include "codegen/simd/kernel/NormaliseLoops.h"

#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {
namespace {

constexpr unsigned kMaxBody = 40;

/// The elements by which `access` moves on each trip, or 0 if it does not walk.
unsigned paceOf(Instruction &access, const Loop &loop, const Divergence &divergence) {
  auto *load = dyn_cast<LoadInst>(&access);
  if (!load || !load->isSimple())
    return 0;
  const int64_t bytes = access.getDataLayout().getTypeStoreSize(load->getType());
  const Shape shape = divergence.shapeOf(load->getPointerOperand());
  if (!shape.isVarying() && std::abs(shape.stride) <= 4 * bytes)
    return 0;
  const LinearAddress address(load->getPointerOperand(), access.getDataLayout());
  int64_t step = 0;
  for (const auto &[term, scale] : address.terms) {
    auto *phi = dyn_cast<PHINode>(term.getPointer());
    if (loop.isLoopInvariant(term.getPointer()))
      continue;
    const APInt *increment = nullptr;
    if (!phi || phi->getParent() != loop.getHeader() ||
        !match(phi->getIncomingValueForBlock(loop.getLoopLatch()),
               m_Add(m_Specific(phi), m_APInt(increment))) ||
        !increment->isIntN(8))
      return 0;
    step += scale * increment->getSExtValue();
  }
  // A compiler that wrote the code may have unrolled it a little.
  const bool walks = is_contained({bytes, 2 * bytes, 4 * bytes}, step);
  return walks && loop.isLoopInvariant(address.base) ? step / bytes : 0;
}

bool markIn(Region &region) {
  normaliseLoops(region);
  const ControlFlow flow(region);
  const Divergence divergence(flow, kTypicalWidth);
  bool marked = false;
  for (Loop *loop : flow.loops.getLoopsInPreorder()) {
    BasicBlock &body = *loop->getHeader();
    // A store might overlap the loads, and keep them from being joined.
    if (loop->getNumBlocks() > 1 || body.size() > kMaxBody || divergence.isDivergent(loop) ||
        any_of(body,
               [](Instruction &each) { return each.mayWriteToMemory() && !isPrefetch(each); }))
      continue;
    unsigned pace = 0;
    for (Instruction &access : body)
      pace = std::max(pace, paceOf(access, *loop, divergence));
    if (!pace)
      continue;
    addStringMetadataToLoop(loop, "llvm.loop.unroll.count", kMaxFields / pace);
    marked = true;
  }
  return marked;
}

} // namespace

void unrollWalks(SimdKernel &kernel) {
  if (count_if(kernel.regions(), markIn))
    runLlvmPasses(kernel.module(),
                  "function(loop-unroll<O1;no-partial;no-peeling;full-unroll-max=0>)");
}

} // namespace cucc::codegen

// A barrier is divergent if it lies on the paths from a divergent branch before they join. A thread
// that can reach no further barrier counts as having exited, so `if (i >= n) return;` does not make
// the barriers after it divergent.

#include "codegen/simd/analysis/Barriers.h"

#include "codegen/simd/kernel/Instructions.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/IR/CFG.h>

using namespace llvm;

namespace cucc::codegen {

Barriers::Barriers(const Divergence &divergence) : flow(divergence.flow) {
  df_iterator_default_set<BasicBlock *> beforeBarrier;
  for (BasicBlock *block : make_filter_range(flow.order, hasBarrier))
    together.insert_range(inverse_depth_first_ext(block, beforeBarrier));
  auto leadsToBarrier = [&](BasicBlock *block) { return beforeBarrier.contains(block); };

  for (BasicBlock *branch : make_first_range(divergence.branches())) {
    const auto onward = count_if(successors(branch), leadsToBarrier);
    earlyExits |= onward == 1;
    if (onward < 2)
      continue;
    for (BasicBlock *block : flow.pathsFrom(branch, leadsToBarrier).allBlocks()) {
      together.erase(block);
      convergent &= !hasBarrier(block);
      // Only some threads reach this block, so even a uniform branch here would make only some of
      // the threads exit.
      earlyExits |= !all_of(successors(block), leadsToBarrier);
    }
  }
  // Code after the last barrier is still reached together, up to the first divergent branch.
  auto sendsAllOrNone = [&](BasicBlock *from) {
    return together.contains(from) && !divergence.branches().contains(from);
  };
  for (BasicBlock *block : flow.order)
    if (!leadsToBarrier(block) && all_of(predecessors(block), sendsAllOrNone))
      together.insert(block);
}

void Barriers::print(raw_ostream &stream) const {
  stream << (convergent ? "convergent" : "divergent")
         << (earlyExits ? ", some exit early\n" : "\n");
  for (const BasicBlock *block : flow.order)
    stream << block->getName() << (isReachedTogether(block) ? ": together\n" : ": apart\n");
}

} // namespace cucc::codegen

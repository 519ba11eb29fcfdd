#include "codegen/simd/analysis/Flow.h"

#include "codegen/ir/Assert.h"
#include "codegen/ir/BlockOrder.h"

#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

#include <set>

using namespace llvm;

namespace cucc::codegen {

SmallVector<BasicBlock *> Parting::allBlocks() const {
  SmallVector<BasicBlock *> all = blocks;
  for (Loop *loop : loops)
    append_range(all, loop->blocks());
  return all;
}

Flow::Flow(Function &function) : function(function), dominators(function), loops(dominators) {
  for (Loop *loop : to_vector(loops))
    simplifyLoop(loop, &dominators, &loops, nullptr, nullptr, nullptr, false);
  for (Loop *loop : loops)
    formLCSSARecursively(*loop, dominators, &loops, nullptr);
  order = programOrder(function, loops);
  for (const auto &[position, block] : enumerate(order))
    positions[block] = position;
  for (BasicBlock *from : order) {
    CUCC_ASSERT(succ_size(from) <= 2, "a thread function has only two-way branches");
    for (BasicBlock *to : successors(from))
      CUCC_ASSERT(positions.at(to) > positions.at(from) || dominators.dominates(to, from),
                  "a thread function is reducible");
  }
}

BasicBlock *Flow::parent(const BasicBlock *block) const {
  BasicBlock *result = dominators.getNode(block)->getIDom()->getBlock();
  for (Loop *loop = loops.getLoopFor(result); loop && !loop->contains(block);
       loop = loop->getParentLoop())
    result = loop->getHeader();
  return result;
}

// Follows every path forward, always advancing the earliest, until only one is left. Unlike the
// post-dominator, that finds a join only within the same trip of a loop.
Parting Flow::partingAt(BasicBlock *branch, function_ref<bool(BasicBlock *)> relevant) const {
  Parting parting;
  std::set<unsigned> frontier;
  auto reach = [&](BasicBlock *block) {
    if (!relevant || relevant(block))
      frontier.insert(positions.at(block));
  };
  auto advance = [&](BasicBlock *from) {
    for (BasicBlock *to : successors(from)) {
      if (positions.at(to) > positions.at(from)) {
        reach(to);
      } else if (Loop *loop = loops.getLoopFor(to); loop->contains(branch)) {
        parting.loops.push_back(loop);
        SmallVector<BasicBlock *> exits;
        loop->getExitBlocks(exits);
        for_each(exits, reach);
      }
    }
  };
  advance(branch);
  while (frontier.size() > 1) {
    parting.blocks.push_back(order[frontier.extract(frontier.begin()).value()]);
    advance(parting.blocks.back());
  }
  if (!frontier.empty())
    parting.join = order[*frontier.begin()];
  return parting;
}

Parting Flow::partingOfLiveLanes(BasicBlock *branch) const {
  return partingAt(branch,
                   [](BasicBlock *next) { return !isa<ReturnInst>(next->getFirstNonPHIIt()); });
}

} // namespace cucc::codegen

#include "codegen/simd/analysis/ControlFlow.h"

#include "codegen/ir/Assert.h"
#include "codegen/ir/BlockOrder.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/ProfDataUtils.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

#include <set>

using namespace llvm;

namespace cucc::codegen {

Value *conditionOf(const BasicBlock *block) {
  const auto *branch = dyn_cast<BranchInst>(block->getTerminator());
  return branch && branch->isConditional() ? branch->getCondition() : nullptr;
}

SmallVector<BasicBlock *> BranchPaths::allBlocks() const {
  SmallVector<BasicBlock *> all = blocks;
  for (Loop *loop : loops)
    append_range(all, loop->blocks());
  return all;
}

/// A branch weight that is this many times smaller than the other is taken to come from
/// __builtin_expect.
constexpr uint64_t kUnlikelyOdds = 1000;

static bool followsUnlikelyEdge(const BasicBlock *block) {
  const BasicBlock *from = block->getSinglePredecessor();
  uint64_t weights[2];
  if (!from || !conditionOf(from) ||
      !extractBranchWeights(*from->getTerminator(), weights[true], weights[false]))
    return false;
  const bool holds = from->getTerminator()->getSuccessor(0) == block;
  return weights[holds] * kUnlikelyOdds < weights[!holds];
}

ControlFlow::ControlFlow(const Region &region)
    : region(region), function(region.function()), dominators(function), loops(dominators) {
  for (const Loop *loop : loops)
    CUCC_ASSERT(loop->isLoopSimplifyForm() && loop->isRecursivelyLCSSAForm(dominators, loops),
                "a region's loops are normalised");
  order = programOrder(function, loops);
  for (const auto &[position, block] : enumerate(order))
    positions[block] = position;
  for (BasicBlock *from : order) {
    CUCC_ASSERT(succ_size(from) <= 2, "a region has only two-way branches");
    for (BasicBlock *to : successors(from))
      CUCC_ASSERT(positions.at(to) > positions.at(from) || dominators.dominates(to, from),
                  "a region is reducible");
  }
  // The exit of a loop is taken in the end, however seldom in one iteration.
  for (BasicBlock *block : drop_begin(order))
    if (isUnlikely(parent(block)) ||
        (followsUnlikelyEdge(block) &&
         loops.getLoopFor(block->getSinglePredecessor()) == loops.getLoopFor(block)))
      unlikely.insert(block);
}

bool ControlFlow::hasLikely(ArrayRef<Loop *> some) const {
  return any_of(some, [&](const Loop *loop) { return !isUnlikely(loop->getHeader()); });
}

BasicBlock *ControlFlow::parent(const BasicBlock *block) const {
  BasicBlock *result = dominators.getNode(block)->getIDom()->getBlock();
  for (Loop *loop = loops.getLoopFor(result); loop && !loop->contains(block);
       loop = loop->getParentLoop())
    result = loop->getHeader();
  return result;
}

// Follows all paths forward, always advancing the path that is earliest in program order, until
// only one is left. Unlike the post-dominator, the join found in this way is in the same iteration
// of any loop as the branch.
BranchPaths ControlFlow::pathsFrom(BasicBlock *branch,
                                   function_ref<bool(BasicBlock *)> relevant) const {
  BranchPaths paths;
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
        paths.loops.push_back(loop);
        SmallVector<BasicBlock *> exits;
        loop->getExitBlocks(exits);
        for_each(exits, reach);
      }
    }
  };
  advance(branch);
  while (frontier.size() > 1) {
    paths.blocks.push_back(order[frontier.extract(frontier.begin()).value()]);
    advance(paths.blocks.back());
  }
  if (!frontier.empty())
    paths.join = order[*frontier.begin()];
  return paths;
}

BranchPaths ControlFlow::pathsOfLiveLanes(BasicBlock *branch) const {
  return pathsFrom(branch,
                   [](BasicBlock *next) { return !isa<ReturnInst>(next->getFirstNonPHIIt()); });
}

void ControlFlow::print(raw_ostream &stream) const {
  auto names = [](ArrayRef<BasicBlock *> blocks) {
    return join(map_range(blocks, std::mem_fn(&Value::getName)), ", ");
  };
  for (BasicBlock *block : order) {
    stream << block->getName() << ":";
    if (!block->isEntryBlock())
      stream << " parent " << parent(block)->getName() << ";";
    if (succ_size(block) > 1) {
      const BranchPaths paths = pathsFrom(block);
      stream << " apart in {" << names(paths.allBlocks()) << "};";
      if (paths.join)
        stream << " join " << paths.join->getName() << ";";
    }
    stream << "\n";
  }
}

ControlFlow normalisedFlow(Region &region) {
  DominatorTree dominators(region.function());
  const LoopInfo loops = simplifiedLoops(dominators);
  for (Loop *loop : loops)
    formLCSSARecursively(*loop, dominators, &loops, nullptr);
  return ControlFlow(region);
}

} // namespace cucc::codegen

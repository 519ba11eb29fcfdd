// A gang runs a collective with the lanes that are there. On a GPU, a lane waits for all those in
// its mask, at whatever call of the same kind and mask they arrive:
//
//   if (lane < 16) a = __shfl_sync(~0u, x, 20); else b = __shfl_sync(~0u, y, 0);
//
// The two agree unless a divergent branch separates lanes that a collective names, and those that
// went the other way can reach such a call too. A gang also does not wait for lanes that stopped
// in a wait loop or at a barrier of their own.

#include "codegen/simd/CheckLockStep.h"

#include "codegen/portable/Primitives.h"
#include "codegen/simd/Form.h"
#include "codegen/simd/analysis/Divergence.h"
#include "codegen/simd/analysis/RankValues.h"

#include <llvm/ADT/SetVector.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

using Calls = SmallSetVector<CallInst *, 8>;

/// The collectives that a lane may come to from `start`, before any barrier unless `pastBarriers`.
Calls collectivesFrom(BasicBlock::iterator start, bool pastBarriers) {
  Calls found;
  SmallVector<BasicBlock::iterator> pending{start};
  SmallPtrSet<BasicBlock *, 16> seen;
  while (!pending.empty()) {
    for (auto at = pending.pop_back_val(); pastBarriers || !isBlockBarrier(primitiveOf(&*at));
         ++at) {
      if (isCollective(primitiveOf(&*at)))
        found.insert(cast<CallInst>(at));
      if (!at->isTerminator())
        continue;
      for (BasicBlock *next : successors(&*at))
        if (seen.insert(next).second)
          pending.push_back(next->begin());
      break;
    }
  }
  return found;
}

class BranchCheck {
public:
  BranchCheck(BranchInst &branch, const Parting &parting, RankValues &rankValues)
      : branch(branch), apart(from_range, parting.allBlocks()), rankValues(rankValues) {}

  Error run() {
    if (pairsAcrossArms())
      return createStringError("warp collectives may pair lanes across a divergent branch");
    if (leavesLanesBehind())
      return createStringError("some lanes of a warp may wait while others reach a collective");
    return Error::success();
  }

private:
  Calls inArm(unsigned arm, bool pastBarriers) const {
    return collectivesFrom(branch.getSuccessor(arm)->begin(), pastBarriers);
  }

  /// Whether the lanes that `call` names are known to take the branch the same way.
  bool namesOneSide(const CallInst &call) const {
    const std::vector<APInt> &masks = rankValues.of(call.getArgOperand(0));
    const std::vector<APInt> &sides = rankValues.of(branch.getCondition());
    if (masks.empty() || sides.empty())
      return false;
    return all_of(seq(sides.size()), [&](size_t rank) {
      const size_t first = alignDown(rank, abi::kWarpSize);
      return !masks[rank][rank - first] ||
             all_of(seq(first, std::min(first + abi::kWarpSize, sides.size())), [&](size_t other) {
               return !masks[rank][other - first] || sides[other] == sides[rank];
             });
    });
  }

  bool mayPair(const CallInst &a, const CallInst &b) const {
    const Value *mask = a.getArgOperand(0), *otherMask = b.getArgOperand(0);
    if (primitiveOf(&a) != primitiveOf(&b) || !apart.contains(a.getParent()))
      return false;
    if (isa<Constant>(mask) && isa<Constant>(otherMask))
      return mask == otherMask && !namesOneSide(a);
    // A mask made after the branch names lanes that are there. Groups with masks of their own
    // commonly make different numbers of calls, so only two separate calls are in doubt.
    const auto *made = dyn_cast<Instruction>(mask);
    return mask == otherMask && &a != &b && !(made && apart.contains(made->getParent())) &&
           apart.contains(b.getParent()) && !namesOneSide(a);
  }

  bool pairsAcrossArms() const {
    if (none_of(apart, [](BasicBlock *block) {
          return any_of(*block, [](Instruction &each) { return isCollective(primitiveOf(&each)); });
        }))
      return false;
    const Calls first = inArm(0, false), second = inArm(1, false);
    return any_of(first, [&](CallInst *a) {
      return any_of(second, [&](CallInst *b) { return mayPair(*a, *b) || mayPair(*b, *a); });
    });
  }

  bool leavesLanesBehind() const {
    for (BasicBlock *block : apart)
      for (Instruction &instruction : *block) {
        const Primitive primitive = primitiveOf(&instruction);
        if (primitive != Primitive::Spin && !isBlockBarrier(primitive))
          continue;
        const Calls first = inArm(0, true), second = inArm(1, true);
        if (any_of(collectivesFrom(std::next(instruction.getIterator()), false),
                   [&](CallInst *call) { return first.contains(call) && second.contains(call); }))
          return true;
      }
    return false;
  }

  BranchInst &branch;
  SmallPtrSet<BasicBlock *, 16> apart;
  RankValues &rankValues;
};

} // namespace

Error checkLockStep(Module &module) {
  for (Function *function : threadFunctions(module)) {
    if (!needsWholeWarps(*function))
      continue;
    const Flow flow(*function);
    const Divergence warp(flow, abi::kWarpSize);
    RankValues rankValues(*function);
    for (BasicBlock *block : make_first_range(warp.branches())) {
      const Parting parting = flow.partingAt(
          block, [](BasicBlock *next) { return !isa<ReturnInst>(next->getFirstNonPHIIt()); });
      if (Error error =
              BranchCheck(*cast<BranchInst>(block->getTerminator()), parting, rankValues).run())
        return error;
    }
  }
  return Error::success();
}

} // namespace cucc::codegen

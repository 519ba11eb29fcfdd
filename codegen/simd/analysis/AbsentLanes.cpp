// A gang runs a collective with the lanes that are there. On a GPU, a lane waits for all those in
// its mask, at whatever call of the same kind and mask they arrive:
//
//   if (lane < 16) a = __shfl_sync(~0u, x, 20); else b = __shfl_sync(~0u, y, 0);
//
// The two agree unless a divergent branch separates lanes that a collective names, and those that
// went the other way can reach such a call too. A kernel that seems meant to do that stays on
// fibers. Where it merely cannot be ruled out, the lanes are paired at run time.
//
// Nor does a gang wait for lanes that have stopped in a wait loop or at a barrier of their own. A
// collective that may come after a wait loop therefore gets one of its own.
//
// If lanes that a collective names have gone to wait at a barrier instead, a GPU hangs. That is
// tested for, and reported.

#include "codegen/simd/analysis/AbsentLanes.h"

#include "codegen/ir/Primitives.h"

#include "codegen/simd/analysis/RankValues.h"
#include "codegen/simd/kernel/Instructions.h"

#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {
namespace {

using Calls = AbsentLanes::Calls;

/// How far to follow a lane.
enum class Until : uint8_t { WarpGathers, Barrier, Exit };

/// The collectives that a lane may come to from `start`.
Calls collectivesFrom(BasicBlock::iterator start, Until until) {
  Calls found;
  SmallVector<BasicBlock::iterator> pending{start};
  SmallPtrSet<BasicBlock *, 16> seen;
  while (!pending.empty()) {
    for (auto at = pending.pop_back_val();; ++at) {
      if (isCollective(primitiveOf(&*at)))
        found.insert(cast<CallInst>(at));
      if (until == Until::WarpGathers
              ? gathersWarp(*at)
              : until == Until::Barrier && isBlockBarrier(primitiveOf(&*at)))
        break;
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

/// If one lane's group is the whole warp, then so is every lane's.
bool asksIfGroupIsWarp(const BranchInst &branch) {
  Value *lanes = nullptr;
  CmpPredicate predicate;
  return match(branch.getCondition(), m_ICmp(predicate, m_Value(lanes), m_AllOnes())) &&
         ICmpInst::isEquality(predicate) && any_of(lanes->uses(), [](const Use &use) {
           return isCollective(primitiveOf(use.getUser())) && use.getOperandNo() == 0;
         });
}

/// Whether a lane at `start` is sure to come to a barrier before it meets other lanes or exits.
bool leadsToBarrier(BasicBlock *start) {
  SetVector<BasicBlock *> reached;
  reached.insert(start);
  for (size_t next = 0; next < reached.size(); ++next) {
    const auto stop = find_if(*reached[next], [](Instruction &each) {
      const Primitive primitive = primitiveOf(&each);
      return isBlockBarrier(primitive) || isCollective(primitive) || isSpin(primitive) ||
             primitive == Primitive::Exit || each.isTerminator();
    });
    if (isBlockBarrier(primitiveOf(&*stop)))
      continue;
    if (!isa<BranchInst>(stop))
      return false;
    reached.insert_range(successors(reached[next]));
  }
  return true;
}

class BranchCheck {
public:
  BranchCheck(BranchInst &branch, const Divergence &warp, RankValues &rankValues)
      : branch(branch), warp(warp),
        apart(from_range, warp.flow.pathsOfLiveLanes(branch.getParent()).allBlocks()),
        rankValues(rankValues) {}

  Error run(AbsentLanes &found) const {
    if (Error error = findPairsAcrossArms(found.elsewhere))
      return error;
    if (!collectivesAfter(isBlockBarrier).empty())
      return createStringError(
          "a warp collective follows a barrier that only some lanes may reach");
    found.late.insert_range(collectivesAfter(isSpin));
    return Error::success();
  }

  std::optional<AbsentLanes::Deadlock> deadlock() const {
    for (const unsigned arm : {0, 1}) {
      Calls calls =
          leadsToBarrier(branch.getSuccessor(arm)) ? inArm(1 - arm, Until::Barrier) : Calls();
      calls.remove_if([&](CallInst *call) { return namesOneSide(*call); });
      if (!calls.empty())
        return AbsentLanes::Deadlock{&branch, arm, calls};
    }
    return std::nullopt;
  }

private:
  Calls inArm(unsigned arm, Until until) const {
    return collectivesFrom(branch.getSuccessor(arm)->begin(), until);
  }

  /// Whether the lanes that `call` names are known to take the branch the same way.
  bool namesOneSide(const CallInst &call) const {
    const Value *mask = call.getArgOperand(0), *condition = branch.getCondition();
    if (isVoteOn(mask, condition) || namesOnlyLanesAfterBranch(mask))
      return true;
    const std::vector<APInt> &masks = rankValues.of(mask);
    const std::vector<APInt> &sides = rankValues.of(condition);
    const Shape shape = warp.shapeOf(condition);
    const unsigned run = shape.isConstantOver(2) ? shape.run : 1;
    auto goTogether = [&](size_t a, size_t b) {
      return sides.empty() ? a / run == b / run : sides[a] == sides[b];
    };
    return !masks.empty() && all_of(seq(masks.size()), [&](size_t rank) {
      const size_t first = alignDown(rank, abi::kWarpSize);
      return !masks[rank][rank - first] ||
             all_of(seq(first, std::min(first + abi::kWarpSize, masks.size())), [&](size_t other) {
               return !masks[rank][other - first] || goTogether(other, rank);
             });
    });
  }

  /// Whether `mask` is a ballot of the lanes for which `condition` holds, or of those for which
  /// not.
  static bool isVoteOn(const Value *mask, const Value *condition) {
    return primitiveOf(mask) == Primitive::Ballot &&
           match(cast<CallInst>(mask)->getArgOperand(1),
                 m_ZExt(m_CombineOr(m_Specific(condition), m_Not(m_Specific(condition)))));
  }

  /// Whether `mask` is drawn from the lanes that were together somewhere between the branch and it.
  bool namesOnlyLanesAfterBranch(const Value *mask) const {
    const auto *made = dyn_cast<Instruction>(mask);
    if (!made || !apart.contains(made->getParent()) ||
        warp.flow.dominators.dominates(made, &branch))
      return false;
    const Primitive primitive = primitiveOf(made);
    auto isSuch = [&](const Value *operand) { return namesOnlyLanesAfterBranch(operand); };
    if (primitive == Primitive::Ballot || primitive == Primitive::Match)
      return isSuch(made->getOperand(0));
    return primitive == Primitive::ActiveMask ||
           (made->getOpcode() == Instruction::And && any_of(made->operands(), isSuch));
  }

  /// Adds the collectives in one arm whose lanes may be at one that the other arm reaches.
  Error findPairsAcrossArms(Calls &found) const {
    if (none_of(apart, [](BasicBlock *block) {
          return any_of(*block, [](Instruction &each) { return isCollective(primitiveOf(&each)); });
        }))
      return Error::success();
    const Calls arms[] = {inArm(0, Until::Barrier), inArm(1, Until::Barrier)};
    for (const unsigned arm : {0, 1})
      for (CallInst *call : arms[arm]) {
        if (!apart.contains(call->getParent()) || namesOneSide(*call))
          continue;
        for (CallInst *other : arms[1 - arm]) {
          const Value *mask = call->getArgOperand(0), *otherMask = other->getArgOperand(0);
          const bool areConstant = isa<Constant>(mask) && isa<Constant>(otherMask);
          if (primitiveOf(call) != primitiveOf(other) || (areConstant && mask != otherMask))
            continue;
          if (areConstant)
            return createStringError("warp collectives may pair lanes across a divergent branch");
          found.insert(call);
          found.insert(other);
        }
      }
    return Error::success();
  }

  /// Those that both arms reach, one of them by way of a place where its lanes stop.
  Calls collectivesAfter(function_ref<bool(Primitive)> stops) const {
    Calls found;
    for (BasicBlock *block : apart)
      for (Instruction &instruction : *block)
        if (stops(primitiveOf(&instruction)))
          found.insert_range(
              collectivesFrom(std::next(instruction.getIterator()), Until::WarpGathers));
    if (found.empty())
      return found;
    const Calls first = inArm(0, Until::Exit), second = inArm(1, Until::Exit);
    found.remove_if(
        [&](CallInst *call) { return !first.contains(call) || !second.contains(call); });
    return found;
  }

  BranchInst &branch;
  const Divergence &warp;
  SmallSetVector<BasicBlock *, 16> apart;
  RankValues &rankValues;
};

/// Lanes that have met at different calls, or at different times, stay apart up to the next
/// barrier.
Calls allThatFollow(const AbsentLanes &found) {
  Calls all;
  for (CallInst *call : concat<CallInst *const>(found.elsewhere, found.late))
    if (!all.contains(call))
      all.insert_range(collectivesFrom(call->getIterator(), Until::Barrier));
  return all;
}

} // namespace

Expected<AbsentLanes> AbsentLanes::find(const Divergence &warp) {
  AbsentLanes found;
  RankValues rankValues(warp.flow.region);
  for (BasicBlock *block : make_first_range(warp.branches())) {
    auto &branch = *cast<BranchInst>(block->getTerminator());
    if (asksIfGroupIsWarp(branch))
      continue;
    const BranchCheck check(branch, warp, rankValues);
    if (Error error = check.run(found))
      return error;
    if (std::optional<Deadlock> deadlock = check.deadlock())
      found.deadlocks.push_back(*deadlock);
  }
  if (!found.elsewhere.empty()) {
    found.elsewhere = allThatFollow(found);
    found.late.clear();
  }
  return found;
}

void AbsentLanes::print(raw_ostream &stream) const {
  auto list = [&](const Twine &where, const Calls &calls) {
    for (const CallInst *call : calls)
      stream << where << ":" << *call << "\n";
  };
  list("late", late);
  list("elsewhere", elsewhere);
  for (const auto &[branch, arm, collectives] : deadlocks)
    list("at a barrier after " + branch->getSuccessor(arm)->getName(), collectives);
}

} // namespace cucc::codegen

// A gang runs a collective with only its active lanes. On a GPU, a lane waits for all the lanes in
// its mask, and they may arrive at any call of the same kind and mask:
//
//   if (lane < 16) a = __shfl_sync(~0u, x, 20); else b = __shfl_sync(~0u, y, 0);
//
// The gang and the GPU agree unless a divergent branch separates lanes that a collective's mask
// names. So for each divergent branch, this analysis asks what the lanes in the other arm may do:
//
// - Reach a collective whose kind and mask may match. The lanes are *elsewhere*.
// - Stop in a wait loop, which their gang would not wait for. The lanes are *late*.
// - Go to a barrier. If a collective names them, a GPU hangs: a *deadlock*.

#include "codegen/simd/analysis/AbsentLanes.h"

#include "codegen/ir/Editing.h"
#include "codegen/ir/Primitives.h"
#include "codegen/simd/kernel/Instructions.h"

#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {
namespace {

using Calls = AbsentLanes::Calls;

bool never(const Instruction &) { return false; }

/// Returns the collectives that a lane may reach from `start`. Each path ends at the first
/// instruction for which `isLast` holds.
Calls collectivesFrom(Instruction &start, bool (*isLast)(const Instruction &)) {
  Calls found;
  walkForward(start, [&](Instruction &each) {
    if (isCollective(primitiveOf(&each)))
      found.insert(cast<CallInst>(&each));
    return !isLast(each);
  });
  return found;
}

/// Whether `branch` tests if a collective's mask names the whole warp. All lanes agree on that: if
/// one lane's group is the whole warp, then so is every lane's.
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
  const auto meetsOrExits = [](const Instruction &each) {
    return hasProperty(primitiveOf(&each), Property::Collective | Property::Spins) ||
           isa<ReturnInst>(each);
  };
  return !reaches(&start->front(), meetsOrExits, reconvergesBlock);
}

class BranchCheck {
public:
  BranchCheck(BranchInst &branch, const Divergence &warp)
      : branch(branch), warp(warp),
        apart(from_range, warp.flow.pathsOfLiveLanes(branch.getParent()).allBlocks()) {}

  Error run(AbsentLanes &found) const {
    findPairsAcrossArms(found.elsewhere);
    if (!collectivesAfter(isBlockBarrier).empty())
      return createStringError(
          "a warp collective follows a barrier that only some lanes may reach");
    found.late.insert_range(collectivesAfter(isSpin));
    return Error::success();
  }

  std::optional<AbsentLanes::Deadlock> deadlock() const {
    for (const unsigned arm : {0, 1}) {
      Calls calls =
          leadsToBarrier(branch.getSuccessor(arm)) ? inArm(1 - arm, reconvergesBlock) : Calls();
      calls.remove_if([&](CallInst *call) { return namesOneSide(*call); });
      if (!calls.empty())
        return AbsentLanes::Deadlock{&branch, arm, calls};
    }
    return std::nullopt;
  }

private:
  Calls inArm(unsigned arm, bool (*isLast)(const Instruction &)) const {
    return collectivesFrom(branch.getSuccessor(arm)->front(), isLast);
  }

  /// Whether the lanes that `call` names are known to take the branch the same way.
  bool namesOneSide(const CallInst &call) const {
    const Value *mask = call.getArgOperand(0), *condition = branch.getCondition();
    if (isVoteOn(mask, condition) || namesOnlyLanesAfterBranch(mask))
      return true;
    const std::vector<APInt> &masks = warp.rankValues.of(mask);
    const std::vector<APInt> &sides = warp.rankValues.of(condition);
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

  /// Whether `mask` is a ballot on `condition` or on its negation.
  static bool isVoteOn(const Value *mask, const Value *condition) {
    return primitiveOf(mask) == Primitive::Ballot &&
           match(cast<CallInst>(mask)->getArgOperand(1),
                 m_ZExt(m_CombineOr(m_Specific(condition), m_Not(m_Specific(condition)))));
  }

  /// Whether `mask` is a subset of an active mask that was read after the branch and before the
  /// join.
  bool namesOnlyLanesAfterBranch(const Value *mask) const {
    const auto *made = dyn_cast<Instruction>(mask);
    if (!made || !apart.contains(made->getParent()) ||
        warp.flow.dominators.dominates(made, &branch))
      return false;
    const Primitive primitive = primitiveOf(made);
    auto namesOnlyThose = [&](const Value *operand) { return namesOnlyLanesAfterBranch(operand); };
    if (primitive == Primitive::Ballot || primitive == Primitive::Match)
      return namesOnlyThose(made->getOperand(0));
    return primitive == Primitive::ActiveMask ||
           (made->getOpcode() == Instruction::And && any_of(made->operands(), namesOnlyThose));
  }

  /// Adds to `found` the collectives in one arm that may pair with a collective that the other arm
  /// reaches.
  void findPairsAcrossArms(Calls &found) const {
    if (none_of(apart, [](BasicBlock *block) {
          return any_of(*block, [](Instruction &each) { return isCollective(primitiveOf(&each)); });
        }))
      return;
    const Calls arms[] = {inArm(0, reconvergesBlock), inArm(1, reconvergesBlock)};
    for (const unsigned arm : {0, 1})
      for (CallInst *call : arms[arm]) {
        // All lanes make the very same call to a matrix operation, so it pairs with no other.
        if (!apart.contains(call->getParent()) || isMatrixOperation(primitiveOf(call)) ||
            namesOneSide(*call))
          continue;
        for (CallInst *other : arms[1 - arm]) {
          const Value *mask = call->getArgOperand(0), *otherMask = other->getArgOperand(0);
          const bool areConstant = isa<Constant>(mask) && isa<Constant>(otherMask);
          if (primitiveOf(call) != primitiveOf(other) || (areConstant && mask != otherMask))
            continue;
          found.insert(call);
          found.insert(other);
        }
      }
  }

  /// Returns the collectives that both arms reach, and that lanes in some arm reach after a
  /// primitive for which `stops` holds.
  Calls collectivesAfter(function_ref<bool(Primitive)> stops) const {
    Calls found;
    for (BasicBlock *block : apart)
      for (Instruction &instruction : *block)
        if (stops(primitiveOf(&instruction)))
          found.insert_range(collectivesFrom(*instruction.getNextNode(), reconvergesWarp));
    if (found.empty())
      return found;
    const Calls first = inArm(0, never), second = inArm(1, never);
    found.remove_if(
        [&](CallInst *call) { return !first.contains(call) || !second.contains(call); });
    return found;
  }

  BranchInst &branch;
  const Divergence &warp;
  SmallSetVector<BasicBlock *, 16> apart; ///< The blocks before the lanes join again.
};

/// Returns the collectives of `found`, and all that follow them before the next barrier. Lanes that
/// have met at different calls or times stay apart until that barrier, so the later collectives are
/// affected too.
Calls allThatFollow(const AbsentLanes &found) {
  Calls all;
  for (CallInst *call : concat<CallInst *const>(found.elsewhere, found.late))
    if (!all.contains(call))
      all.insert_range(collectivesFrom(*call, reconvergesBlock));
  return all;
}

} // namespace

Expected<AbsentLanes> AbsentLanes::find(const Divergence &warp) {
  AbsentLanes found;
  for (BasicBlock *block : make_first_range(warp.branches())) {
    auto &branch = *cast<BranchInst>(block->getTerminator());
    if (asksIfGroupIsWarp(branch))
      continue;
    const BranchCheck check(branch, warp);
    if (Error error = check.run(found))
      return error;
    if (std::optional<Deadlock> deadlock = check.deadlock())
      found.deadlocks.push_back(*deadlock);
  }
  if (!found.elsewhere.empty()) {
    found.elsewhere = allThatFollow(found);
    found.late.clear();
    if (any_of(found.elsewhere,
               [](CallInst *call) { return isMatrixOperation(primitiveOf(call)); }))
      return createStringError("a matrix operation follows collectives that may split its warp");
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

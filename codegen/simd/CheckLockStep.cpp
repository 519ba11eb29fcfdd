// A gang runs a collective with the lanes that are there. On a GPU, a lane waits for all those in
// its mask, at whatever call of the same kind and mask they arrive:
//
//   if (lane < 16) a = __shfl_sync(~0u, x, 20); else b = __shfl_sync(~0u, y, 0);
//
// The two agree unless a divergent branch separates lanes that a collective names, and those that
// went the other way can reach such a call too.
//
// Nor does a gang wait for lanes that have stopped in a wait loop or at a barrier of their own. A
// collective that may come after a wait loop therefore gets one of its own:
//
//   while (mask & liveLanes[warp] & ~__activemask()) wait();
//
// If lanes that a collective names have gone to wait at a barrier instead, a GPU hangs. That is
// tested for, and reported.

#include "codegen/simd/CheckLockStep.h"

#include "codegen/portable/Primitives.h"
#include "codegen/simd/Form.h"
#include "codegen/simd/analysis/Divergence.h"
#include "codegen/simd/analysis/RankValues.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {
namespace {

using Calls = SmallSetVector<CallInst *, 8>;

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

/// Collectives that never complete if they name a lane that has taken `arm` of `branch`.
struct Hazard {
  BranchInst *branch;
  unsigned arm;
  Calls collectives;
};

class BranchCheck {
public:
  BranchCheck(BranchInst &branch, const Parting &parting, RankValues &rankValues, Calls &mustWait)
      : branch(branch), mustWait(mustWait), apart(from_range, parting.allBlocks()),
        rankValues(rankValues) {}

  Error run() {
    if (pairsAcrossArms())
      return createStringError("warp collectives may pair lanes across a divergent branch");
    if (!collectivesAfter(isBlockBarrier).empty())
      return createStringError(
          "a warp collective follows a barrier that only some lanes may reach");
    mustWait.insert_range(collectivesAfter(isSpin));
    return Error::success();
  }

  std::optional<Hazard> hazard() const {
    for (const unsigned arm : {0, 1}) {
      Calls calls =
          leadsToBarrier(branch.getSuccessor(arm)) ? inArm(1 - arm, Until::Barrier) : Calls();
      calls.remove_if([&](CallInst *call) { return namesOneSide(*call); });
      if (!calls.empty())
        return Hazard{&branch, arm, calls};
    }
    return std::nullopt;
  }

private:
  Calls inArm(unsigned arm, Until until) const {
    return collectivesFrom(branch.getSuccessor(arm)->begin(), until);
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
    const Calls first = inArm(0, Until::Barrier), second = inArm(1, Until::Barrier);
    return any_of(first, [&](CallInst *a) {
      return any_of(second, [&](CallInst *b) { return mayPair(*a, *b) || mayPair(*b, *a); });
    });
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
  Calls &mustWait;
  SmallSetVector<BasicBlock *, 16> apart;
  RankValues &rankValues;
};

/// Returns where the running thread's warp keeps the mask of its lanes that have not exited.
Value *trackLiveLanes(Function &thread) {
  IRBuilder<> builder(thread.getContext());
  builder.SetInsertPointPastAllocas(&thread);
  Type *word = builder.getInt32Ty();
  Value *rank = rankOf(thread);
  Value *masks = createScratch(*thread.getParent(),
                               ArrayType::get(word, divideCeil(rankCount(thread), abi::kWarpSize)),
                               "live_lanes");
  Value *live = builder.CreateGEP(word, masks, builder.CreateLShr(rank, Log2_32(abi::kWarpSize)));
  builder.CreateStore(callPrimitive(builder, Primitive::ActiveMask), live);
  for (BasicBlock &block : thread)
    if (isa<ReturnInst>(block.getTerminator())) {
      builder.SetInsertPoint(block.getTerminator());
      Value *own =
          builder.CreateShl(builder.getInt32(1), builder.CreateAnd(rank, abi::kWarpSize - 1));
      builder.CreateAtomicRMW(AtomicRMWInst::Xor, live, own, {}, AtomicOrdering::Monotonic);
    }
  return live;
}

void waitForLanes(CallInst &collective, Value *liveLanes) {
  BasicBlock *test = collective.getParent()->splitBasicBlock(&collective, "meet");
  BasicBlock *met = test->splitBasicBlock(&collective, "met");
  IRBuilder<> builder(
      BasicBlock::Create(collective.getContext(), "meet_later", met->getParent(), met));
  BasicBlock *later = builder.GetInsertBlock();
  callPrimitive(builder, Primitive::Wait);
  builder.CreateBr(test);

  test->getTerminator()->eraseFromParent();
  builder.SetInsertPoint(test);
  Value *live = builder.CreateLoad(builder.getInt32Ty(), liveLanes, /*isVolatile=*/true);
  Value *absent =
      builder.CreateAnd(live, builder.CreateNot(callPrimitive(builder, Primitive::ActiveMask)));
  builder.CreateCondBr(builder.CreateIsNull(builder.CreateAnd(absent, collective.getArgOperand(0))),
                       met, later);
}

void testForDeadlock(const Hazard &hazard) {
  Function &thread = *hazard.branch->getFunction();
  IRBuilder<> builder(&thread.front().front());
  Type *word = builder.getInt32Ty();
  AllocaInst *atBarrier = builder.CreateAlloca(word);
  builder.CreateStore(builder.getInt32(0), atBarrier);
  for (Instruction &instruction : instructions(thread))
    if (isBlockBarrier(primitiveOf(&instruction)))
      IRBuilder<>(instruction.getNextNode()).CreateStore(builder.getInt32(0), atBarrier);
  builder.SetInsertPoint(hazard.branch);
  Value *leaves = builder.CreateXor(hazard.branch->getCondition(), hazard.arm);
  builder.CreateStore(callPrimitive(builder, Primitive::Ballot,
                                    {callPrimitive(builder, Primitive::ActiveMask),
                                     builder.CreateZExt(leaves, word)}),
                      atBarrier);
  DenseSet<std::pair<BasicBlock *, Value *>> tested;
  SmallVector<CallInst *> firsts;
  for (CallInst *call : hazard.collectives)
    if (tested.insert({call->getParent(), call->getArgOperand(0)}).second)
      firsts.push_back(call);
  for (CallInst *collective : firsts) {
    builder.SetInsertPoint(collective);
    Value *absent =
        builder.CreateAnd(builder.CreateLoad(word, atBarrier), collective->getArgOperand(0));
    builder.SetInsertPoint(
        SplitBlockAndInsertIfThen(builder.CreateIsNotNull(absent), collective, false));
    builder
        .CreateCall(
            thread.getParent()->getOrInsertFunction("__cucc_report_deadlock", builder.getVoidTy()))
        ->setOnlyAccessesInaccessibleMemory();
  }
  DominatorTree dominators(thread);
  PromoteMemToReg(atBarrier, dominators);
}

} // namespace

Error checkLockStep(Module &module) {
  for (Function *function : threadFunctions(module)) {
    if (!needsWholeWarps(*function))
      continue;
    const Flow flow(*function);
    const Divergence warp(flow, abi::kWarpSize);
    RankValues rankValues(*function);
    Calls mustWait;
    SmallVector<Hazard, 0> hazards;
    for (BasicBlock *block : make_first_range(warp.branches())) {
      auto &branch = *cast<BranchInst>(block->getTerminator());
      if (asksIfGroupIsWarp(branch))
        continue;
      const Parting parting = flow.partingOfLiveLanes(block);
      BranchCheck check(branch, parting, rankValues, mustWait);
      if (Error error = check.run())
        return error;
      if (std::optional<Hazard> hazard = check.hazard())
        hazards.push_back(*hazard);
    }
    for_each(hazards, testForDeadlock);
    Value *liveLanes = mustWait.empty() ? nullptr : trackLiveLanes(*function);
    for (CallInst *collective : mustWait)
      waitForLanes(*collective, liveLanes);
  }
  return Error::success();
}

} // namespace cucc::codegen

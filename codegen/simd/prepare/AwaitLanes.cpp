// A gang runs a collective with only its active lanes, so a collective that names absent lanes must
// wait for them. If they are sure to come to the same call, a loop in front of it is enough:
//
//   while (mask & liveLanes[warp] & ~__activemask()) wait();
//
// If they may come to another call, the collective gets a slow path, on which the runtime pairs
// lanes as it does on fibers:
//
//   if (no lane names an absent one) result = collective(...);
//   else { join_meeting(...); do wait(); while ((result = poll_meeting()) < 0); }
//
// If they may have gone to a barrier, they will never come. A GPU hangs then, and the generated
// code reports a deadlock:
//
//   if (mask & lanesAtBarrier) report_deadlock();

#include "codegen/simd/prepare/AwaitLanes.h"

#include "codegen/ir/Editing.h"
#include "codegen/ir/Suspensions.h"
#include "codegen/simd/analysis/AbsentLanes.h"
#include "codegen/simd/kernel/Arrivals.h"
#include "codegen/simd/kernel/Instructions.h"
#include "codegen/simd/kernel/Scratch.h"

#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// Makes collectives wait for lanes. Each warp keeps a mask of its lanes that have not exited,
/// since a collective does not wait for exited lanes.
class LaneWaits {
public:
  explicit LaneWaits(const Region &thread) : thread(thread), builder(thread.module().getContext()) {
    liveLanes = createForWarp(builder.getInt32Ty(), "live_lanes");
    builder.CreateStore(callPrimitive(builder, Primitive::ActiveMask), liveLanes);
    beforeEachExit([&] {
      builder.CreateAtomicRMW(AtomicRMWInst::Xor, liveLanes,
                              builder.CreateShl(builder.getInt32(1), lane()), {},
                              AtomicOrdering::Monotonic);
    });
  }

  void waitForLateLanes(const AbsentLanes::Calls &collectives) {
    for (CallInst *collective : collectives) {
      BasicBlock *test = collective->getParent()->splitBasicBlock(collective, "meet");
      builder.SetInsertPoint(collective);
      builder.SetInsertPoint(repeatWhile(namesAbsentLane(*collective), test, *collective));
      callPrimitive(builder, Primitive::Wait);
    }
  }

  void pairAtRunTime(const AbsentLanes::Calls &collectives) {
    // A lane's exit may complete a meeting too.
    beforeEachExit([&] { noteArrival(builder); });
    static_assert(offsetof(jit::WarpMeeting, waiting) == 0);
    Value *meeting =
        createForWarp(ArrayType::get(builder.getInt8Ty(), sizeof(jit::WarpMeeting)), "meetings");
    builder.CreateStore(builder.getInt32(0), meeting);
    for (CallInst *collective : collectives)
      addSlowPath(*collective, meeting);
  }

private:
  /// Creates a scratch array with one `type` for each warp. Returns the running warp's element, and
  /// leaves the builder just after the element's address, at the start of the region.
  Value *createForWarp(Type *type, const Twine &name) {
    builder.SetInsertPointPastAllocas(&thread.function());
    Value *array = createScratch(
        thread.module(), ArrayType::get(type, divideCeil(thread.rankCount, abi::kWarpSize)), name);
    return builder.CreateGEP(type, array,
                             builder.CreateLShr(thread.rank(), Log2_32(abi::kWarpSize)));
  }

  void beforeEachExit(function_ref<void()> emit) {
    for (ReturnInst *exit : instructionsOf<ReturnInst>(thread.function())) {
      builder.SetInsertPoint(exit);
      emit();
    }
  }

  Value *lane() { return builder.CreateAnd(thread.rank(), abi::kWarpSize - 1); }
  Value *readLive() {
    return builder.CreateLoad(builder.getInt32Ty(), liveLanes, /*isVolatile=*/true);
  }

  Value *namesAbsentLane(CallInst &collective) {
    Value *live = readLive();
    Value *absent =
        builder.CreateAnd(live, builder.CreateNot(callPrimitive(builder, Primitive::ActiveMask)));
    return builder.CreateIsNotNull(builder.CreateAnd(absent, collective.getArgOperand(0)));
  }

  void addSlowPath(CallInst &collective, Value *meeting) {
    builder.SetInsertPoint(&collective);
    Value *own = builder.CreateZExt(namesAbsentLane(collective), builder.getInt32Ty());
    // The whole gang takes the same path, so that results on the fast path keep their shapes.
    Value *any = callPrimitive(builder, Primitive::Ballot, {builder.getInt32(~0U), own});
    Instruction *slow = nullptr, *fast = nullptr;
    SplitBlockAndInsertIfThenElse(builder.CreateIsNotNull(any), &collective, &slow, &fast,
                                  MDBuilder(builder.getContext()).createUnlikelyBranchWeights());
    BasicBlock *after = collective.getParent();
    collective.moveBefore(fast->getIterator());

    builder.SetInsertPoint(slow);
    const auto [kind, mask, value] = encodeSuspension(builder, collective);
    callPrimitive(builder, Primitive::JoinMeeting,
                  {meeting, lane(), builder.getInt32(uint32_t(kind)), mask,
                   value ? value : builder.getInt64(0)});
    noteArrival(builder);
    BasicBlock *poll = slow->getParent()->splitBasicBlock(slow, "poll_meeting");
    BasicBlock *met = poll->splitBasicBlock(slow, "met");
    poll->getTerminator()->eraseFromParent();
    builder.SetInsertPoint(poll);
    waitForArrivals(builder);
    Value *live = readLive();
    Value *result = callPrimitive(builder, Primitive::PollMeeting, {meeting, lane(), live});
    builder.CreateCondBr(builder.CreateIsNeg(result), poll, met);
    builder.SetInsertPoint(slow);
    noteArrival(builder);
    if (collective.getType()->isVoidTy())
      return;
    PHINode *merged = PHINode::Create(collective.getType(), 2, "", after->begin());
    collective.replaceAllUsesWith(merged);
    merged->addIncoming(&collective, fast->getParent());
    merged->addIncoming(builder.CreateTrunc(result, collective.getType()), met);
  }

  const Region &thread;
  IRBuilder<> builder;
  Value *liveLanes;
};

void testForDeadlock(const AbsentLanes::Deadlock &deadlock) {
  Function &thread = *deadlock.branch->getFunction();
  IRBuilder<> builder(&thread.front().front());
  Type *word = builder.getInt32Ty();
  AllocaInst *atBarrier = builder.CreateAlloca(word);
  builder.CreateStore(builder.getInt32(0), atBarrier);
  for (CallInst *barrier : callsWith(Property::BlockBarrier, thread))
    IRBuilder<>(barrier->getNextNode()).CreateStore(builder.getInt32(0), atBarrier);
  builder.SetInsertPoint(deadlock.branch);
  Value *leaves = builder.CreateXor(deadlock.branch->getCondition(), deadlock.arm);
  builder.CreateStore(callPrimitive(builder, Primitive::Ballot,
                                    {callPrimitive(builder, Primitive::ActiveMask),
                                     builder.CreateZExt(leaves, word)}),
                      atBarrier);
  // In each basic block, only the first collective with a given mask needs the test.
  DenseSet<std::pair<BasicBlock *, Value *>> tested;
  SmallVector<CallInst *> firsts;
  for (CallInst *call : deadlock.collectives)
    if (tested.insert({call->getParent(), call->getArgOperand(0)}).second)
      firsts.push_back(call);
  for (CallInst *collective : firsts) {
    builder.SetInsertPoint(collective);
    Value *absent =
        builder.CreateAnd(builder.CreateLoad(word, atBarrier), collective->getArgOperand(0));
    enterIf(builder, builder.CreateIsNotNull(absent));
    callPrimitive(builder, Primitive::ReportDeadlock)->setOnlyAccessesInaccessibleMemory();
  }
  DominatorTree dominators(thread);
  PromoteMemToReg(atBarrier, dominators);
}

} // namespace

Error awaitLanes(Region &thread) {
  if (!needsWholeWarps(thread.function()))
    return Error::success();
  const ControlFlow flow = normalisedFlow(thread);
  Expected<AbsentLanes> absent = AbsentLanes::find(Divergence(flow, abi::kWarpSize));
  if (!absent)
    return absent.takeError();
  for_each(absent->deadlocks, testForDeadlock);
  if (!absent->late.empty())
    LaneWaits(thread).waitForLateLanes(absent->late);
  if (!absent->elsewhere.empty())
    LaneWaits(thread).pairAtRunTime(absent->elsewhere);
  return Error::success();
}

} // namespace cucc::codegen

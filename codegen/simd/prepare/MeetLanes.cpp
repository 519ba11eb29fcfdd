// A gang runs a collective with the lanes that are there, so one that names others must wait. If
// they are sure to come to the same call, a loop in front of it is enough:
//
//   while (mask & liveLanes[warp] & ~__activemask()) wait();
//
// Otherwise the collective gets a slow path, on which the runtime pairs the lanes as on fibers:
//
//   if (no lane names an absent one) result = collective(...);
//   else { join_meeting(...); do wait(); while ((result = poll_meeting()) < 0); }

#include "codegen/simd/prepare/MeetLanes.h"

#include "codegen/simd/analysis/Form.h"
#include "codegen/simd/prepare/NamedBarriers.h"
#include "cucc/abi/simd.h"

#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// The element for the running thread's warp, of a new scratch array.
Value *createForWarp(IRBuilder<> &builder, Type *type, const Twine &name) {
  Function &thread = *builder.GetInsertBlock()->getParent();
  Value *array =
      createScratch(*thread.getParent(),
                    ArrayType::get(type, divideCeil(rankCount(thread), abi::kWarpSize)), name);
  return builder.CreateGEP(type, array,
                           builder.CreateLShr(rankOf(thread), Log2_32(abi::kWarpSize)));
}

Value *laneOf(IRBuilder<> &builder) {
  return builder.CreateAnd(rankOf(*builder.GetInsertBlock()->getParent()), abi::kWarpSize - 1);
}

void beforeEachExit(Function &thread, function_ref<void(IRBuilder<> &)> emit) {
  for (BasicBlock &block : thread)
    if (IRBuilder<> builder(block.getTerminator()); isa<ReturnInst>(block.getTerminator()))
      emit(builder);
}

/// Returns where the running thread's warp keeps the mask of its lanes that have not exited.
Value *trackLiveLanes(Function &thread) {
  IRBuilder<> start(thread.getContext());
  start.SetInsertPointPastAllocas(&thread);
  Value *live = createForWarp(start, start.getInt32Ty(), "live_lanes");
  start.CreateStore(callPrimitive(start, Primitive::ActiveMask), live);
  beforeEachExit(thread, [&](IRBuilder<> &builder) {
    builder.CreateAtomicRMW(AtomicRMWInst::Xor, live,
                            builder.CreateShl(builder.getInt32(1), laneOf(builder)), {},
                            AtomicOrdering::Monotonic);
  });
  return live;
}

Value *readLive(IRBuilder<> &builder, Value *liveLanes) {
  return builder.CreateLoad(builder.getInt32Ty(), liveLanes, /*isVolatile=*/true);
}

Value *namesAbsentLane(IRBuilder<> &builder, CallInst &collective, Value *liveLanes) {
  Value *live = readLive(builder, liveLanes);
  Value *absent =
      builder.CreateAnd(live, builder.CreateNot(callPrimitive(builder, Primitive::ActiveMask)));
  return builder.CreateIsNotNull(builder.CreateAnd(absent, collective.getArgOperand(0)));
}

void waitBefore(CallInst &collective, Value *liveLanes) {
  BasicBlock *test = collective.getParent()->splitBasicBlock(&collective, "meet");
  BasicBlock *met = test->splitBasicBlock(&collective, "met");
  BasicBlock *later =
      BasicBlock::Create(collective.getContext(), "meet_later", met->getParent(), met);
  IRBuilder<> builder(later);
  callPrimitive(builder, Primitive::Wait);
  builder.CreateBr(test);

  test->getTerminator()->eraseFromParent();
  builder.SetInsertPoint(test);
  builder.CreateCondBr(namesAbsentLane(builder, collective, liveLanes), later, met);
}

/// The kind and the value that `collective` brings to a meeting.
std::pair<Value *, Value *> describe(IRBuilder<> &builder, CallInst &collective) {
  auto kind = [&](jit::Collective value) { return builder.getInt32(uint32_t(value)); };
  auto argument = [&](unsigned index) {
    return builder.CreateZExt(collective.getArgOperand(index), builder.getInt64Ty());
  };
  switch (primitiveOf(&collective)) {
  case Primitive::Shuffle: {
    Value *source = builder.CreateShl(argument(2), 32);
    return {kind(jit::Collective::Shuffle), builder.CreateOr(source, argument(1))};
  }
  case Primitive::Ballot:
    return {kind(jit::Collective::Ballot), argument(1)};
  case Primitive::Match:
    return {kind(jit::Collective::Match), argument(1)};
  case Primitive::Reduce:
    return {collective.getArgOperand(2), argument(1)};
  default:
    return {kind(jit::Collective::Sync), builder.getInt64(0)};
  }
}

void addSlowPath(CallInst &collective, Value *liveLanes, Value *meeting) {
  IRBuilder<> builder(&collective);
  Value *own =
      builder.CreateZExt(namesAbsentLane(builder, collective, liveLanes), builder.getInt32Ty());
  // The whole gang takes one path, so that results on the fast one keep their shapes.
  Value *any = callPrimitive(builder, Primitive::Ballot, {builder.getInt32(~0U), own});
  Instruction *slow = nullptr, *fast = nullptr;
  SplitBlockAndInsertIfThenElse(builder.CreateIsNotNull(any), &collective, &slow, &fast,
                                MDBuilder(builder.getContext()).createUnlikelyBranchWeights());
  BasicBlock *after = collective.getParent();
  collective.moveBefore(fast->getIterator());

  builder.SetInsertPoint(slow);
  const auto [kind, value] = describe(builder, collective);
  callPrimitive(builder, Primitive::JoinMeeting,
                {meeting, laneOf(builder), kind, collective.getArgOperand(0), value});
  noteArrival(builder);
  BasicBlock *poll = slow->getParent()->splitBasicBlock(slow, "poll_meeting");
  BasicBlock *met = poll->splitBasicBlock(slow, "met");
  poll->getTerminator()->eraseFromParent();
  builder.SetInsertPoint(poll);
  waitForArrivals(builder);
  Value *live = readLive(builder, liveLanes);
  Value *result = callPrimitive(builder, Primitive::PollMeeting, {meeting, laneOf(builder), live});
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

} // namespace

void waitForLanes(ArrayRef<CallInst *> collectives) {
  if (collectives.empty())
    return;
  Value *liveLanes = trackLiveLanes(*collectives.front()->getFunction());
  for (CallInst *collective : collectives)
    waitBefore(*collective, liveLanes);
}

void pairAtRunTime(ArrayRef<CallInst *> collectives) {
  Function &thread = *collectives.front()->getFunction();
  Value *liveLanes = trackLiveLanes(thread);
  // A lane's exit may complete a meeting too.
  beforeEachExit(thread, noteArrival);
  IRBuilder<> builder(thread.getContext());
  builder.SetInsertPointPastAllocas(&thread);
  static_assert(offsetof(jit::WarpMeeting, waiting) == 0);
  Value *meeting = createForWarp(
      builder, ArrayType::get(builder.getInt8Ty(), sizeof(jit::WarpMeeting)), "meetings");
  builder.CreateStore(builder.getInt32(0), meeting);
  for (CallInst *collective : collectives)
    addSlowPath(*collective, liveLanes, meeting);
}

} // namespace cucc::codegen

// A gang runs a collective with the lanes that are there, so a collective that names absent lanes
// must wait for them. If they are sure to come to the same call, a loop in front of it is enough:
//
//   while (mask & liveLanes[warp] & ~__activemask()) wait();
//
// If they may come to another call, it gets a slow path, on which the runtime pairs lanes as on
// fibers:
//
//   if (no lane names an absent one) result = collective(...);
//   else { join_meeting(...); do wait(); while ((result = poll_meeting()) < 0); }
//
// If they may have gone to a barrier, they will never come. A GPU hangs then, and this reports it:
//
//   if (mask & lanesAtBarrier) report_deadlock();

#include "codegen/simd/prepare/AwaitLanes.h"

#include "codegen/simd/analysis/AbsentLanes.h"
#include "codegen/simd/kernel/Arrivals.h"
#include "codegen/simd/kernel/Instructions.h"
#include "codegen/simd/kernel/NormaliseLoops.h"
#include "codegen/simd/kernel/Scratch.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// Creates a scratch array with one `type` for each warp, and returns the running warp's element.
Value *createForWarp(IRBuilder<> &builder, const Region &thread, Type *type, const Twine &name) {
  Value *array = createScratch(
      thread.module(), ArrayType::get(type, divideCeil(thread.rankCount, abi::kWarpSize)), name);
  return builder.CreateGEP(type, array, builder.CreateLShr(thread.rank(), Log2_32(abi::kWarpSize)));
}

Value *laneOf(IRBuilder<> &builder, const Region &thread) {
  return builder.CreateAnd(thread.rank(), abi::kWarpSize - 1);
}

void beforeEachExit(const Region &thread, function_ref<void(IRBuilder<> &)> emit) {
  for (BasicBlock &block : thread.function())
    if (IRBuilder<> builder(block.getTerminator()); isa<ReturnInst>(block.getTerminator()))
      emit(builder);
}

/// Returns where the running thread's warp keeps the mask of its lanes that have not exited.
Value *trackLiveLanes(const Region &thread) {
  IRBuilder<> start(thread.module().getContext());
  start.SetInsertPointPastAllocas(&thread.function());
  Value *live = createForWarp(start, thread, start.getInt32Ty(), "live_lanes");
  start.CreateStore(callPrimitive(start, Primitive::ActiveMask), live);
  beforeEachExit(thread, [&](IRBuilder<> &builder) {
    builder.CreateAtomicRMW(AtomicRMWInst::Xor, live,
                            builder.CreateShl(builder.getInt32(1), laneOf(builder, thread)), {},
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
  IRBuilder<> builder(&collective);
  builder.SetInsertPoint(
      repeatWhile(namesAbsentLane(builder, collective, liveLanes), test, collective));
  callPrimitive(builder, Primitive::Wait);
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

Value *callRuntime(IRBuilder<> &builder, StringRef name, Type *result,
                   ArrayRef<Value *> arguments) {
  const auto types = map_to_vector(arguments, [](Value *argument) { return argument->getType(); });
  return builder.CreateCall(builder.GetInsertBlock()->getModule()->getOrInsertFunction(
                                name, FunctionType::get(result, types, false)),
                            arguments);
}

void addSlowPath(const Region &thread, CallInst &collective, Value *liveLanes, Value *meeting) {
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
  callRuntime(builder, "__cucc_join_meeting", builder.getVoidTy(),
              {meeting, laneOf(builder, thread), kind, collective.getArgOperand(0), value});
  noteArrival(builder);
  BasicBlock *poll = slow->getParent()->splitBasicBlock(slow, "poll_meeting");
  BasicBlock *met = poll->splitBasicBlock(slow, "met");
  poll->getTerminator()->eraseFromParent();
  builder.SetInsertPoint(poll);
  waitForArrivals(builder);
  Value *live = readLive(builder, liveLanes);
  Value *result = callRuntime(builder, "__cucc_poll_meeting", builder.getInt64Ty(),
                              {meeting, laneOf(builder, thread), live});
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

void waitForLateLanes(const Region &thread, const AbsentLanes::Calls &collectives) {
  Value *liveLanes = trackLiveLanes(thread);
  for (CallInst *collective : collectives)
    waitBefore(*collective, liveLanes);
}

void pairAtRunTime(const Region &thread, const AbsentLanes::Calls &collectives) {
  Value *liveLanes = trackLiveLanes(thread);
  // A lane's exit may complete a meeting too.
  beforeEachExit(thread, noteArrival);
  IRBuilder<> builder(thread.module().getContext());
  builder.SetInsertPointPastAllocas(&thread.function());
  static_assert(offsetof(jit::WarpMeeting, waiting) == 0);
  Value *meeting = createForWarp(
      builder, thread, ArrayType::get(builder.getInt8Ty(), sizeof(jit::WarpMeeting)), "meetings");
  builder.CreateStore(builder.getInt32(0), meeting);
  for (CallInst *collective : collectives)
    addSlowPath(thread, *collective, liveLanes, meeting);
}

void testForDeadlock(const AbsentLanes::Deadlock &deadlock) {
  Function &thread = *deadlock.branch->getFunction();
  IRBuilder<> builder(&thread.front().front());
  Type *word = builder.getInt32Ty();
  AllocaInst *atBarrier = builder.CreateAlloca(word);
  builder.CreateStore(builder.getInt32(0), atBarrier);
  for (Instruction &instruction : instructions(thread))
    if (gathersBlock(instruction))
      IRBuilder<>(instruction.getNextNode()).CreateStore(builder.getInt32(0), atBarrier);
  builder.SetInsertPoint(deadlock.branch);
  Value *leaves = builder.CreateXor(deadlock.branch->getCondition(), deadlock.arm);
  builder.CreateStore(callPrimitive(builder, Primitive::Ballot,
                                    {callPrimitive(builder, Primitive::ActiveMask),
                                     builder.CreateZExt(leaves, word)}),
                      atBarrier);
  // In each block, only the first collective with a given mask needs the test.
  DenseSet<std::pair<BasicBlock *, Value *>> tested;
  SmallVector<CallInst *> firsts;
  for (CallInst *call : deadlock.collectives)
    if (tested.insert({call->getParent(), call->getArgOperand(0)}).second)
      firsts.push_back(call);
  for (CallInst *collective : firsts) {
    builder.SetInsertPoint(collective);
    Value *absent =
        builder.CreateAnd(builder.CreateLoad(word, atBarrier), collective->getArgOperand(0));
    builder.SetInsertPoint(
        SplitBlockAndInsertIfThen(builder.CreateIsNotNull(absent), collective, false));
    callPrimitive(builder, Primitive::ReportDeadlock)->setOnlyAccessesInaccessibleMemory();
  }
  DominatorTree dominators(thread);
  PromoteMemToReg(atBarrier, dominators);
}

} // namespace

Error awaitLanes(Region &thread) {
  if (!needsWholeWarps(thread.function()))
    return Error::success();
  normaliseLoops(thread);
  const ControlFlow flow(thread);
  Expected<AbsentLanes> absent = AbsentLanes::find(Divergence(flow, abi::kWarpSize));
  if (!absent)
    return absent.takeError();
  for_each(absent->deadlocks, testForDeadlock);
  if (!absent->late.empty())
    waitForLateLanes(thread, absent->late);
  if (!absent->elsewhere.empty())
    pairAtRunTime(thread, absent->elsewhere);
  return Error::success();
}

} // namespace cucc::codegen

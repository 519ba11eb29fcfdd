// A named barrier holds some warps while others run. Spins already allow that, so each named
// barrier becomes a spin loop:
//
//   bar.sync b, n    =>    round = b.round;
//                          if (++b.warps * 32 >= n) { b.warps = 0; ++b.round; }
//                          while (b.round == round) wait();
//
// The accesses are volatile, so the lanes of a warp make them together and count once.

#include "codegen/simd/prepare/LowerNamedBarriers.h"

#include "codegen/simd/kernel/Arrivals.h"
#include "codegen/simd/kernel/Instructions.h"
#include "codegen/simd/kernel/Scratch.h"

#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {
namespace {

/// Barrier numbers are taken modulo this count.
constexpr unsigned kBarriers = 64;
/// A barrier's words: the warps and votes so far, the completed rounds, and the last round's votes.
enum Field : uint8_t { kWarps, kVotes, kRound, kResult, kFields };

/// A barrier whose count is 0 is for all threads that have not exited, like __syncthreads.
void divertIfForWholeBlock(CallInst &barrier) {
  IRBuilder<> builder(&barrier);
  Instruction *whole = nullptr, *part = nullptr;
  BasicBlock *before = barrier.getParent();
  SplitBlockAndInsertIfThenElse(builder.CreateIsNull(barrier.getArgOperand(1)),
                                barrier.getIterator(), &whole, &part);
  builder.SetInsertPoint(&barrier);
  PHINode *votes = builder.CreatePHI(barrier.getType(), 2);
  barrier.replaceAllUsesWith(votes);
  barrier.moveBefore(part->getIterator());
  builder.SetInsertPoint(whole);
  votes->addIncoming(callPrimitive(builder, Primitive::SyncBlockCount, barrier.getArgOperand(2)),
                     whole->getParent());
  votes->addIncoming(&barrier, part->getParent());
  ConstantFoldTerminator(before);
}

void lower(CallInst &call, GlobalVariable *barriers) {
  const bool waits = primitiveOf(&call) == Primitive::BarrierSync;
  IRBuilder<> builder(&call);
  Type *word = builder.getInt32Ty();
  Value *zero = builder.getInt32(0), *one = builder.getInt32(1);
  Value *state = builder.CreateGEP(ArrayType::get(word, kFields), barriers,
                                   builder.CreateAnd(call.getArgOperand(0), kBarriers - 1));
  auto at = [&](Field field) { return builder.CreateConstGEP1_32(word, state, field); };
  auto read = [&](Field field) { return builder.CreateLoad(word, at(field), /*isVolatile=*/true); };
  auto write = [&](Field field, Value *value) {
    builder.CreateStore(value, at(field), /*isVolatile=*/true);
  };

  Value *ballot = callPrimitive(builder, Primitive::Ballot,
                                {builder.getInt32(~0U), waits ? call.getArgOperand(2) : zero});
  Value *round = read(kRound), *warps = builder.CreateAdd(read(kWarps), one);
  Value *own = builder.CreateUnaryIntrinsic(Intrinsic::ctpop, ballot);
  Value *votes = builder.CreateAdd(read(kVotes), own);
  Value *full = builder.CreateICmpUGE(builder.CreateMul(warps, builder.getInt32(abi::kWarpSize)),
                                      call.getArgOperand(1));
  write(kWarps, builder.CreateSelect(full, zero, warps));
  write(kVotes, builder.CreateSelect(full, zero, votes));
  write(kResult, builder.CreateSelect(full, votes, read(kResult)));
  write(kRound, builder.CreateAdd(round, builder.CreateZExt(full, word)));
  noteArrival(builder);

  if (waits) {
    BasicBlock *test = call.getParent()->splitBasicBlock(&call, "at_barrier");
    builder.SetInsertPoint(&call);
    builder.SetInsertPoint(repeatWhile(builder.CreateICmpEQ(read(kRound), round), test, call));
    waitForArrivals(builder);
    builder.SetInsertPoint(&call);
    call.replaceAllUsesWith(read(kResult));
  }
  call.eraseFromParent();
}

} // namespace

Error lowerNamedBarriers(SimdKernel &kernel) {
  Module &module = kernel.module();
  const Region &thread = kernel.onlyRegion();
  const SmallVector<CallInst *> arrivals = callsTo(Primitive::BarrierArrive, module);
  const bool arrivesAtFirst =
      any_of(arrivals, [](CallInst *call) { return match(call->getArgOperand(0), m_Zero()); });
  if (arrivesAtFirst && any_of(make_pointer_range(thread.function()), hasBarrier))
    return createStringError("it uses barrier 0 both by its number and as __syncthreads");
  for (CallInst *barrier : callsTo(Primitive::BarrierSync, module)) {
    // bar.arrive always has a thread count and uses the counter, so a barrier that it may pair with
    // must use the counter too.
    const bool meetsArrivals = any_of(arrivals, [&](CallInst *arrival) {
      const Value *id = barrier->getArgOperand(0), *other = arrival->getArgOperand(0);
      return id == other || !isa<Constant>(id) || !isa<Constant>(other);
    });
    if (meetsArrivals && match(barrier->getArgOperand(1), m_Zero()))
      barrier->setArgOperand(1, ConstantInt::get(barrier->getType(), thread.rankCount));
    divertIfForWholeBlock(*barrier);
  }
  EliminateUnreachableBlocks(thread.function());
  SmallVector<CallInst *> calls = callsTo(Primitive::BarrierSync, module);
  append_range(calls, arrivals);
  if (calls.empty())
    return Error::success();

  IRBuilder<> builder(&thread.call());
  Type *word = builder.getInt32Ty();
  GlobalVariable *barriers =
      createScratch(module, ArrayType::get(word, kBarriers * kFields), "barriers");
  builder.CreateMemSet(barriers, builder.getInt8(0), kBarriers * kFields * sizeof(uint32_t),
                       barriers->getAlign());
  for (CallInst *call : calls)
    lower(*call, barriers);
  return Error::success();
}

} // namespace cucc::codegen

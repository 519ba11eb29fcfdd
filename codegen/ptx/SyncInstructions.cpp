// Barriers and warp collectives.

#include "codegen/ptx/Opcodes.h"

#include "cucc/abi/primitives.h"

#include <llvm/ADT/StringSwitch.h>

using namespace llvm;

namespace cucc::ptx {

void sleep(Operation &op) {
  op.source(0, op.type("u32"));
  op.call("__cucc_spin", nullptr);
}

void barrier(Operation &op) {
  IRBuilder<> &builder = op.builder;
  op.ignore("cta aligned");
  bool inWarp = op.has("warp");
  StringRef action = op.requiredModifier(inWarp ? "sync" : "sync arrive red");
  if (inWarp)
    return void(op.call("__cucc_sync_warp", nullptr, {op.source(0, kB32)}));

  unsigned first = action == "red" ? 1 : 0;
  bool counted = action == "arrive" || op.operandCount() > 2 * first + 1;
  Value *id = op.source(first, kU32);
  Value *threads = counted ? op.source(first + 1, kU32) : builder.getInt32(0);
  bool wholeBlock = !counted && id == builder.getInt32(0);
  if (action == "arrive")
    return void(op.call("__cucc_barrier_arrive", nullptr, {id, threads}));
  if (action == "sync" && wholeBlock)
    return void(op.call("__cucc_sync_block", nullptr));

  auto count = [&](Value *predicate) -> Value * {
    return wholeBlock
               ? op.call("__cucc_sync_block_count", builder.getInt32Ty(), {op.word(predicate)})
               : op.call("__cucc_barrier_sync", builder.getInt32Ty(),
                         {id, threads, op.word(predicate)});
  };
  if (action == "sync")
    return void(count(builder.getFalse()));
  StringRef reduction = op.requiredModifier("popc and or");
  DataType type = op.type(reduction == "popc" ? "u32" : "pred");
  Value *predicate = op.source(counted ? 3 : 2, kPred);
  op.define(reduction == "popc"  ? count(predicate)
            : reduction == "and" ? builder.CreateIsNull(count(builder.CreateNot(predicate)))
                                 : builder.CreateIsNotNull(count(predicate)),
            type);
}

void memoryBarrier(Operation &op) {
  IRBuilder<> &builder = op.builder;
  op.ignore("release acquire relaxed cta noComplete");
  StringRef action = op.requiredModifier("init inval arrive arrive_drop test_wait pending_count");
  StringRef space = op.modifier("shared shared::cta");
  std::string function = ("__cucc_ptx_mbarrier_" + action).str();
  op.type("b64");
  if (action == "init") {
    op.call(function, nullptr, {op.address(0, space), op.source(1, kU32)});
  } else if (action == "inval") {
    op.address(0, space);
  } else if (action == "pending_count") {
    op.define(op.call(function, builder.getInt32Ty(), {op.source(1, kB64)}), kU32);
  } else if (action == "test_wait") {
    bool parity = op.has("parity");
    Value *done = op.call(function + (parity ? "_parity" : ""), builder.getInt32Ty(),
                          {op.address(1, space), op.source(2, parity ? kU32 : kB64)});
    op.define(builder.CreateIsNotNull(done), kPred);
  } else {
    Value *count = op.operandCount() > 2 ? op.source(2, kU32) : builder.getInt32(1);
    op.define(op.call(function, builder.getInt64Ty(), {op.address(1, space), count}), kB64);
  }
}

static Value *activeLanes(Operation &op) {
  return op.call("__cucc_active_mask", op.builder.getInt32Ty());
}

/// The operand at `index` or, in the old forms without .sync, the lanes that run together.
static Value *takeMemberMask(Operation &op, unsigned index) {
  return op.has("sync") ? op.source(index, kB32) : activeLanes(op);
}

static Value *ballot(Operation &op, Value *mask, Value *predicate) {
  return op.call("__cucc_ballot", op.builder.getInt32Ty(), {mask, op.word(predicate)});
}

void shuffle(Operation &op) {
  IRBuilder<> &builder = op.builder;
  StringRef mode = op.requiredModifier("up down bfly idx");
  DataType type = op.type("b32");
  Value *lane = op.call("__cucc_ptx_laneid", builder.getInt32Ty());
  Value *operand = builder.CreateAnd(op.source(2, kB32), 31), *control = op.source(3, kB32);
  Value *segment = builder.CreateAnd(builder.CreateLShr(control, 8), 31);
  Value *inSegment = builder.CreateXor(segment, 31), *start = builder.CreateAnd(lane, segment);
  Value *limit = builder.CreateOr(start, builder.CreateAnd(control, inSegment));
  Value *source = mode == "up"     ? builder.CreateSub(lane, operand)
                  : mode == "down" ? builder.CreateAdd(lane, operand)
                  : mode == "bfly" ? builder.CreateXor(lane, operand)
                                   : builder.CreateOr(start, builder.CreateAnd(operand, inSegment));
  Value *inRange =
      builder.CreateICmp(mode == "up" ? CmpInst::ICMP_SGE : CmpInst::ICMP_SLE, source, limit);
  op.define(op.call("__cucc_shuffle", builder.getInt32Ty(),
                    {takeMemberMask(op, 4), op.source(1, type),
                     builder.CreateSelect(inRange, source, lane)}),
            type, inRange);
}

void vote(Operation &op) {
  IRBuilder<> &builder = op.builder;
  StringRef mode = op.requiredModifier("all any uni ballot");
  DataType type = op.type(mode == "ballot" ? "b32" : "pred");
  Value *predicate = op.source(1, kPred), *mask = takeMemberMask(op, 2);
  auto none = [&](Value *tested) { return builder.CreateIsNull(ballot(op, mask, tested)); };
  if (mode == "ballot")
    return op.define(ballot(op, mask, predicate), type);
  if (mode == "any")
    return op.define(builder.CreateNot(none(predicate)), type);
  Value *all = none(builder.CreateNot(predicate));
  op.define(mode == "all" ? all : builder.CreateOr(all, none(predicate)), type);
}

void matchValues(Operation &op) {
  IRBuilder<> &builder = op.builder;
  bool wantsAll = op.requiredModifier("any all") == "all";
  Value *value = op.resize(op.source(1, op.type("b32 b64")), 64, kB64),
        *mask = takeMemberMask(op, 2);
  Value *equal = op.call("__cucc_match", builder.getInt32Ty(), {mask, value});
  if (!wantsAll)
    return op.define(equal, kB32);
  Value *all = builder.CreateICmpEQ(equal, ballot(op, mask, builder.getTrue()));
  op.define(builder.CreateSelect(all, equal, builder.getInt32(0)), kB32, all);
}

void reduceInWarp(Operation &op) {
  DataType type = op.type("u32 s32 b32");
  using enum WarpReduction;
  WarpReduction reduction =
      StringSwitch<WarpReduction>(
          op.requiredModifier(type.name == "b32" ? "and or xor" : "add min max"))
          .Case("min", type.isSigned() ? Min : UnsignedMin)
          .Case("max", type.isSigned() ? Max : UnsignedMax)
          .Case("and", And)
          .Case("or", Or)
          .Case("xor", Xor)
          .Default(Add);
  op.define(op.call("__cucc_reduce", op.lower(type),
                    {takeMemberMask(op, 2), op.source(1, type),
                     op.builder.getInt32(uint32_t(reduction))}),
            type);
}

void activeMask(Operation &op) { op.define(activeLanes(op), op.type("b32")); }

} // namespace cucc::ptx

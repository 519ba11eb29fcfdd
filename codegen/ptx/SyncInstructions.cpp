// Barriers and warp collectives.

#include "codegen/ptx/Opcodes.h"

using namespace llvm;

namespace cucc::ptx {

void sleep(Operation &op) {
  op.source(0, op.type("u32"));
  callPrimitive(op.builder, Primitive::Spin);
}

void barrier(Operation &op) {
  IRBuilder<> &builder = op.builder;
  op.ignore("cta aligned");
  bool inWarp = op.has("warp");
  StringRef action = op.requiredModifier(inWarp ? "sync" : "sync arrive red");
  if (inWarp) {
    callPrimitive(builder, Primitive::SyncWarp, op.source(0, kB32));
    return;
  }

  // bar.red has its result first and its predicate last. The number of threads is optional.
  unsigned first = action == "red" ? 1 : 0;
  bool counted = action == "arrive" || op.operandCount() > 2 * first + 1;
  Value *id = op.source(first, kU32);
  Value *threads = counted ? op.source(first + 1, kU32) : builder.getInt32(0);
  bool wholeBlock = !counted && id == builder.getInt32(0);
  auto count = [&](Value *predicate) -> Value * {
    return wholeBlock
               ? callPrimitive(builder, Primitive::SyncBlockCount, op.word(predicate))
               : callPrimitive(builder, Primitive::BarrierSync, {id, threads, op.word(predicate)});
  };
  if (action == "arrive") {
    callPrimitive(builder, Primitive::BarrierArrive, {id, threads});
  } else if (action == "sync" && wholeBlock) {
    callPrimitive(builder, Primitive::SyncBlock);
  } else if (action == "sync") {
    count(builder.getFalse());
  } else {
    StringRef reduction = op.requiredModifier("popc and or");
    DataType type = op.type(reduction == "popc" ? "u32" : "pred");
    Value *predicate = op.source(counted ? 3 : 2, kPred);
    op.define(reduction == "popc"  ? count(predicate)
              : reduction == "and" ? builder.CreateIsNull(count(builder.CreateNot(predicate)))
                                   : builder.CreateIsNotNull(count(predicate)),
              type);
  }
}

void mbarrier(Operation &op) {
  op.ignore("release acquire relaxed cta noComplete");
  StringRef action = op.requiredModifier("init inval arrive arrive_drop test_wait pending_count");
  StringRef space = op.modifier("shared shared::cta");
  std::string function = ("mbarrier_" + action).str();
  op.type("b64");
  if (action == "init") {
    op.callLibrary(function, {op.address(0, space), op.source(1, kU32)});
  } else if (action == "inval") {
    op.address(0, space);
  } else if (action == "pending_count") {
    op.defineByLibrary(function, kU32, {op.source(1, kB64)});
  } else if (action == "test_wait") {
    bool parity = op.has("parity");
    op.defineByLibrary(function + (parity ? "_parity" : ""), kPred,
                       {op.address(1, space), op.source(2, parity ? kU32 : kB64)});
  } else {
    Value *count = op.operandCount() > 2 ? op.source(2, kU32) : op.builder.getInt32(1);
    op.defineByLibrary(function, kB64, {op.address(1, space), count});
  }
}

/// Returns the member mask at operand `index`. The old forms without .sync have no mask, and use
/// the active lanes.
static Value *takeMemberMask(Operation &op, unsigned index) {
  return op.has("sync") ? op.source(index, kB32) : callPrimitive(op.builder, Primitive::ActiveMask);
}

/// Writes `d|p` from the result of a library function that returns the predicate in bit 32.
static void defineWithPredicate(Operation &op, Value *both) {
  op.define(op.field(both, 32, 0), kB32, op.field(both, 1, 32));
}

void shuffle(Operation &op) {
  StringRef mode = op.requiredModifier("up down bfly idx");
  DataType type = op.type("b32");
  defineWithPredicate(op, op.callLibrary("shfl_" + mode, kB64,
                                         {takeMemberMask(op, 4), op.source(1, type),
                                          op.source(2, type), op.source(3, type)}));
}

void vote(Operation &op) {
  StringRef mode = op.requiredModifier("all any uni ballot");
  DataType type = op.type(mode == "ballot" ? "b32" : "pred");
  op.defineByLibrary("vote_" + mode, type, {takeMemberMask(op, 2), op.source(1, kPred)});
}

void matchValues(Operation &op) {
  bool wantsAll = op.requiredModifier("any all") == "all";
  Value *value = op.resize(op.source(1, op.type("b32 b64")), 64, kB64);
  Value *mask = takeMemberMask(op, 2);
  if (wantsAll)
    defineWithPredicate(op, op.callLibrary("match_all", kB64, {mask, value}));
  else
    op.defineByLibrary("match_any", kB32, {mask, value});
}

void reduceInWarp(Operation &op) {
  DataType type = op.type("u32 s32 b32");
  StringRef reduction = op.requiredModifier(type.name == "b32" ? "and or xor" : "add min max");
  op.defineByLibrary("redux_" + reduction + "_" + type.name, type,
                     {takeMemberMask(op, 2), op.source(1, type)});
}

void activeMask(Operation &op) {
  op.define(callPrimitive(op.builder, Primitive::ActiveMask), op.type("b32"));
}

} // namespace cucc::ptx

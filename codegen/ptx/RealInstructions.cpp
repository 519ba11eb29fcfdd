// Floating-point arithmetic. The 16-bit types are computed in float, one lane at a time.

#include "codegen/ptx/Opcodes.h"
#include "cucc/device/narrow_operation.h"

#include <llvm/ADT/StringSwitch.h>

using namespace llvm;

namespace cucc::ptx {

static Value *flushDenormal(Operation &op, Value *value, DataType type) {
  IRBuilder<> &builder = op.builder;
  double leastNormal = type.name == "f16" ? 0x1p-14 : type.name == "f64" ? 0x1p-1022 : 0x1p-126;
  Value *tiny = builder.CreateFCmpOLT(builder.CreateUnaryIntrinsic(Intrinsic::fabs, value),
                                      ConstantFP::get(value->getType(), leastNormal));
  return builder.CreateSelect(
      tiny, builder.CreateCopySign(ConstantFP::getZero(value->getType()), value), value);
}

Value *widenReal(Operation &op, Value *value, DataType type, bool flush) {
  if (type.bits == 16)
    value = op.call("__cucc_ptx_widen_" + type.name, op.builder.getFloatTy(), {op.word(value)});
  return flush ? flushDenormal(op, value, type) : value;
}

StringRef roundingSuffix(StringRef rounding) {
  return StringSwitch<StringRef>(rounding).Case("rm", "rd").Case("rp", "ru").Default(rounding);
}

Value *narrowReal(Operation &op, Value *value, DataType type, StringRef rounding) {
  IRBuilder<> &builder = op.builder;
  bool fromDouble = value->getType()->isDoubleTy();
  if (type.bits == 16)
    return builder.CreateTrunc(op.call("__cucc_ptx_" + Twine(fromDouble ? "f64" : "f32") + "_to_" +
                                           type.name + "_" + roundingSuffix(rounding),
                                       builder.getInt32Ty(), {value}),
                               op.lower(type));
  if (fromDouble && type.bits == 32)
    return op.call("__cucc_math___double2float_" + roundingSuffix(rounding), op.lower(type),
                   {value});
  return builder.CreateFPCast(value, op.lower(type));
}

static Value *clampToUnit(IRBuilder<> &builder, Value *value) {
  Value *zero = ConstantFP::getZero(value->getType()), *one = ConstantFP::get(value->getType(), 1);
  value = builder.CreateSelect(builder.CreateFCmpOGT(value, zero), value, zero);
  return builder.CreateSelect(builder.CreateFCmpOLT(value, one), value, one);
}

std::function<Value *(Value *)> takeRealLimits(Operation &op) {
  return [&builder = op.builder, limit = op.modifier("sat relu")](Value *value) -> Value * {
    Value *zero = ConstantFP::getZero(value->getType());
    if (limit == "relu")
      return builder.CreateSelect(builder.CreateFCmpOLE(value, zero), zero, value);
    return limit.empty() ? value : clampToUnit(builder, value);
  };
}

/// Defines the result as `compute` of `count` sources, with the modifiers that all reals share.
static void forEachLane(Operation &op, DataType type, unsigned count,
                        function_ref<Value *(ArrayRef<Value *>)> compute) {
  bool flush = op.has("ftz");
  auto limit = takeRealLimits(op);
  DataType element = type.element();
  Values sources, results;
  for (unsigned i = 1; i <= count; ++i)
    sources.push_back(op.source(i, type));
  for (unsigned lane = 0; lane < type.lanes; ++lane) {
    Values operands;
    for (Value *source : sources)
      operands.push_back(
          widenReal(op, type.lanes == 1 ? source : op.field(source, 16, lane), element, flush));
    Value *result = limit(compute(operands));
    results.push_back(narrowReal(op, flush ? flushDenormal(op, result, element) : result, element));
  }
  op.define(op.pack(results), type);
}

/// The 16-bit instructions that may be fused, as calls that contractNarrowFloats knows.
static void fusibleNarrowArithmetic(Operation &op, DataType type) {
  IRBuilder<> &builder = op.builder;
  const uint32_t operation = StringSwitch<uint32_t>(op.opcode)
                                 .Case("mul", kMultiplies)
                                 .Case("add", kAdds)
                                 .Case("sub", kAdds | kNegatesAddend)
                                 .Default(kNegatesFirst);
  const DataType element = type.element();
  Value *zero = builder.getInt16(0), *first = op.source(1, type);
  Value *second = operation == kNegatesFirst ? first : op.source(2, type);
  const bool saturates = op.has("sat");
  Values results;
  for (unsigned lane = 0; lane < type.lanes; ++lane) {
    Value *other = op.field(second, 16, lane);
    Value *result = op.call("__cucc_ptx_arithmetic_" + element.name, builder.getInt16Ty(),
                            {op.field(first, 16, lane), operation & kMultiplies ? other : zero,
                             operation & kAdds ? other : zero, builder.getInt32(operation)});
    if (saturates)
      result = narrowReal(op, clampToUnit(builder, widenReal(op, result, element, false)), element);
    results.push_back(result);
  }
  op.define(op.pack(results), type);
}

void realArithmetic(Operation &op) {
  StringRef name = op.opcode == "mad" ? "fma" : op.opcode;
  bool divides = name == "div" || name == "rcp" || name == "sqrt";
  DataType type = op.type(divides ? "f32 f64" : kReals.data());
  bool isNarrow = type.element().bits == 16, isFloat = type.name != "f64";
  StringRef rounding = op.modifier(isNarrow ? "rn" : kRoundings.data());
  StringRef approximate = divides ? op.modifier("approx full") : "";
  unsigned count = name == "fma" ? 3 : name == "rcp" || name == "sqrt" ? 1 : 2;
  if (isNarrow && rounding.empty() && name != "fma" && !op.peek("ftz"))
    return fusibleNarrowArithmetic(op, type);

  forEachLane(op, type, count, [&](ArrayRef<Value *> operands) -> Value * {
    Type *real = operands[0]->getType();
    if (name == "fma" && isNarrow)
      return op.call("__cucc_ptx_fma_" + type.element().name, real, operands);
    if (name == "div" && approximate == "approx")
      return op.call("__cucc_math___fdividef", real, operands);
    // Without a rounding modifier, a multiply and an add may be fused.
    if (rounding.empty() && !divides && name != "fma") {
      auto opcode = StringSwitch<llvm::Instruction::BinaryOps>(name)
                        .Case("add", llvm::Instruction::FAdd)
                        .Case("sub", llvm::Instruction::FSub)
                        .Default(llvm::Instruction::FMul);
      return op.builder.CreateBinOpFMF(opcode, operands[0], operands[1], [] {
        FastMathFlags flags;
        flags.setAllowContract();
        return flags;
      }());
    }
    std::string stem =
        name == "fma" ? (isFloat ? "fmaf" : "fma") : (isFloat ? "f" : "d") + name.str();
    return op.call("__cucc_math___" + stem + "_" +
                       (rounding.empty() ? "rn" : roundingSuffix(rounding)),
                   real, operands);
  });
}

void realMinMax(Operation &op) {
  bool greatest = op.opcode == "max";
  Intrinsic::ID id = op.has("NaN") ? (greatest ? Intrinsic::maximum : Intrinsic::minimum)
                                   : (greatest ? Intrinsic::maximumnum : Intrinsic::minimumnum);
  forEachLane(op, op.type(kReals), 2, [&](ArrayRef<Value *> operands) {
    return op.builder.CreateBinaryIntrinsic(id, operands[0], operands[1]);
  });
}

void realSign(Operation &op) {
  bool copies = op.opcode == "copysign";
  DataType type = op.type(kReals);
  if (op.opcode == "neg" && type.element().bits == 16 && !op.peek("ftz"))
    return fusibleNarrowArithmetic(op, type);
  forEachLane(op, type, copies ? 2 : 1, [&](ArrayRef<Value *> operands) -> Value * {
    if (copies)
      return op.builder.CreateCopySign(operands[1], operands[0]);
    return op.opcode == "neg" ? op.builder.CreateFNeg(operands[0])
                              : op.builder.CreateUnaryIntrinsic(Intrinsic::fabs, operands[0]);
  });
}

void realApproximation(Operation &op) {
  op.requiredModifier("approx");
  StringRef name =
      StringSwitch<StringRef>(op.opcode).Case("lg2", "log2").Case("ex2", "exp2").Default(op.opcode);
  DataType type = op.type(name == "rsqrt"                    ? "f32 f64"
                          : name == "exp2" || name == "tanh" ? "f32 f16 f16x2 bf16 bf16x2"
                                                             : "f32");
  forEachLane(op, type, 1, [&](ArrayRef<Value *> operands) {
    return op.call("__cucc_math_" + name + (type.name == "f64" ? "" : "f"), operands[0]->getType(),
                   operands);
  });
}

void testReal(Operation &op) {
  FPClassTest test = StringSwitch<FPClassTest>(
                         op.requiredModifier("finite infinite number notanumber normal subnormal"))
                         .Case("finite", fcFinite)
                         .Case("infinite", fcInf)
                         .Case("number", ~fcNan)
                         .Case("notanumber", fcNan)
                         .Case("normal", fcNormal | fcZero)
                         .Default(fcSubnormal);
  op.define(op.builder.createIsFPClass(op.source(1, op.type("f32 f64")), test), kPred);
}

} // namespace cucc::ptx

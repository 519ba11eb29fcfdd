// Floating-point arithmetic. The 16-bit types are computed in float, one element at a time.

#include "codegen/library/LinkDeviceLibrary.h"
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

Value *widenFloat(Operation &op, Value *value, DataType type, bool flush) {
  if (type.bits == 16)
    value = op.callLibrary("widen_" + type.name, kF32, {value});
  return flush ? flushDenormal(op, value, type) : value;
}

StringRef roundingSuffix(StringRef rounding) {
  return StringSwitch<StringRef>(rounding)
      .Case("", "rn")
      .Case("rm", "rd")
      .Case("rp", "ru")
      .Default(rounding);
}

static DataType typeOf(Value *floatOrDouble) {
  return floatOrDouble->getType()->isDoubleTy() ? *findType("f64") : kF32;
}

Value *narrowFloat(Operation &op, Value *value, DataType type, StringRef rounding) {
  StringRef from = typeOf(value).name, suffix = roundingSuffix(rounding);
  if (type.bits == 16)
    return op.callLibrary(from + "_to_" + type.name + "_" + suffix, type, {value});
  if (from == "f64" && type.bits == 32)
    return op.callMath("__double2float_" + suffix, op.lower(type), {value});
  return op.builder.CreateFPCast(value, op.lower(type));
}

Value *limitFloat(Operation &op, Value *value, StringRef limit) {
  DataType type = typeOf(value);
  return limit.empty() ? value : op.callLibrary(limit + "_" + type.name, type, {value});
}

/// Applies `compute` to each element of `count` sources and writes the result. Handles the
/// modifiers .ftz, .sat and .relu.
static void forEachElement(Operation &op, DataType type, unsigned count,
                           function_ref<Value *(ArrayRef<Value *>)> compute) {
  bool flush = op.has("ftz");
  StringRef limit = op.modifier("sat relu");
  DataType element = type.element();
  Values sources, results;
  for (unsigned i = 1; i <= count; ++i)
    sources.push_back(op.source(i, type));
  for (unsigned index = 0; index < type.elements; ++index) {
    Values operands;
    for (Value *source : sources)
      operands.push_back(widenFloat(op, type.elements == 1 ? source : op.field(source, 16, index),
                                    element, flush));
    Value *result = limitFloat(op, compute(operands), limit);
    results.push_back(
        narrowFloat(op, flush ? flushDenormal(op, result, element) : result, element));
  }
  op.define(op.pack(results), type);
}

/// The approximations with .ftz on doubles read and write only the upper 32 bits.
static Value *approximateUpperWord(Operation &op, Value *value, StringRef function) {
  IRBuilder<> &builder = op.builder;
  auto upperWord = [&](Value *real, uint64_t bias) {
    Value *bits = builder.CreateAdd(builder.CreateBitCast(real, builder.getInt64Ty()),
                                    builder.getInt64(bias));
    return builder.CreateBitCast(builder.CreateAnd(bits, ~0ull << 32), real->getType());
  };
  return upperWord(op.callMath(function, value->getType(), upperWord(value, 0)), 1u << 31);
}

/// Emits a 16-bit instruction that may be fused with another, as a call that contractNarrowFloats
/// recognises.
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
  for (unsigned index = 0; index < type.elements; ++index) {
    Value *other = op.field(second, 16, index);
    Value *result = op.call(codegen::kNarrowArithmeticPrefix + element.name, builder.getInt16Ty(),
                            {op.field(first, 16, index), operation & kMultiplies ? other : zero,
                             operation & kAdds ? other : zero, builder.getInt32(operation)});
    if (saturates)
      result = narrowFloat(op, limitFloat(op, widenFloat(op, result, element), "sat"), element);
    results.push_back(result);
  }
  op.define(op.pack(results), type);
}

void floatArithmetic(Operation &op) {
  StringRef name = op.opcode == "mad" ? "fma" : op.opcode;
  bool divides = name == "div" || name == "rcp" || name == "sqrt";
  DataType type = op.type(divides ? "f32 f64" : kFloats.data());
  bool isNarrow = type.element().bits == 16, isFloat = type.name != "f64";
  StringRef rounding = op.modifier(isNarrow ? "rn" : kRoundings.data());
  StringRef approximate = divides ? op.modifier("approx full") : "";
  unsigned count = name == "fma" ? 3 : name == "rcp" || name == "sqrt" ? 1 : 2;
  if (isNarrow && rounding.empty() && name != "fma" && !op.peek("ftz"))
    return fusibleNarrowArithmetic(op, type);
  if (!isFloat && approximate.empty())
    op.ignore("ftz");

  forEachElement(op, type, count, [&](ArrayRef<Value *> operands) -> Value * {
    Type *computed = operands[0]->getType();
    if (name == "fma" && isNarrow)
      return op.callLibrary("fma_" + type.element().name, kF32, operands);
    if (name == "rcp" && !isFloat && !approximate.empty())
      return approximateUpperWord(op, operands[0], "__drcp_rn");
    if (name == "div" && approximate == "approx")
      return op.callMath("__fdividef", computed, operands);
    // Without a rounding modifier, a multiply and an add may be fused.
    if (rounding.empty() && !divides && name != "fma") {
      auto opcode = StringSwitch<llvm::Instruction::BinaryOps>(name)
                        .Case("add", llvm::Instruction::FAdd)
                        .Case("sub", llvm::Instruction::FSub)
                        .Default(llvm::Instruction::FMul);
      FastMathFlags flags;
      flags.setAllowContract();
      return op.builder.CreateBinOpFMF(opcode, operands[0], operands[1], flags);
    }
    std::string stem =
        name == "fma" ? (isFloat ? "fmaf" : "fma") : (isFloat ? "f" : "d") + name.str();
    return op.callMath("__" + stem + "_" + roundingSuffix(rounding), computed, operands);
  });
}

void floatMinMax(Operation &op) {
  bool greatest = op.opcode == "max";
  Intrinsic::ID id = op.has("NaN") ? (greatest ? Intrinsic::maximum : Intrinsic::minimum)
                                   : (greatest ? Intrinsic::maximumnum : Intrinsic::minimumnum);
  const bool comparesMagnitudes = op.has("xorsign") && !op.requiredModifier("abs").empty();
  forEachElement(op, op.type(kFloats), 2, [&](ArrayRef<Value *> operands) {
    IRBuilder<> &builder = op.builder;
    if (!comparesMagnitudes)
      return builder.CreateBinaryIntrinsic(id, operands[0], operands[1]);
    Value *a = builder.CreateUnaryIntrinsic(Intrinsic::fabs, operands[0]);
    Value *b = builder.CreateUnaryIntrinsic(Intrinsic::fabs, operands[1]);
    Type *word = builder.getIntNTy(a->getType()->getScalarSizeInBits());
    Value *sign = builder.CreateXor(builder.CreateBitCast(operands[0], word),
                                    builder.CreateBitCast(operands[1], word));
    return builder.CreateCopySign(builder.CreateBinaryIntrinsic(id, a, b),
                                  builder.CreateBitCast(sign, a->getType()));
  });
}

void floatSign(Operation &op) {
  bool copies = op.opcode == "copysign";
  DataType type = op.type(kFloats);
  if (op.opcode == "neg" && type.element().bits == 16 && !op.peek("ftz"))
    return fusibleNarrowArithmetic(op, type);
  forEachElement(op, type, copies ? 2 : 1, [&](ArrayRef<Value *> operands) -> Value * {
    if (copies)
      return op.builder.CreateCopySign(operands[1], operands[0]);
    return op.opcode == "neg" ? op.builder.CreateFNeg(operands[0])
                              : op.builder.CreateUnaryIntrinsic(Intrinsic::fabs, operands[0]);
  });
}

void floatApproximation(Operation &op) {
  op.requiredModifier("approx");
  StringRef name =
      StringSwitch<StringRef>(op.opcode).Case("lg2", "log2").Case("ex2", "exp2").Default(op.opcode);
  DataType type = op.type(name == "rsqrt"                    ? "f32 f64"
                          : name == "exp2" || name == "tanh" ? "f32 f16 f16x2 bf16 bf16x2"
                                                             : "f32");
  const bool isCoarse = type.name == "f64" && op.peek("ftz");
  forEachElement(op, type, 1, [&](ArrayRef<Value *> operands) {
    if (isCoarse)
      return approximateUpperWord(op, operands[0], name);
    return op.callMath(name + (type.name == "f64" ? "" : "f"), operands[0]->getType(), operands);
  });
}

void testFloat(Operation &op) {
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

// Integer arithmetic. defineArithmetic later keeps the divisions from trapping.

#include "codegen/ptx/Opcodes.h"

using namespace llvm;

namespace cucc::ptx {

/// Adds or subtracts. An opcode that ends in `c` also reads the carry flag, and the modifier .cc
/// writes it.
static Value *addWithCarry(Operation &op, Value *a, Value *b, bool subtracts) {
  IRBuilder<> &builder = op.builder;
  llvm::Instruction::BinaryOps opcode = subtracts ? llvm::Instruction::Sub : llvm::Instruction::Add;
  bool setsCarry = op.has("cc");
  // The carry is computed by a comparison, which vectorises better than LLVM's overflow intrinsics.
  auto step = [&](Value *left, Value *right) {
    Value *result = builder.CreateBinOp(opcode, left, right);
    return std::pair(result, subtracts ? builder.CreateICmpULT(left, right)
                                       : builder.CreateICmpULT(result, left));
  };
  // A GPU subtracts by adding the complement, so its flag holds the opposite of a borrow.
  auto asFlag = [&](Value *bit) { return subtracts ? builder.CreateNot(bit) : bit; };
  auto [result, carry] = step(a, b);
  if (op.opcode.ends_with("c")) {
    Value *carryIn = asFlag(builder.CreateLoad(builder.getInt1Ty(), op.translator.carryFlag()));
    auto [total, secondCarry] = step(result, builder.CreateZExt(carryIn, a->getType()));
    result = total;
    carry = builder.CreateOr(carry, secondCarry);
  }
  if (setsCarry)
    builder.CreateStore(asFlag(carry), op.translator.carryFlag());
  return result;
}

static Value *addTerm(Operation &op, Value *a, Value *b, DataType type, bool subtracts = false) {
  if (type.name == "s32" && op.has("sat"))
    return op.builder.CreateBinaryIntrinsic(subtracts ? Intrinsic::ssub_sat : Intrinsic::sadd_sat,
                                            a, b);
  return addWithCarry(op, a, b, subtracts);
}

void integerAdd(Operation &op) {
  DataType type = op.type(kIntegers);
  Value *a = op.source(1, type), *b = op.source(2, type);
  op.define(addTerm(op, a, b, type, op.opcode.starts_with("sub")), type);
}

void integerMultiply(Operation &op) {
  bool is24 = op.opcode.ends_with("24");
  StringRef half = op.requiredModifier(is24 || op.opcode == "madc" ? "lo hi" : "lo hi wide");
  DataType type = op.type(is24 ? "u32 s32" : half == "wide" ? "u16 u32 s16 s32" : kIntegers.data());
  auto factor = [&](unsigned index) {
    Value *value = op.resize(op.source(index, type), is24 ? 24 : type.bits, type);
    return op.resize(value, half == "lo" ? type.bits : 2 * type.bits, type);
  };
  Value *a = factor(1), *product = op.builder.CreateMul(a, factor(2));
  if (half == "hi")
    product = op.resize(op.builder.CreateLShr(product, is24 ? 16 : type.bits), type.bits, type);
  if (half == "wide")
    type = type.withBits(2 * type.bits);
  if (op.opcode.starts_with("mad"))
    product = addTerm(op, product, op.source(3, type), type);
  op.define(product, type);
}

void integerDivide(Operation &op) {
  using Binary = llvm::Instruction::BinaryOps;
  DataType type = op.type(kIntegers);
  Binary opcode = op.opcode == "div" ? (type.isSigned() ? Binary::SDiv : Binary::UDiv)
                                     : (type.isSigned() ? Binary::SRem : Binary::URem);
  Value *a = op.source(1, type), *b = op.source(2, type);
  op.define(op.builder.CreateBinOp(opcode, a, b), type);
}

static Value *minOrMax(Operation &op, bool greatest, Value *a, Value *b, DataType type) {
  return op.builder.CreateBinaryIntrinsic(
      greatest ? (type.isSigned() ? Intrinsic::smax : Intrinsic::umax)
               : (type.isSigned() ? Intrinsic::smin : Intrinsic::umin),
      a, b);
}

void integerMinMax(Operation &op) {
  DataType type = op.type(kIntegers);
  Value *a = op.source(1, type), *b = op.source(2, type);
  op.define(minOrMax(op, op.opcode == "max", a, b, type), type);
}

void integerNegate(Operation &op) {
  DataType type = op.type("s16 s32 s64");
  Value *a = op.source(1, type), *negated = op.builder.CreateNeg(a);
  op.define(op.opcode == "neg" ? negated : minOrMax(op, true, a, negated, type), type);
}

void sumOfDifferences(Operation &op) {
  DataType type = op.type(kIntegers);
  Value *a = op.source(1, type), *b = op.source(2, type);
  Value *greater = minOrMax(op, true, a, b, type);
  Value *distance = op.builder.CreateSub(greater, minOrMax(op, false, a, b, type));
  op.define(op.builder.CreateAdd(distance, op.source(3, type)), type);
}

void dotProduct(Operation &op) {
  unsigned firstByte = op.opcode == "dp2a" && op.requiredModifier("lo hi") == "hi" ? 2 : 0;
  DataType a = op.type("u32 s32"), b = op.type("u32 s32");
  op.defineByLibrary(
      op.opcode + "_" + a.name + "_" + b.name, kB32,
      {op.source(1, a), op.source(2, b), op.source(3, kB32), op.builder.getInt32(firstByte)});
}

} // namespace cucc::ptx

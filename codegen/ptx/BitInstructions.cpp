// Logic, shifts and bit fields. A shift by the width or more is emitted as a plain shift, because
// defineArithmetic later gives every shift the clamping that PTX specifies.

#include "codegen/ptx/Opcodes.h"

#include <llvm/ADT/StringSwitch.h>

using namespace llvm;

namespace cucc::ptx {

// The shift is inserted directly, because IRBuilder would fold a constant shift by the full width
// to poison.
static Value *shiftBy(Operation &op, llvm::Instruction::BinaryOps opcode, Value *value,
                      Value *amount) {
  unsigned bits = value->getType()->getIntegerBitWidth();
  amount = op.builder.CreateBinaryIntrinsic(Intrinsic::umin, amount, op.builder.getInt32(bits));
  return op.builder.Insert(BinaryOperator::Create(opcode, value, op.resize(amount, bits, kU32)));
}
static Value *shiftLeft(Operation &op, Value *value, Value *amount) {
  return shiftBy(op, llvm::Instruction::Shl, value, amount);
}
static Value *shiftRight(Operation &op, Value *value, Value *amount, DataType type) {
  return shiftBy(op, type.isSigned() ? llvm::Instruction::AShr : llvm::Instruction::LShr, value,
                 amount);
}

static Value *lowBits(Operation &op, Value *count, DataType type) {
  return op.builder.CreateNot(shiftLeft(op, Constant::getAllOnesValue(op.lower(type)), count));
}

/// Returns the low `count` bits of `value`, sign-extended if `type` is signed and otherwise
/// zero-extended.
static Value *extend(Operation &op, Value *value, Value *count, DataType type) {
  if (!type.isSigned())
    return op.builder.CreateAnd(value, lowBits(op, count, type));
  Value *unused =
      op.builder.CreateBinaryIntrinsic(Intrinsic::usub_sat, op.builder.getInt32(type.bits), count);
  return shiftRight(op, shiftLeft(op, value, unused), unused, type);
}

Value *applyLogic(Operation &op, StringRef name, Value *a, Value *b) {
  return name == "and"  ? op.builder.CreateAnd(a, b)
         : name == "or" ? op.builder.CreateOr(a, b)
                        : op.builder.CreateXor(a, b);
}

void logic(Operation &op) {
  DataType type = op.type("b16 b32 b64 pred");
  Value *a = op.source(1, type);
  if (op.opcode == "not")
    return op.define(op.builder.CreateNot(a), type);
  if (op.opcode == "cnot")
    return op.define(op.resize(op.builder.CreateIsNull(a), type.bits, type), type);
  op.define(applyLogic(op, op.opcode, a, op.source(2, type)), type);
}

/// Computes the Boolean function of `inputs` that has the truth table `table`, by recursion on the
/// first input.
static Value *fromTruthTable(IRBuilder<> &builder, ArrayRef<Value *> inputs, unsigned table) {
  if (inputs.empty())
    return builder.getInt32(table & 1 ? ~0u : 0);
  unsigned half = 1u << (inputs.size() - 1);
  Value *ifClear = fromTruthTable(builder, inputs.drop_front(), table);
  Value *change = fromTruthTable(builder, inputs.drop_front(), table ^ table >> half);
  return builder.CreateXor(builder.CreateAnd(inputs.front(), change), ifClear);
}

void lookUpLogic(Operation &op) {
  DataType type = op.type("b32");
  Values inputs = {op.source(1, type), op.source(2, type), op.source(3, type)};
  if (op.operand(4).kind != Operand::Integer)
    op.fail("the truth table must be a constant");
  Value *result = fromTruthTable(op.builder, inputs, op.operand(4).bits), *predicate = nullptr;
  if (StringRef combiner = op.modifier("and or"); !combiner.empty())
    predicate = applyLogic(op, combiner, op.builder.CreateIsNotNull(result), op.source(5, kPred));
  op.define(result, type, predicate);
}

void shift(Operation &op) {
  bool left = op.opcode == "shl";
  DataType type = op.type(left ? "b16 b32 b64" : "b16 b32 b64 u16 u32 u64 s16 s32 s64");
  Value *a = op.source(1, type), *amount = op.source(2, kU32);
  op.define(left ? shiftLeft(op, a, amount) : shiftRight(op, a, amount, type), type);
}

void funnelShift(Operation &op) {
  StringRef direction = op.requiredModifier("l r");
  StringRef clamps = op.requiredModifier("wrap clamp") == "clamp" ? "c" : "";
  DataType type = op.type("b32");
  op.defineByLibrary("shf_" + direction + clamps, type,
                     {op.source(1, type), op.source(2, type), op.source(3, kU32)});
}

static Value *leadingZeros(Operation &op, Value *value) {
  return op.resize(op.builder.CreateBinaryIntrinsic(Intrinsic::ctlz, value, op.builder.getFalse()),
                   32, kU32);
}

void countBits(Operation &op) {
  DataType type = op.type("b32 b64");
  Value *a = op.source(1, type);
  if (op.opcode == "brev")
    op.define(op.builder.CreateUnaryIntrinsic(Intrinsic::bitreverse, a), type);
  else if (op.opcode == "clz")
    op.define(leadingZeros(op, a), kU32);
  else
    op.define(op.resize(op.builder.CreateUnaryIntrinsic(Intrinsic::ctpop, a), 32, kU32), kU32);
}

void findBit(Operation &op) {
  IRBuilder<> &builder = op.builder;
  DataType type = op.type("u32 u64 s32 s64");
  Value *a = op.source(1, type);
  if (type.isSigned())
    a = builder.CreateXor(a, builder.CreateAShr(a, type.bits - 1));
  Value *zeros = leadingZeros(op, a);
  op.define(op.has("shiftamt")
                ? builder.CreateSelect(builder.CreateIsNull(a), builder.getInt32(~0u), zeros)
                : builder.CreateSub(builder.getInt32(type.bits - 1), zeros),
            kU32);
}

/// Reads a bit position or a length in a value of `type`. For 32 bits only its low byte counts.
static Value *positionSource(Operation &op, unsigned index, DataType type) {
  return op.builder.CreateAnd(op.source(index, kU32), type.bits == 32 ? 0xff : ~0u);
}

void extractBits(Operation &op) {
  DataType type = op.type("u32 u64 s32 s64");
  Value *a = op.source(1, type), *shifted = shiftRight(op, a, positionSource(op, 2, type), type);
  op.define(extend(op, shifted, positionSource(op, 3, type), type), type);
}

void insertBits(Operation &op) {
  DataType type = op.type("b32 b64");
  Value *inserted = op.source(1, type), *base = op.source(2, type),
        *position = positionSource(op, 3, type);
  Value *mask = shiftLeft(op, lowBits(op, positionSource(op, 4, type), type), position);
  Value *change = op.builder.CreateXor(shiftLeft(op, inserted, position), base);
  op.define(op.builder.CreateXor(op.builder.CreateAnd(change, mask), base), type);
}

/// Takes the modifier .wrap or .clamp, and returns the mask to apply to a bit position or a length.
static unsigned takePositionMask(Operation &op) {
  return op.requiredModifier("wrap clamp") == "wrap" ? 31 : ~0u;
}

void bitMask(Operation &op) {
  unsigned mask = takePositionMask(op);
  DataType type = op.type("b32");
  Value *position = op.builder.CreateAnd(op.source(1, kU32), mask);
  Value *ones = lowBits(op, op.builder.CreateAnd(op.source(2, kU32), mask), type);
  op.define(shiftLeft(op, ones, position), type);
}

void extendBits(Operation &op) {
  unsigned mask = takePositionMask(op);
  DataType type = op.type("u32 s32");
  Value *a = op.source(1, type);
  op.define(extend(op, a, op.builder.CreateAnd(op.source(2, kU32), mask), type), type);
}

void findNthSet(Operation &op) {
  DataType type = op.type("b32");
  op.defineByLibrary("fns", type, {op.source(1, type), op.source(2, type), op.source(3, type)});
}

void permuteBytes(Operation &op) {
  IRBuilder<> &builder = op.builder;
  DataType type = op.type("b32");
  Value *a = op.source(1, type), *b = op.source(2, type), *selector = op.source(3, type);
  // Each mode is a table of four selectors, and the low two bits of the operand choose one.
  if (uint64_t selectors = StringSwitch<uint64_t>(op.modifier("f4e b4e rc8 ecl ecr rc16"))
                               .Case("f4e", 0x6543'5432'4321'3210)
                               .Case("b4e", 0x0123'7012'6701'5670)
                               .Case("rc8", 0x3333'2222'1111'0000)
                               .Case("ecl", 0x3333'3222'3211'3210)
                               .Case("ecr", 0x3210'2210'1110'0000)
                               .Case("rc16", 0x3232'1010'3232'1010)
                               .Default(0)) {
    Value *offset = builder.CreateShl(builder.CreateAnd(selector, 3), 4);
    selector = op.resize(shiftRight(op, builder.getInt64(selectors), offset, kB64), 32, kB32);
  }
  op.defineByLibrary("prmt", type, {a, b, selector});
}

} // namespace cucc::ptx

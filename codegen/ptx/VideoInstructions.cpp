// The video instructions, which work on bytes and halves that their operands' suffixes select.
// Everything is computed in signed integers wide enough not to overflow.

#include "codegen/ptx/Opcodes.h"

using namespace llvm;

namespace cucc::ptx {
namespace {

constexpr StringLiteral kWords = "u32 s32";

/// An operand such as `a.b2`, or `a.h10` with the parts listed from the highest down.
struct Selection {
  Operand operand;
  unsigned bits = 32;
  SmallVector<unsigned, 4> parts;
};

} // namespace

/// Splits operand `index` into a register and its selector suffix. The selector may name any byte
/// or half of `words` registers.
static Selection takeSelection(Operation &op, unsigned index, unsigned words = 1) {
  Selection selection{op.operand(index), 32, {}};
  const StringRef suffix = selection.operand.suffix;
  if (suffix.size() < 2 || (!suffix.starts_with("b") && !suffix.starts_with("h")))
    return selection;
  selection.operand.suffix = {};
  selection.bits = suffix.front() == 'b' ? 8 : 16;
  for (char digit : reverse(suffix.drop_front())) {
    unsigned part = digit - '0';
    if (part >= 32 * words / selection.bits)
      op.fail("invalid selector '." + suffix + "'");
    else
      selection.parts.push_back(part);
  }
  return selection;
}

/// Reads the selected part, extended to 64 bits.
static Value *selectedValue(Operation &op, Selection selection, DataType type) {
  Value *word = op.read(selection.operand, type);
  if (selection.parts.size() != (selection.bits == 32 ? 0 : 1))
    op.fail("expected a selector of one part");
  return op.resize(op.field(word, selection.bits, selection.parts.empty() ? 0 : selection.parts[0]),
                   64, type);
}

/// Applies one of the operations that the SIMD intrinsics are made of, such as "add" or "lt".
static Value *combine(Operation &op, StringRef name, Value *a, Value *b) {
  unsigned bits = a->getType()->getIntegerBitWidth();
  return op.callLibrary("video_" + name + "_" + Twine(bits), kS32.withBits(bits), {a, b});
}

/// Takes the modifiers of the main operation, and returns a function that performs it.
static std::function<Value *(Value *, Value *)> takeOperation(Operation &op) {
  IRBuilder<> &builder = op.builder;
  StringRef name = op.opcode.drop_front().rtrim("24");
  if (name == "set")
    return [&op, comparison = op.requiredModifier("eq ne lt le gt ge")](Value *a, Value *b) {
      return op.builder.CreateAnd(combine(op, comparison, a, b), 1);
    };
  if (!name.starts_with("sh"))
    return [&op, name](Value *a, Value *b) { return combine(op, name, a, b); };
  return [&builder, name, wraps = op.requiredModifier("clamp wrap") == "wrap"](Value *a, Value *b) {
    b = wraps ? builder.CreateAnd(b, 31)
              : builder.CreateBinaryIntrinsic(Intrinsic::umin, b, builder.getInt64(32));
    return name == "shl" ? builder.CreateShl(a, b) : builder.CreateAShr(a, b);
  };
}

// The GPUs since sm_70 emulate the scalar instructions, and depart from the manual wherever a
// result does not fit. The next three functions follow what a GPU does.

/// Applies .sat to the result for a destination of `bits` bits.
static Value *saturate(Operation &op, Value *result, DataType type, unsigned bits) {
  IRBuilder<> &builder = op.builder;
  // A shift keeps 34 bits, and saturates to a word whatever the destination.
  if (op.opcode.starts_with("vsh"))
    return op.clampTo(op.resize(op.field(result, 34, 0), 64, kS32), type);
  // A negative result counts as a large one.
  if (bits < 32)
    return builder.CreateBinaryIntrinsic(Intrinsic::umin, result,
                                         builder.getInt64(maxUIntN(bits - type.isSigned())));
  return type.isSigned()
             ? op.clampTo(result, type)
             : builder.CreateBinaryIntrinsic(Intrinsic::smax, result, builder.getInt64(0));
}

/// Applies the secondary operation `name`, which is "add", "min" or "max".
static Value *accumulate(Operation &op, StringRef name, Value *result, DataType type) {
  Value *other = op.resize(op.source(3, type), 64, type);
  if (op.opcode == "vadd" || op.opcode == "vsub")
    result = op.resize(op.field(result, 32, 0), 64, kS32);
  if (name == "add" || type.isSigned())
    return combine(op, name, result, other);
  return op.builder.CreateBinaryIntrinsic(name == "min" ? Intrinsic::umin : Intrinsic::umax, result,
                                          other);
}

/// Puts the result into the selected part of the last operand. The upper half gets the result's
/// upper half, whereas any byte gets its lowest byte.
static Value *merge(Operation &op, Value *result, const Selection &destination, DataType type) {
  Value *rest = op.source(3, type);
  Values fields;
  for (unsigned i = 0; i < 32 / destination.bits; ++i)
    fields.push_back(i == destination.parts[0]
                         ? op.field(result, destination.bits, destination.bits == 16 ? i : 0)
                         : op.field(rest, destination.bits, i));
  return op.pack(fields);
}

void scalarVideo(Operation &op) {
  // vset names no type for its result, which has that of the first source.
  const DataType type = op.type(kWords), aType = op.opcode == "vset" ? type : op.type(kWords);
  const DataType bType = op.type(kWords);
  Selection destination = takeSelection(op, 0);
  Value *a = selectedValue(op, takeSelection(op, 1), aType);
  Value *result = takeOperation(op)(a, selectedValue(op, takeSelection(op, 2), bType));
  if (op.has("sat"))
    result = saturate(op, result, type, destination.bits);
  if (StringRef second = op.modifier("add min max"); !second.empty()) {
    result = accumulate(op, second, result, type);
  } else if (!destination.parts.empty()) {
    result = merge(op, result, destination, type);
  } else if (op.operandCount() > 3) {
    op.source(3, type);
  }
  op.write(destination.operand, op.resize(result, 32, type), type);
}

void videoMultiplyAdd(Operation &op) {
  IRBuilder<> &builder = op.builder;
  op.type(kWords);
  DataType aType = op.type(kWords), bType = op.type(kWords);
  Selection a = takeSelection(op, 1), b = takeSelection(op, 2), c = takeSelection(op, 3);
  bool negatesProduct =
      std::exchange(a.operand.negated, false) != std::exchange(b.operand.negated, false);
  bool subtracts = std::exchange(c.operand.negated, false);
  // The result's signedness follows from the source operands, not from the destination type.
  DataType type = aType.isSigned() || bType.isSigned() || negatesProduct || subtracts ? kS32 : kU32;
  // A GPU treats an operand without a selector as signed, whatever its type says.
  auto input = [&](const Selection &selection, DataType own) {
    return selectedValue(op, selection, selection.bits == 32 ? kS32 : own);
  };
  Value *left = input(a, aType), *product = builder.CreateMul(left, input(b, bType));
  Value *result = combine(op, subtracts ? "sub" : "add",
                          negatesProduct ? builder.CreateNeg(product) : product, input(c, type));
  result = builder.CreateAdd(result, builder.getInt64(op.has("po")));
  if (StringRef scale = op.modifier("shr7 shr15"); !scale.empty())
    result =
        builder.CreateBinOp(type.isSigned() ? llvm::Instruction::AShr : llvm::Instruction::LShr,
                            result, builder.getInt64(scale == "shr7" ? 7 : 15));
  op.define(op.resize(op.has("sat") ? op.clampTo(result, type) : result, 32, type), type);
}

void packedVideo(Operation &op) {
  unsigned count = op.opcode.back() - '0', bits = 32 / count;
  DataType type = op.opcode.starts_with("vset") ? kU32 : op.type(kWords);
  DataType types[] = {op.type(kWords), op.type(kWords)};
  Selection destination = takeSelection(op, 0);
  Selection sources[] = {takeSelection(op, 1, 2), takeSelection(op, 2, 2)};
  Value *words[] = {op.read(sources[0].operand, kB32), op.read(sources[1].operand, kB32)};
  for (const Selection &source : sources)
    if (source.bits != 32 && (source.bits != bits || source.parts.size() != count))
      return op.fail("expected a selector of " + Twine(count) + " parts");
  auto input = [&](unsigned side, unsigned index) {
    unsigned part = sources[side].parts.empty() ? side * count + index : sources[side].parts[index];
    return op.resize(op.field(words[part / count], bits, part % count), 32, types[side]);
  };

  auto operation = takeOperation(op);
  bool saturates = op.has("sat"), accumulates = op.has("add");
  Value *rest = op.source(3, kB32), *sum = rest;
  Values fields;
  for (unsigned index = 0; index < count; ++index) {
    fields.push_back(op.field(rest, bits, index));
    if (!destination.parts.empty() && !is_contained(destination.parts, index))
      continue;
    Value *a = input(0, index), *result = operation(a, input(1, index));
    result = saturates ? op.clampTo(result, type.withBits(bits)) : result;
    sum = op.builder.CreateAdd(sum, result);
    fields.back() = op.field(result, bits, 0);
  }
  op.write(destination.operand, accumulates ? sum : op.pack(fields), kB32);
}

} // namespace cucc::ptx

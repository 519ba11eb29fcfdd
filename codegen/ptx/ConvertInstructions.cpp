// Moves, and conversions of numbers and addresses.

#include "codegen/ptx/Opcodes.h"

#include <llvm/ADT/StringSwitch.h>

using namespace llvm;

namespace cucc::ptx {

constexpr StringLiteral kNumbers = "u8 u16 u32 u64 s8 s16 s32 s64 f16 bf16 f32 f64";
constexpr StringLiteral kSpaces = "global shared shared::cta local const param param::entry";

void move(Operation &op) {
  DataType type = op.type("pred b16 b32 b64 b128 u16 u32 u64 s16 s32 s64 f32 f64");
  if (StringRef vector = op.modifier("v2 v4"); !vector.empty())
    return op.writeVector(op.operand(0), op.sources(1, vector.back() - '0', type), type);
  const unsigned packed = op.parts(op.operand(1)).size();
  const unsigned count = std::max<unsigned>(op.parts(op.operand(0)).size(), packed);
  if (count == 1)
    return op.writeVector(op.operand(0), op.source(1, type), type);
  if (type.kind != DataType::Untyped || (count != 2 && count != 4))
    return op.fail("only a bit type can be split into two or four parts");
  DataType part = type.withBits(type.bits / count);
  if (packed > 1)
    return op.define(op.pack(op.sources(1, count, part)), type);
  Value *whole = op.source(1, type);
  for (auto [index, destination] : enumerate(op.parts(op.operand(0), count)))
    op.write(destination, op.field(whole, part.bits, index), part);
}

static Value *roundToIntegral(Operation &op, Value *value, StringRef rounding) {
  return op.builder.CreateUnaryIntrinsic(StringSwitch<Intrinsic::ID>(rounding)
                                             .Case("rni", Intrinsic::rint)
                                             .Case("rmi", Intrinsic::floor)
                                             .Case("rpi", Intrinsic::ceil)
                                             .Default(Intrinsic::trunc),
                                         value);
}

static Value *integerToInteger(Operation &op, Value *value, DataType from, DataType to) {
  if (op.has("sat"))
    value = op.clampTo(op.resize(value, 2 * std::max(from.bits, to.bits), from), to);
  return op.resize(value, to.bits, from);
}

static Value *floatToInteger(Operation &op, Value *value, DataType to) {
  IRBuilder<> &builder = op.builder;
  op.ignore("sat");
  if (StringRef rounding = op.requiredModifier("rni rzi rmi rpi"); rounding != "rzi")
    value = roundToIntegral(op, value, rounding);
  // defineArithmetic later makes this cast saturate. It is inserted directly, because the builder
  // would fold a constant that is out of range to poison.
  if (to.bits >= 32)
    return builder.Insert(
        CastInst::Create(to.isSigned() ? CastInst::FPToSI : CastInst::FPToUI, value, op.lower(to)));
  Value *integer = builder.CreateIntrinsic(builder.getInt32Ty(), Intrinsic::fptosi_sat, {value});
  integer = op.resize(op.clampTo(integer, to), to.bits, to);
  if (value->getType()->isFloatTy())
    return integer;
  return builder.CreateSelect(builder.CreateFCmpUNO(value, value),
                              builder.getInt(APInt::getSignMask(to.bits)), integer);
}

/// Converts an integer to a float or a double. If `to` has 16 bits, the caller rounds the result
/// again, and the two roundings give the same result as one.
static Value *integerToFloat(Operation &op, Value *value, DataType from, DataType to,
                             StringRef rounding) {
  Type *type = to.name == "f32" ? op.builder.getFloatTy() : op.builder.getDoubleTy();
  if ((rounding == "rn" && to.bits > 16) || (from.bits <= 32 && type->isDoubleTy()))
    return from.isSigned() ? op.builder.CreateSIToFP(value, type)
                           : op.builder.CreateUIToFP(value, type);
  return op.callMath("__" + Twine(from.isSigned() ? "ll2" : "ull2") +
                         (type->isFloatTy() ? "float_" : "double_") + roundingSuffix(rounding),
                     type, {op.resize(value, 64, from)});
}

/// Translates cvt.pack, which saturates two integers and packs them into the low bits of the
/// result. Any remaining bits are filled from the low bits of the third source.
static void packIntegers(Operation &op) {
  op.requiredModifier("sat");
  DataType to = op.type("u16 s16 u8 s8 u4 s4 u2 s2"), from = op.type("s32");
  auto part = [&](unsigned index) {
    return op.resize(op.clampTo(op.source(index, from), to), to.bits, to);
  };
  Value *packed = op.word(op.pack({part(2), part(1)}));
  if (to.bits < 16)
    packed = op.builder.CreateOr(op.builder.CreateShl(op.source(3, op.type("b32")), 2 * to.bits),
                                 packed);
  op.define(packed, kB32);
}

/// Applies .satfinite to a float that is about to be rounded to `type`. A NaN stays a NaN.
static Value *limitToFinite(Operation &op, Value *value, DataType type) {
  IRBuilder<> &builder = op.builder;
  Value *largest = ConstantFP::get(value->getType(), type.name == "f16"    ? 0x1.ffcp15
                                                     : type.name == "bf16" ? 0x1.fep127
                                                                           : 0x1.ffcp127);
  Value *overflows =
      builder.CreateFCmpOGT(builder.CreateUnaryIntrinsic(Intrinsic::fabs, value), largest);
  return builder.CreateSelect(overflows, builder.CreateCopySign(largest, value), value);
}

static Value *convertToFloat(Operation &op, DataType from, DataType to) {
  // A GPU does not flush a float on its way to a half.
  const bool flush = op.has("ftz") && to.element().name != "f16";
  StringRef limit = op.modifier("sat relu");
  const bool staysFinite = from.name == "f32" && to.element().bits == 16 && op.has("satfinite");
  StringRef toIntegral = from.name == to.name ? op.modifier("rni rzi rmi rpi") : "";
  bool exact = from.isFloatingPoint() && (from.name == to.name || from.bits < to.element().bits);
  StringRef rounding = exact ? "rn" : op.requiredModifier(kRoundings);
  if (from.name == "bf16" && to.name == "f32")
    op.ignore(kRoundings);
  Values elements;
  // The first source goes to the upper element.
  for (unsigned index = to.elements; index > 0; --index) {
    Value *value = op.source(index, from);
    value = from.isFloatingPoint() ? widenFloat(op, value, from, flush && from.name == "f32")
                                   : integerToFloat(op, value, from, to, rounding);
    if (!toIntegral.empty())
      value = roundToIntegral(op, value, toIntegral);
    if (staysFinite)
      value = limitToFinite(op, value, to.element());
    value = narrowFloat(op, limitFloat(op, value, limit), to.element(), rounding);
    elements.push_back(flush && to.name == "f32" ? widenFloat(op, value, to, true) : value);
  }
  return op.pack(elements);
}

void convert(Operation &op) {
  if (op.has("pack"))
    return packIntegers(op);
  op.allowWiderRegisters();
  DataType to = op.type((kNumbers + " f16x2 bf16x2 tf32").str());
  DataType from = op.type(to.elements > 1 || to.name == "tf32" ? "f32" : kNumbers.data());
  if (to.name == "tf32") {
    op.requiredModifier("rna");
    Value *value = op.source(1, from);
    op.defineByLibrary("to_tf32", to, {op.has("satfinite") ? limitToFinite(op, value, to) : value});
  } else if (to.isFloatingPoint()) {
    op.define(convertToFloat(op, from, to), to);
  } else if (from.isFloatingPoint()) {
    op.define(floatToInteger(op, widenFloat(op, op.source(1, from), from, op.has("ftz")), to), to);
  } else {
    op.define(integerToInteger(op, op.source(1, from), from, to), to);
  }
}

void convertAddress(Operation &op) {
  bool fromGeneric = op.has("to"), shared = op.requiredModifier(kSpaces).starts_with("shared");
  DataType type = op.type("u64");
  Value *address = op.source(1, type);
  if (shared)
    address = fromGeneric ? op.sharedAddress(address) : op.sharedPointer(address);
  else // The value stays the same, but the cast tells recoverPointers that it is a pointer.
    address = op.builder.CreateIntToPtr(address, op.builder.getPtrTy());
  op.define(address, type);
}

void testAddress(Operation &op) {
  StringRef space = op.requiredModifier(kSpaces).split(':').first;
  op.allowWiderRegisters();
  Value *pointer = op.builder.CreateIntToPtr(op.source(1, kB64), op.builder.getPtrTy());
  op.defineByLibrary("is_" + space, kPred, {pointer});
}

} // namespace cucc::ptx

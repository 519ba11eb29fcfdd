// The instructions on texture objects and surface objects.

#include "codegen/library/LinkDeviceLibrary.h"
#include "codegen/ptx/Opcodes.h"

#include "surface_types.h"

using namespace llvm;

namespace cucc::ptx {
namespace {

/// The operand [object, {layer, coordinates}].
struct Location {
  Value *object, *layer;
  Values coordinates;
};

} // namespace

/// Returns the number of coordinates. `shape` is a modifier such as 2d or cube, with an `a` in
/// front if it has layers.
static unsigned dimensionsOf(StringRef shape) {
  return shape.ends_with("cube") ? 3 : shape.ltrim('a').front() - '0';
}

/// Reads one value for each dimension of `shape`, and pads them to three with zeros.
static Values readTriple(Operation &op, ArrayRef<Operand> parts, StringRef shape, DataType type) {
  Values values(3, Constant::getNullValue(op.lower(type)));
  for (auto [value, part] : zip(values, parts.take_front(dimensionsOf(shape))))
    value = op.read(part, type);
  return values;
}

static Value *takeObject(Operation &op, unsigned index) {
  if (op.operand(index).kind != Operand::Address)
    op.fail("expected an object in brackets");
  return op.read({Operand::Name, op.operand(index).name}, kB64);
}

static Location takeLocation(Operation &op, unsigned index, StringRef shape, DataType type) {
  Value *object = takeObject(op, index), *layer = op.builder.getInt32(0);
  ArrayRef<Operand> parts = op.operand(index).parts;
  if (shape.starts_with("a") && !parts.empty())
    layer = op.read(parts.consume_front(), kU32);
  if (parts.size() < dimensionsOf(shape))
    op.fail("too few coordinates");
  return {object, layer, readTriple(op, parts, shape, type)};
}

/// Reads a gradient or an offset into an array for the device library. An offset, which has an
/// integer `type`, is optional and defaults to zero.
static Value *takeVector(Operation &op, unsigned index, StringRef shape, DataType type) {
  std::vector<Operand> parts;
  if (index < op.operandCount() || type.isFloatingPoint())
    parts = op.parts(op.operand(index), PowerOf2Ceil(dimensionsOf(shape)));
  return op.spill(readTriple(op, parts, shape, type));
}

static void writeTexel(Operation &op, Values channels, DataType type) {
  const Operand *destination = &op.operand(0);
  if (destination->kind == Operand::Pair) {
    // No texture is sparse, so every texel is resident.
    op.write(destination->parts[1], op.builder.getTrue(), kPred);
    destination = destination->parts.data();
  }
  if (type.element().bits == 16)
    for (Value *&channel : channels)
      channel = narrowFloat(op, channel, type.element());
  for (auto [i, part] : enumerate(op.parts(*destination, 4 / type.elements)))
    op.write(part, op.pack(ArrayRef(channels).slice(i * type.elements, type.elements)), type);
}

void fetchTexel(Operation &op) {
  IRBuilder<> &builder = op.builder;
  bool gathers = op.opcode == "tld4";
  StringRef shape =
      op.requiredModifier(gathers ? "2d a2d cube acube" : "1d 2d 3d a1d a2d cube acube");
  DataType type = op.type(gathers ? "f32 u32 s32" : "f32 u32 s32 f16 f16x2");
  op.requiredModifier(type.elements == 2 ? "v2" : "v4");
  DataType coordinate = op.type(gathers || shape.ends_with("cube") ? "f32" : "f32 s32");
  Location location = takeLocation(op, 1, shape, coordinate);
  std::string kind = type.isFloatingPoint() ? "float" : "integer", base = shape.ltrim('a').str();
  Value *at = op.spill(location.coordinates);

  StringRef mipmap = gathers ? "" : op.modifier("base level grad");
  unsigned next = 2;
  Value *level = Constant::getNullValue(op.lower(coordinate));
  if (gathers) {
    level = builder.getInt32(StringRef("rgba").find(op.requiredModifier("r g b a")));
  } else if (mipmap == "level") {
    level = op.source(next++, coordinate);
  } else if (mipmap == "grad" && coordinate.isFloatingPoint()) {
    level = op.callLibrary(
        "level_" + base, kF32,
        {location.object, at, takeVector(op, 2, shape, kF32), takeVector(op, 3, shape, kF32)});
    next = 4;
  }
  if (op.operandCount() > next + 1 || (op.operandCount() > next && shape != "1d" &&
                                       shape != "a1d" && op.operand(next).kind != Operand::Vector))
    return op.fail("depth comparison is not supported");

  AllocaInst *texel =
      op.spill(Values(4, Constant::getNullValue(op.lower(type.isFloatingPoint() ? kF32 : kB32))));
  op.callLibrary(
      op.opcode + "_" + kind + "_" + (coordinate.isFloatingPoint() ? base : "element"),
      {texel, location.object, at, location.layer, level, takeVector(op, next, shape, kS32)});
  writeTexel(op, op.reload(texel), type);
}

static Value *query(Operation &op, StringRef property, Value *object, Value *level) {
  return op.callLibrary("query_" + property, kB32, {object, level});
}

void queryImage(Operation &op) {
  op.type("b32");
  bool isTexture = op.opcode == "txq";
  Value *level = isTexture && op.has("level") ? op.source(2, kS32) : op.builder.getInt32(0);
  StringRef property =
      op.requiredModifier(isTexture ? "width height depth array_size num_mipmap_levels num_samples"
                                    : "width height depth");
  op.define(query(op, !isTexture && property == "depth" ? "surface_depth" : property,
                  takeObject(op, 1), level),
            kB32);
}

/// Returns the address of the surface location at operand `index`, for an access of `bytes` bytes.
/// The x coordinate counts bytes, or texels if `inTexels`. The address is null if the access is out
/// of range and must be skipped.
static Value *takeSurfaceAddress(Operation &op, unsigned index, unsigned bytes, bool inTexels) {
  IRBuilder<> &builder = op.builder;
  op.ignore("ca cg cs cv wb wt");
  StringRef shape = op.requiredModifier("1d 2d 3d a1d a2d");
  StringRef boundary = op.requiredModifier("trap clamp zero");
  Location location = takeLocation(op, index, shape, kS32);
  return op.call(codegen::kPtxPrefix + "on_surface", builder.getPtrTy(),
                 {location.object, builder.getInt32(inTexels ? 0 : bytes), location.coordinates[0],
                  location.coordinates[1], shape == "3d" ? location.coordinates[2] : location.layer,
                  builder.getInt32(boundary == "zero"    ? cudaBoundaryModeZero
                                   : boundary == "clamp" ? cudaBoundaryModeClamp
                                                         : cudaBoundaryModeTrap)});
}

void accessSurface(Operation &op) {
  IRBuilder<> &builder = op.builder;
  bool loads = op.opcode == "suld", converts = op.requiredModifier(loads ? "b" : "b p") == "p";
  op.allowWiderRegisters();
  StringRef vector = op.modifier("v2 v4");
  unsigned count = vector.empty() ? 1 : vector.back() - '0';
  DataType type = op.type(converts ? "b32" : "b8 b16 b32 b64");
  Value *pointer = takeSurfaceAddress(op, loads, count * type.bits / 8, converts);
  if (converts) {
    Values channels = op.sources(1, count, type);
    channels.resize(4, builder.getInt32(0));
    op.callLibrary("store_texel", {takeObject(op, 0), pointer, op.spill(channels)});
    return;
  }
  // An access that is to be skipped goes to a zeroed temporary instead.
  pointer = builder.CreateSelect(builder.CreateIsNull(pointer),
                                 op.spill(Values(count, builder.getIntN(type.bits, 0))), pointer);
  for (auto [i, operand] : enumerate(op.parts(op.operand(!loads), count))) {
    Value *element = builder.CreateConstInBoundsGEP1_32(op.lower(type), pointer, i);
    if (loads)
      op.write(operand, builder.CreateLoad(op.lower(type), element), type);
    else
      builder.CreateStore(op.read(operand, type), element);
  }
}

void reduceOnSurface(Operation &op) {
  IRBuilder<> &builder = op.builder;
  bool inTexels = op.requiredModifier("b p") == "p";
  StringRef name = op.requiredModifier("add min max and or");
  DataType type = op.type(inTexels ? "b32 b64" : "u32 u64 s32 s64 b32");
  Value *value = op.source(1, type), *pointer = takeSurfaceAddress(op, 0, type.bits / 8, inTexels);
  BasicBlock *after = op.translator.newBlock(), *inside = op.translator.newBlock();
  builder.CreateCondBr(builder.CreateIsNull(pointer), after, inside);
  auto reduceIn = [&](BasicBlock *block, DataType as) {
    builder.SetInsertPoint(block);
    builder.CreateAtomicRMW(atomicOpcode(name, as), pointer, value, Align(type.bits / 8),
                            AtomicOrdering::Monotonic);
    builder.CreateBr(after);
  };
  if (inTexels) {
    // The surface's format says whether the values are signed.
    builder.SetInsertPoint(inside);
    BasicBlock *ifSigned = op.translator.newBlock(), *ifUnsigned = op.translator.newBlock();
    builder.CreateCondBr(
        builder.CreateIsNotNull(query(op, "is_signed", takeObject(op, 0), builder.getInt32(0))),
        ifSigned, ifUnsigned);
    reduceIn(ifSigned, kS32);
    reduceIn(ifUnsigned, kU32);
  } else {
    reduceIn(inside, type);
  }
  builder.SetInsertPoint(after);
}

} // namespace cucc::ptx

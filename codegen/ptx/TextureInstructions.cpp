// The instructions on texture objects and surface objects.

#include "codegen/library/LinkDeviceLibrary.h"
#include "codegen/ptx/Opcodes.h"
#include "codegen/ptx/Variables.h"

#include "surface_types.h"

using namespace llvm;

namespace cucc::ptx {
namespace {

/// The operand [object, {sample, layer, coordinates}].
struct Location {
  Value *object, *sample, *layer;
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
  Value *object = takeObject(op, index);
  const std::vector<Operand> &after = op.operand(index).parts;
  if (after.size() > 1)
    op.fail("a separate sampler is not supported");
  const std::vector<Operand> all = after.empty() ? after : op.parts(after.back());
  ArrayRef<Operand> parts = all;
  auto takeIndex = [&](bool isPresent) -> Value * {
    return isPresent && !parts.empty() ? op.read(parts.consume_front(), kU32)
                                       : op.builder.getInt32(0);
  };
  Value *sample = takeIndex(shape.ends_with("ms")), *layer = takeIndex(shape.starts_with("a"));
  if (parts.size() < dimensionsOf(shape))
    op.fail("too few coordinates");
  return {object, sample, layer, readTriple(op, parts, shape, type)};
}

/// Reads a gradient or an offset into an array for the device library. If `index` is absent, the
/// array holds zeros.
static Value *takeVector(Operation &op, std::optional<unsigned> index, StringRef shape,
                         DataType type) {
  const std::vector<Operand> parts = index ? op.parts(op.operand(*index)) : std::vector<Operand>();
  if (index && parts.size() < dimensionsOf(shape))
    op.fail("expected a vector of " + Twine(PowerOf2Ceil(dimensionsOf(shape))));
  return op.spill(readTriple(op, parts, shape, type));
}

/// Takes the last operands of a fetch, from `next` on, and returns the position of its offset. The
/// other is a depth to compare with, which has no effect because no CUDA texture enables that.
static std::optional<unsigned> takeOffsetAndDepth(Operation &op, unsigned next, StringRef shape) {
  std::optional<unsigned> offset;
  if (next < op.operandCount() &&
      (op.operand(next).kind == Operand::Vector || op.parts(op.operand(next)).size() > 1 ||
       (dimensionsOf(shape) == 1 && next + 1 < op.operandCount())))
    offset = next++;
  if (next < op.operandCount())
    op.source(next, kF32);
  return offset;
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
  op.ignore("uni");
  bool gathers = op.opcode == "tld4";
  StringRef shape =
      op.requiredModifier(gathers ? "2d a2d cube acube" : "1d 2d 3d a1d a2d cube acube 2dms a2dms");
  DataType type = op.type(gathers ? "f32 u32 s32" : "f32 u32 s32 f16 f16x2");
  op.requiredModifier(type.elements == 2 ? "v2" : "v4");
  DataType coordinate = op.type(gathers || shape.ends_with("cube") ? "f32"
                                : shape.ends_with("ms")            ? "s32"
                                                                   : "f32 s32");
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
  } else if (mipmap == "grad") {
    // Integer coordinates address the base level.
    takeVector(op, next++, shape, kF32);
    takeVector(op, next++, shape, kF32);
  }
  Value *offset = takeVector(op, takeOffsetAndDepth(op, next, shape), shape, kS32);

  AllocaInst *texel =
      op.spill(Values(4, Constant::getNullValue(op.lower(type.isFloatingPoint() ? kF32 : kB32))));
  op.callLibrary(op.opcode + "_" + kind + "_" + (coordinate.isFloatingPoint() ? base : "element"),
                 {texel, location.object, at, location.layer, level, offset});
  // A CUDA array has one sample for each texel, and any other sample reads as zero.
  Values channels = op.reload(texel);
  if (shape.ends_with("ms"))
    for (Value *&channel : channels)
      channel = builder.CreateSelect(builder.CreateIsNull(location.sample), channel,
                                     Constant::getNullValue(channel->getType()));
  writeTexel(op, channels, type);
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

/// The answer is true only for a reference, and not for the handle of an object.
void testImageType(Operation &op) {
  IRBuilder<> &builder = op.builder;
  const StringRef kind = op.requiredModifier("texref samplerref surfref");
  Value *handle = op.source(1, kB64), *matches = builder.getFalse();
  for (GlobalVariable &global : builder.GetInsertBlock()->getModule()->globals())
    if (referenceKindOf(global) == kind)
      matches = builder.CreateOr(
          builder.CreateICmpEQ(handle, op.read({Operand::Name, global.getName()}, kB64)), matches);
  op.define(matches, kPred);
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

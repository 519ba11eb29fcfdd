// Fetches from texture objects, and loads and stores on surface objects.

#include "codegen/ptx/Opcodes.h"

#include "surface_types.h"

using namespace llvm;

namespace cucc::ptx {
namespace {

/// The operand [object, {layer, coordinates}].
struct Location {
  Value *object, *layer;
  Values coordinates; ///< Three, of which the unused ones are zero.
};

} // namespace

/// `shape` starts with `a` if it has layers.
static Location takeLocation(Operation &op, unsigned index, StringRef shape, DataType type) {
  const Operand &place = op.operand(index);
  bool layered = shape.consume_front("a");
  unsigned dimensions = shape == "cube" ? 3 : shape.front() - '0';
  Location location{op.read({Operand::Name, place.name, 0, false, {}}, kB64),
                    op.builder.getInt32(0), Values(3, Constant::getNullValue(op.lower(type)))};
  if (place.kind != Operand::Address || place.parts.size() < layered + dimensions)
    return op.fail("expected an object and its coordinates in brackets"), location;
  if (layered)
    location.layer = op.read(place.parts.front(), kU32);
  for (unsigned i = 0; i < dimensions; ++i)
    location.coordinates[i] = op.read(place.parts[layered + i], type);
  return location;
}

void fetchTexel(Operation &op) {
  IRBuilder<> &builder = op.builder;
  bool gathers = op.opcode == "tld4";
  op.ignore("base");
  op.requiredModifier("v4");
  StringRef shape = op.requiredModifier(gathers ? "2d" : "1d 2d 3d a1d a2d cube acube");
  DataType type = op.type("f32 u32 s32"), coordinate = op.type(shape == "1d" ? "f32 s32" : "f32");
  Location location = takeLocation(op, 1, shape, coordinate);
  AllocaInst *texel = op.translator.allocate(FixedVectorType::get(op.lower(type), 4));
  std::string function = type.isReal() ? "__cucc_ptx_tex_real_" : "__cucc_ptx_tex_integer_";

  if (!coordinate.isReal()) {
    op.call(function + "element", nullptr, {texel, location.object, location.coordinates[0]});
  } else {
    AllocaInst *at = op.translator.allocate(ArrayType::get(builder.getFloatTy(), 3));
    for (auto [i, value] : enumerate(location.coordinates))
      builder.CreateStore(value, builder.CreateConstInBoundsGEP1_32(value->getType(), at, i));
    if (gathers)
      op.call(function + "gather", nullptr,
              {texel, location.object, at,
               builder.getInt32(StringRef("rgba").find(op.requiredModifier("r g b a")))});
    else
      op.call(function + shape.ltrim('a'), nullptr,
              {texel, location.object, at, location.layer,
               op.has("level") ? op.source(2, kF32) : ConstantFP::getZero(builder.getFloatTy())});
  }
  for (auto [i, destination] : enumerate(op.parts(0, 4)))
    op.write(destination,
             builder.CreateLoad(op.lower(type),
                                builder.CreateConstInBoundsGEP1_32(op.lower(type), texel, i)),
             type);
}

void accessSurface(Operation &op) {
  IRBuilder<> &builder = op.builder;
  bool loads = op.opcode == "suld";
  op.allowWiderRegisters();
  op.requiredModifier("b");
  op.ignore("ca cg cs cv wb wt");
  StringRef shape = op.requiredModifier("1d 2d 3d a1d a2d"), vector = op.modifier("v2 v4");
  StringRef boundary = op.requiredModifier("trap clamp zero");
  unsigned count = vector.empty() ? 1 : vector.back() - '0';
  DataType type = op.type("b8 b16 b32 b64");
  Location location = takeLocation(op, loads, shape, kS32);
  Value *pointer =
      op.call("__cucc_ptx_on_surface", builder.getPtrTy(),
              {location.object, builder.getInt32(count * type.bits / 8), location.coordinates[0],
               location.coordinates[1], shape == "3d" ? location.coordinates[2] : location.layer,
               builder.getInt32(boundary == "zero"    ? cudaBoundaryModeZero
                                : boundary == "clamp" ? cudaBoundaryModeClamp
                                                      : cudaBoundaryModeTrap)});
  // An access that is to be skipped goes to zeroed scratch memory.
  Type *texel = ArrayType::get(op.lower(type), count);
  AllocaInst *scratch = op.translator.allocate(texel);
  builder.CreateStore(Constant::getNullValue(texel), scratch);
  pointer = builder.CreateSelect(builder.CreateIsNull(pointer), scratch, pointer);
  for (auto [i, operand] : enumerate(op.parts(!loads, count))) {
    Value *element = builder.CreateConstInBoundsGEP1_32(op.lower(type), pointer, i);
    if (loads)
      op.write(operand, builder.CreateLoad(op.lower(type), element), type);
    else
      builder.CreateStore(op.read(operand, type), element);
  }
}

} // namespace cucc::ptx

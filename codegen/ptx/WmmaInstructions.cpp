// wmma, with the fragments of sm_80: a row of mma's tiles, or a column of them. The shape m8n32 is
// held as the transpose of m32n8, so there A and B change places.

#include "codegen/ptx/MatrixProduct.h"
#include "codegen/ptx/Opcodes.h"

using namespace llvm;

namespace cucc::ptx {
namespace {

/// Where a lane's part of a matrix is. Lane 4g + q holds runs of adjacent elements: in the lines
/// g, g + 8 and so on, the q-th of each four runs.
struct Fragment {
  struct Run {
    unsigned lineGroup, chunk;
  };
  SmallVector<Run, 8> runs;
  unsigned runLength;
  unsigned lines, lineLength;
  bool linesAreRows;
};

} // namespace

static bool isTransposed(MatrixShape shape) { return shape.n == 32; }

static MatrixShape takeShape(Operation &op, DataType element) {
  return MatrixShape(
      op.requiredModifier(element.name == "tf32"  ? "m16n16k8"
                          : element.name == "f64" ? "m8n8k4"
                          : element.name == "f32" ? "m16n16k16 m32n8k16 m8n32k16 m16n16k8"
                          : element.name == "s32" ? "m16n16k16 m32n8k16 m8n32k16 m8n8k32 m8n8k128"
                          : element.bits == 4     ? "m8n8k32"
                          : element.bits == 1     ? "m8n8k128"
                                                  : "m16n16k16 m32n8k16 m8n32k16"));
}

static Fragment operandFragment(MatrixShape shape, bool isA, DataType type) {
  Fragment fragment{{}, registerType(type).bits / type.bits, isA ? shape.m : shape.n, shape.k, isA};
  // The operand in A's place has tiles of two groups of lines.
  unsigned groups = isA != isTransposed(shape) && fragment.lines > 8 ? 2 : 1;
  for (unsigned first = 0; first < fragment.lines / 8; first += groups)
    for (unsigned chunk = 0; chunk < chunksIn(shape.k, type); ++chunk)
      for (unsigned group = 0; group < groups; ++group)
        fragment.runs.push_back({first + group, chunk});
  return fragment;
}

static Fragment accumulatorFragment(MatrixShape shape) {
  Fragment fragment{
      {}, 2, std::max(shape.m, shape.n), std::min(shape.m, shape.n), !isTransposed(shape)};
  for (unsigned chunk = 0; chunk < fragment.lineLength / 8; ++chunk)
    for (unsigned group = 0; group < fragment.lines / 8; ++group)
      fragment.runs.push_back({group, chunk});
  return fragment;
}

/// Half operands have eight registers whatever their shape. The surplus repeats the rest.
static unsigned operandRegisters(const Fragment &fragment, DataType type) {
  return type.name == "f16" ? 8 : fragment.runs.size();
}

/// The addresses of this lane's pieces, in order. A piece has `pieceLength` elements.
static Values addressesOf(Operation &op, const Fragment &fragment, DataType type, bool alongLines,
                          unsigned pieceLength, Value *base) {
  IRBuilder<> &builder = op.builder;
  Value *stride = op.operandCount() > 2
                      ? op.source(2, kU32)
                      : builder.getInt32(alongLines ? fragment.lineLength : fragment.lines);
  Value *lane = op.call("__cucc_ptx_laneid", builder.getInt32Ty());
  Value *firstLine = builder.CreateLShr(lane, 2);
  Value *start =
      builder.CreateMul(builder.CreateAnd(lane, 3), builder.getInt32(fragment.runLength));
  Values addresses;
  for (auto [lineGroup, chunk] : fragment.runs)
    for (unsigned i = 0; i < fragment.runLength; i += pieceLength) {
      Value *line = builder.CreateAdd(firstLine, builder.getInt32(8 * lineGroup));
      Value *place = builder.CreateAdd(start, builder.getInt32(4 * chunk * fragment.runLength + i));
      Value *index = builder.CreateNSWAdd(builder.CreateNSWMul(alongLines ? line : place, stride),
                                          alongLines ? place : line);
      if (type.bits < 8)
        index = builder.CreateAShr(index, Log2_32(8 / type.bits));
      addresses.push_back(
          builder.CreateInBoundsGEP(builder.getIntNTy(std::max(type.bits, 8u)), base, index));
    }
  return addresses;
}

static void moveFragment(Operation &op, bool loads) {
  IRBuilder<> &builder = op.builder;
  StringRef role = op.requiredModifier(loads ? "a b c" : "d");
  bool isOperand = role == "a" || role == "b";
  DataType type = op.type(isOperand ? "f16 bf16 tf32 f64 s8 u8 s4 u4 b1" : "f16 f32 f64 s32");
  MatrixShape shape = takeShape(op, type);
  Fragment fragment =
      isOperand ? operandFragment(shape, role == "a", type) : accumulatorFragment(shape);
  bool alongLines = (op.requiredModifier("row col") == "row") == fragment.linesAreRows;
  if (type.bits < 8 && !alongLines)
    return op.fail("elements below a byte need A by rows and B by columns");

  DataType word = kB32.withBits(registerType(type).bits);
  unsigned pieces = alongLines ? 1 : word.bits / type.bits, pieceBits = word.bits / pieces;
  Values addresses = addressesOf(op, fragment, type, alongLines, pieceBits / type.bits,
                                 op.address(loads, op.modifier("global shared shared::cta")));
  std::vector<Operand> registers =
      op.parts(!loads, isOperand ? operandRegisters(fragment, type) : addresses.size() / pieces);

  // The tile may have been written by the warp's other lanes, and may be overwritten next.
  op.call("__cucc_sync_warp", nullptr, {builder.getInt32(~0u)});
  for (auto [index, operand] : enumerate(registers)) {
    Values fields;
    for (auto [i, address] :
         enumerate(ArrayRef(addresses).slice(index * pieces % addresses.size(), pieces))) {
      if (loads)
        fields.push_back(builder.CreateLoad(builder.getIntNTy(pieceBits), address));
      else
        builder.CreateStore(op.field(op.read(operand, word), pieceBits, i), address);
    }
    if (loads)
      op.write(operand, op.pack(fields), word);
  }
  op.call("__cucc_sync_warp", nullptr, {builder.getInt32(~0u)});
}

static void multiplyFragments(Operation &op) {
  // Loads have already put the elements in one order.
  op.requiredModifier("row col");
  op.requiredModifier("row col");
  Product product = takeProduct(op);
  MatrixShape shape = takeShape(op, product.a);
  auto readOperand = [&](bool isA) {
    return op.sources(isA ? 1 : 2,
                      operandRegisters(operandFragment(shape, isA, product.a), product.a),
                      registerType(product.a));
  };
  Values a = readOperand(true), b = readOperand(false);
  Values addends = readAccumulators(op, 3, shape.m * shape.n / 32, product.c), sums;
  if (isTransposed(shape)) {
    std::swap(a, b);
    std::swap(product.a, product.b);
  }
  size_t groups = shape.m * shape.n > 64 ? 2 : 1, chunks = chunksIn(shape.k, product.a);
  for (size_t tile = 0; tile < groups; ++tile) {
    size_t tileOfA = shape.m == shape.n ? 0 : tile, tileOfB = tile - tileOfA;
    append_range(sums, addProduct(op, product,
                                  ArrayRef(a).slice(tileOfA * groups * chunks, groups * chunks),
                                  ArrayRef(b).slice(tileOfB * chunks, chunks),
                                  ArrayRef(addends).slice(tile * 2 * groups, 2 * groups)));
  }
  writeAccumulators(op, sums, product.d);
}

void warpMatrix(Operation &op) {
  op.requiredModifier("sync");
  op.ignore("aligned");
  StringRef action = op.requiredModifier("load store mma");
  if (action == "mma")
    multiplyFragments(op);
  else
    moveFragment(op, action == "load");
}

} // namespace cucc::ptx

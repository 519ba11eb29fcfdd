// The tensor-core instructions. The handlers here check the modifiers and gather the registers.
// Products and ldmatrix become the primitives of cucc/abi/matrices.h, and the rest call the device
// library.

#include "codegen/ptx/Opcodes.h"
#include "cucc/device/matrix_layout.h"

#include <llvm/ADT/StringSwitch.h>

using namespace llvm;

namespace cucc::ptx {
namespace {

using matrix::Role;

/// The types and options of a matrix product d = a * b + c, as given by the instruction's
/// modifiers.
struct Product {
  DataType d, a, b, c;
  uint32_t options = 0; ///< OperationBits for a rounding mode, a bit operation or sparsity.
  bool saturates = false;
  matrix::Shape shape = {};
};

} // namespace

/// Takes a modifier such as m16n8k8.
static matrix::Shape takeShape(Operation &op, StringRef choices) {
  StringRef name = op.requiredModifier(choices);
  matrix::Shape shape = {};
  for (unsigned *side : {&shape.m, &shape.n, &shape.k}) {
    name = name.drop_front();
    name.consumeInteger(10, *side);
  }
  return shape;
}

static std::string nameOf(matrix::Shape shape) {
  return ("m" + Twine(shape.m) + "n" + Twine(shape.n) + "k" + Twine(shape.k)).str();
}

/// Returns the shapes that wmma allows for a matrix of `type`.
static StringRef wmmaShapes(DataType type) {
  return StringSwitch<StringRef>(type.name)
      .Case("tf32", "m16n16k8")
      .Case("f64", "m8n8k4")
      .Case("f32", "m16n16k16 m32n8k16 m8n32k16 m16n16k8")
      .Case("s32", "m16n16k16 m32n8k16 m8n32k16 m8n8k32 m8n8k128")
      .Cases({"s4", "u4"}, "m8n8k32")
      .Case("b1", "m8n8k128")
      .Default("m16n16k16 m32n8k16 m8n32k16");
}

/// Takes the types, and the modifiers that depend on them. wmma omits the types of half operands.
static Product takeProduct(Operation &op) {
  bool isWmma = op.opcode == "wmma";
  DataType d = op.type("f32 f16 f64 s32");
  DataType a = op.type(StringSwitch<StringRef>(d.name)
                           .Case("f32", isWmma ? "f32 f16 bf16 tf32" : "f16 bf16 tf32")
                           .Case("f16", isWmma ? "f32 f16" : "f16")
                           .Case("s32", "s8 u8 s4 u4 b1")
                           .Default(d.name));
  if (isWmma && (a.name == "f32" || a.name == "f16")) {
    // Old versions of PTX allow this modifier on halves, where it has no effect.
    op.ignore("satfinite");
    return {d, *findType("f16"), *findType("f16"), a};
  }
  DataType b = op.type(a.bits == 8 ? "s8 u8" : a.bits == 4 ? "s4 u4" : a.name);
  Product product{d, a, b, op.type(a.name == "f16" ? "f32 f16" : d.name)};
  if (a.name == "b1") {
    if (op.requiredModifier("xor and") == "xor")
      product.options = matrix::kXor;
    op.requiredModifier("popc");
  }
  if (a.name == "f64")
    product.options = StringSwitch<uint32_t>(op.modifier(kRoundings))
                          .Case("rz", matrix::kRoundsTowardZero)
                          .Case("rp", matrix::kRoundsUp)
                          .Case("rm", matrix::kRoundsDown)
                          .Default(0);
  product.saturates = d.name == "s32" && op.has("satfinite");
  return product;
}

static DataType registerType(DataType element) { return element.bits == 64 ? element : kB32; }

static matrix::Layout layoutOf(Operation &op, Role role, matrix::Shape shape, DataType type) {
  return matrix::layoutOf(role, shape, type.bits, op.opcode == "wmma" && type.name == "f16");
}

static unsigned registerCount(const matrix::Layout &layout, DataType type) {
  return layout.fragmentSize() * layout.packing * type.bits / registerType(type).bits;
}

/// Reads the registers of A or B.
static Values readOperand(Operation &op, Role role, matrix::Shape shape, DataType type) {
  return op.sources(role == Role::A ? 1 : 2, registerCount(layoutOf(op, role, shape, type), type),
                    registerType(type));
}

/// Reads the registers that hold `count` elements of the addend C. Halves are packed two to a
/// register.
static Values readAddends(Operation &op, unsigned count, DataType type) {
  return type.name == "f16" ? op.sources(3, count / 2, kB32) : op.sources(3, count, type);
}

/// Unpacks and widens halves, because the sums are computed in float.
static Values widenAddends(Operation &op, ArrayRef<Value *> registers, DataType type) {
  if (type.name != "f16")
    return Values(registers);
  Values addends;
  for (Value *pair : registers)
    for (unsigned i = 0; i < 2; ++i)
      addends.push_back(widenFloat(op, op.field(pair, 16, i), type));
  return addends;
}

/// Returns the registers that hold `sums` as elements of `type`.
static Values narrowSums(Operation &op, const Values &sums, DataType type) {
  if (type.name != "f16")
    return sums;
  Values pairs;
  for (unsigned i = 0; i < sums.size(); i += 2)
    pairs.push_back(op.pack({narrowFloat(op, sums[i], type), narrowFloat(op, sums[i + 1], type)}));
  return pairs;
}

static DataType accumulatorRegister(DataType type) { return type.name == "f16" ? kB32 : type; }

/// Returns the bits of `registers` as 32-bit words.
static Values toWords(Operation &op, ArrayRef<Value *> registers) {
  Values words;
  for (Value *value : registers) {
    const unsigned bits = value->getType()->getPrimitiveSizeInBits();
    for (const unsigned index : seq(bits / 32))
      words.push_back(
          op.field(op.builder.CreateBitCast(value, op.builder.getIntNTy(bits)), 32, index));
  }
  return words;
}

static Values fromWords(Operation &op, ArrayRef<Value *> words, DataType type) {
  Values registers;
  while (!words.empty()) {
    registers.push_back(
        op.builder.CreateBitCast(op.pack(words.take_front(type.bits / 32)), op.lower(type)));
    words = words.drop_front(type.bits / 32);
  }
  return registers;
}

/// Calls a primitive of cucc/abi/matrices.h, and returns the first `count` of its results.
static Values callOperation(IRBuilder<> &builder, Primitive primitive, uint32_t operation,
                            ArrayRef<Value *> operands, unsigned count) {
  Values arguments{builder.getInt32(~0u), builder.getInt32(operation)};
  append_range(arguments, operands);
  Value *call = callPrimitive(builder, primitive, arguments);
  Values results;
  for (const unsigned index : seq(count))
    results.push_back(builder.CreateExtractElement(call, index));
  return results;
}

static matrix::Element elementOf(DataType type) {
  // These are in the order of Element.
  static constexpr StringLiteral kNames[] = {"f16", "bf16", "tf32", "f64", "s8",
                                             "u8",  "s4",   "u4",   "b1"};
  return matrix::Element(find(kNames, type.name) - kNames);
}

/// Emits the product of one tile's words. The dense form of a sparse A has up to four chunks, which
/// take two operations.
static Values multiplyTile(IRBuilder<> &builder, uint32_t operation, ArrayRef<Value *> left,
                           ArrayRef<Value *> right, Values sums, unsigned resultWords) {
  using namespace matrix;
  const unsigned rightWords = kFirstAddend - kFirstOfB;
  if (right.size() > rightWords) {
    sums = multiplyTile(builder, operation & ~kHalfResults, left.take_front(kFirstOfB),
                        right.take_front(rightWords), sums, kResults);
    return multiplyTile(builder, operation & ~kHalfAddends, left.drop_front(kFirstOfB),
                        right.drop_front(rightWords), sums, resultWords);
  }
  if (right.size() == rightWords && elementOfA(operation) != Element::F64)
    operation |= kTwoChunks;
  Values operands(kOperands, builder.getInt32(0));
  copy(left, &operands[kFirstOfA]);
  copy(right, &operands[kFirstOfB]);
  copy(sums, &operands[kFirstAddend]);
  return callOperation(builder, Primitive::MultiplyMatrices, operation, operands, resultWords);
}

/// Emits d = a * b + c.
static void emitProduct(Operation &op, const Product &product, const Values &a) {
  IRBuilder<> &builder = op.builder;
  const matrix::Shape shape = product.shape;
  Values left = toWords(op, a), right = toWords(op, readOperand(op, Role::B, shape, product.b));
  const unsigned count = layoutOf(op, Role::Accumulator, shape, product.c).elements();
  const Values c = toWords(op, readAddends(op, count, product.c));
  if (op.hasFailed())
    return;
  uint32_t operation = matrix::productOf(elementOf(product.a), elementOf(product.b));
  if (shape.isTransposed()) {
    std::swap(left, right);
    operation = matrix::productOf(elementOf(product.b), elementOf(product.a));
  }
  operation |= product.options | (product.c.name == "f16" ? matrix::kHalfAddends : 0U) |
               (product.d.name == "f16" ? matrix::kHalfResults : 0U);
  // Only the addition of c saturates, so a saturating product is summed from zero.
  const Values addends = product.saturates ? Values(c.size(), builder.getInt32(0)) : c;
  Values d;
  for (const unsigned index : seq(tilesOf(shape))) {
    const matrix::Tile tile = tileOf(shape, index, product.a.bits, product.c.bits);
    d.append(multiplyTile(builder, operation, ArrayRef(left).slice(tile.firstLeft, tile.leftWords),
                          ArrayRef(right).slice(tile.firstRight, tile.rightWords),
                          Values(ArrayRef(addends).slice(tile.firstSum, tile.sumWords)),
                          tileOf(shape, index, product.a.bits, product.d.bits).sumWords));
  }
  if (product.saturates)
    for (const auto &[sum, addend] : zip(d, c))
      sum = builder.CreateBinaryIntrinsic(Intrinsic::sadd_sat, sum, addend);
  const DataType result = accumulatorRegister(product.d);
  op.writeVector(op.operand(0), fromWords(op, d, result), result);
}

/// Emits m8n8k4 on halves, which computes four separate products with eight lanes each.
static void multiplyInQuads(Operation &op, const Product &product, bool aByRows, bool bByColumns) {
  IRBuilder<> &builder = op.builder;
  bool halfC = product.c.name == "f16", halfD = product.d.name == "f16";
  if (halfD && !halfC)
    return op.fail("a half result needs half addends");
  AllocaInst *sums = op.spill(widenAddends(op, readAddends(op, 8, product.c), product.c));
  op.callLibrary("mma_quads",
                 {sums, op.pack(op.sources(1, 2, kB32)), op.pack(op.sources(2, 2, kB32)),
                  builder.getInt1(aByRows), builder.getInt1(bByColumns), builder.getInt1(halfC),
                  builder.getInt1(halfD)});
  op.writeVector(op.operand(0), narrowSums(op, op.reload(sums), product.d),
                 accumulatorRegister(product.d));
}

/// Reads the `count` registers of a sparse A, and returns the dense A, which has twice as many.
static Values readSparseOperand(Operation &op, unsigned count, DataType type) {
  IRBuilder<> &builder = op.builder;
  const Values packed = op.sources(1, count, kB32);
  // Only some of the lanes in each group of four supply metadata. The selector operand says which.
  unsigned suppliers = count / (type.isFloatingPoint() ? 2 : 1);
  uint64_t selector = op.operand(5).bits;
  if (op.operand(5).kind != Operand::Integer || selector >= 4 / suppliers)
    op.fail("the selector must be a constant below " + Twine(4 / suppliers));
  Value *metadata = op.source(4, kB32);
  Values dense;
  for (unsigned chunk = 0; chunk < count; ++chunk)
    for (unsigned group = 0; group < 2; ++group) {
      unsigned index = chunk / 2 * 2 + group;
      dense.push_back(
          op.callLibrary(type.isFloatingPoint() ? "expand_16" : "expand_8", kB32,
                         {packed[index], metadata, builder.getInt32(selector % 4 * suppliers),
                          builder.getInt32(index), builder.getInt32(chunk % 2)}));
    }
  return dense;
}

static void takeWarpSync(Operation &op) {
  op.requiredModifier("sync");
  op.ignore("aligned");
}

void multiplyMatrices(Operation &op) {
  takeWarpSync(op);
  bool aByRows = op.requiredModifier("row col") == "row";
  bool bByColumns = op.requiredModifier("col row") == "col";
  matrix::Shape shape = takeShape(op, "m16n8k16 m16n8k4 m16n8k8 m16n8k32 m16n8k64 m16n8k128 "
                                      "m16n8k256 m8n8k4 m8n8k16 m8n8k32 m8n8k128");
  Product product = takeProduct(op);
  product.shape = shape;
  DataType type = product.a;
  if (nameOf(shape) == "m8n8k4" && type.name == "f16")
    return multiplyInQuads(op, product, aByRows, bByColumns);
  if (!aByRows || !bByColumns)
    return op.fail("this shape needs the layouts .row.col");

  bool isSparse = op.has("sp sp::ordered_metadata");
  const matrix::Layout layout = layoutOf(op, Role::A, shape, type);
  unsigned chunks = isSparse ? layout.chunks() / 2 : layout.chunks();
  bool canBeSparse = layout.groups() == 2 && type.bits > 1 && type.bits < 64;
  if (chunks == 0 || chunks > layout.groups() || (isSparse && !canBeSparse))
    return op.fail("unsupported shape '." + nameOf(shape) + "' for the type '." + type.name + "'");
  if (isSparse && type.isFloatingPoint())
    product.options = matrix::kSparse;
  emitProduct(op, product,
              isSparse ? readSparseOperand(op, 2 * chunks, type)
                       : readOperand(op, Role::A, shape, type));
}

static void multiplyFragments(Operation &op) {
  // A fragment has the same layout whichever order it was loaded from.
  op.requiredModifier("row col");
  op.requiredModifier("row col");
  Product product = takeProduct(op);
  product.shape = takeShape(op, wmmaShapes(product.a));
  emitProduct(op, product, readOperand(op, Role::A, product.shape, product.a));
}

static void loadOrStoreFragment(Operation &op, bool loads) {
  IRBuilder<> &builder = op.builder;
  Role role = StringSwitch<Role>(op.requiredModifier(loads ? "a b c" : "d"))
                  .Case("a", Role::A)
                  .Case("b", Role::B)
                  .Default(Role::Accumulator);
  DataType type =
      op.type(role == Role::Accumulator ? "f16 f32 f64 s32" : "f16 bf16 tf32 f64 s8 u8 s4 u4 b1");
  const matrix::Layout layout = layoutOf(op, role, takeShape(op, wmmaShapes(type)), type);
  bool isRowMajor = op.requiredModifier("row col") == "row";
  bool alongLines = isRowMajor == layout.linesAreRows;
  if (type.bits < 8 && !alongLines)
    return op.fail("elements below a byte need A by rows and B by columns");

  Value *stride = op.operandCount() > 2 ? op.source(2, kU32)
                  : alongLines          ? builder.getInt32(layout.lineLength * layout.packing)
                                        : builder.getInt32(layout.lines);
  Value *address = op.address(loads, op.modifier("global shared shared::cta"));
  DataType word = kB32.withBits(registerType(type).bits);
  unsigned count = registerCount(layout, type);
  AllocaInst *fragment =
      op.spill(loads ? Values(count, builder.getIntN(word.bits, 0)) : op.sources(1, count, word));
  Values fields;
  for (uint32_t field : bit_cast<std::array<uint32_t, sizeof layout / 4>>(layout))
    fields.push_back(builder.getInt32(field));
  op.callLibrary((loads ? "wmma_load_" : "wmma_store_") + Twine(type.bits * layout.packing),
                 {op.spill(fields), builder.getInt1(isRowMajor), fragment, address, stride});
  if (loads)
    op.writeVector(op.operand(0), op.reload(fragment), word);
}

void warpMatrix(Operation &op) {
  takeWarpSync(op);
  StringRef action = op.requiredModifier("load store mma");
  if (action == "mma")
    multiplyFragments(op);
  else
    loadOrStoreFragment(op, action == "load");
}

void loadMatrix(Operation &op) {
  takeWarpSync(op);
  op.requiredModifier("m8n8");
  op.type("b16");
  uint32_t count = op.requiredModifier("x1 x2 x4").back() - '0';
  bool transposes = op.has("trans");
  Value *row = op.sharedAddress(op.address(1, op.modifier("shared shared::cta")));
  row = op.resize(row, 32, kB32);
  const uint32_t operation = matrix::kLoads | matrix::kFromShared | matrix::kRowAligned | count |
                             (transposes ? matrix::kTransposes : 0U);
  op.writeVector(op.operand(0),
                 callOperation(op.builder, Primitive::LoadMatrices, operation,
                               {row, op.builder.getInt32(0)}, count),
                 kB32);
}

void transposeMatrix(Operation &op) {
  takeWarpSync(op);
  op.requiredModifier("m8n8");
  op.requiredModifier("trans");
  op.type("b16");
  op.defineByLibrary("movmatrix", kB32, {op.source(1, kB32)});
}

} // namespace cucc::ptx

// Tensor-core instructions, as shuffles with fixed patterns and ordinary arithmetic.
//
// In every layout, lane 4g + q holds the q-th quarter of row g of A, or of column g of B, in one
// register for each chunk of k; and columns 2q and 2q + 1 of row g of the result. Rows from 8 up
// have registers of their own.

#include "codegen/ptx/Opcodes.h"

#include <llvm/ADT/StringSwitch.h>

using namespace llvm;

namespace cucc::ptx {

static Value *shuffleFrom(Operation &op, Value *value, Value *lane) {
  IRBuilder<> &builder = op.builder;
  Type *type = value->getType();
  Value *bits = builder.CreateBitCast(value, builder.getIntNTy(type->getScalarSizeInBits()));
  Values words;
  for (unsigned i = 0; i < type->getScalarSizeInBits() / 32; ++i)
    words.push_back(op.call("__cucc_shuffle", builder.getInt32Ty(),
                            {builder.getInt32(~0u), op.field(bits, 32, i), lane}));
  return builder.CreateBitCast(op.pack(words), type);
}

void loadMatrix(Operation &op) {
  op.requiredModifier("sync");
  op.ignore("aligned");
  op.requiredModifier("m8n8");
  op.type("b16");
  unsigned count = op.requiredModifier("x1 x2 x4").back() - '0';
  StringRef function = op.has("trans") ? "__cucc_ptx_ldmatrix_trans" : "__cucc_ptx_ldmatrix";
  Value *row = op.sharedAddress(op.address(1, op.modifier("shared shared::cta")));
  row = op.resize(row, 32, kB32);
  for (auto [index, destination] : enumerate(op.parts(0, count)))
    op.write(destination, op.call(function, op.lower(kB32), {row, op.builder.getInt32(index)}),
             kB32);
  // No lane may go on to overwrite what another has yet to read.
  op.call("__cucc_sync_warp", nullptr, {op.builder.getInt32(~0u)});
}

void transposeMatrix(Operation &op) {
  for (StringRef modifier : {"sync", "m8n8", "trans"})
    op.requiredModifier(modifier);
  op.ignore("aligned");
  op.type("b16");
  op.define(op.call("__cucc_ptx_movmatrix", op.lower(kB32), {op.source(1, kB32)}), kB32);
}

/// The numbers in one register of A or B, in the type that they are multiplied in.
static Values unpack(Operation &op, Value *word, DataType type) {
  if (type.name == "tf32")
    return {op.builder.CreateBitCast(op.builder.CreateAnd(word, 0xffffe000), op.lower(kF32))};
  if (type.name == "f64" || type.name == "b1")
    return {word};
  Values numbers;
  for (unsigned i = 0; i < 32 / type.bits; ++i) {
    Value *field = op.field(word, type.bits, i);
    numbers.push_back(type.isReal() ? widenReal(op, field, type) : op.resize(field, 32, type));
  }
  return numbers;
}

/// `bitwise` is how single bits are combined before they are counted, or "".
static Value *multiplyAdd(IRBuilder<> &builder, Value *a, Value *b, Value *sum, StringRef bitwise) {
  if (a->getType()->isFloatingPointTy())
    return builder.CreateFMA(a, b, sum);
  if (bitwise.empty())
    return builder.CreateAdd(sum, builder.CreateMul(a, b));
  Value *bits = bitwise == "and" ? builder.CreateAnd(a, b) : builder.CreateXor(a, b);
  return builder.CreateAdd(sum, builder.CreateUnaryIntrinsic(Intrinsic::ctpop, bits));
}

/// Adds to `sums`, two for each group of eight rows, the products in one chunk of k.
static void accumulateChunk(Operation &op, ArrayRef<Value *> a, DataType aType, Value *b,
                            DataType bType, StringRef bitwise, MutableArrayRef<Value *> sums) {
  IRBuilder<> &builder = op.builder;
  Value *lane = op.call("__cucc_ptx_laneid", builder.getInt32Ty());
  Value *rowStart = builder.CreateAnd(lane, 28);
  Value *columnStart = builder.CreateShl(builder.CreateAnd(lane, 3), 3);
  // A real is converted once by its owner, not by each of its readers; integers travel packed.
  auto fetch = [&](Value *word, DataType type, Value *source) {
    if (!type.isReal())
      return unpack(op, shuffleFrom(op, word, source), type);
    Values numbers = unpack(op, word, type);
    for (Value *&number : numbers)
      number = shuffleFrom(op, number, source);
    return numbers;
  };
  for (unsigned quarter = 0; quarter < 4; ++quarter) {
    Values columns[2];
    for (unsigned i = 0; i < 2; ++i)
      columns[i] = fetch(b, bType, builder.CreateOr(columnStart, 4 * i + quarter));
    for (auto [group, word] : enumerate(a))
      for (auto [k, number] : enumerate(fetch(word, aType, builder.CreateOr(rowStart, quarter))))
        for (unsigned i = 0; i < 2; ++i)
          sums[2 * group + i] =
              multiplyAdd(builder, number, columns[i][k], sums[2 * group + i], bitwise);
  }
}

static Values readAccumulators(Operation &op, unsigned count, DataType type) {
  if (type.name != "f16")
    return op.sources(3, count, type);
  Values sums;
  for (Value *word : op.sources(3, count / 2, kB32))
    append_range(sums, unpack(op, word, type));
  return sums;
}

static void writeAccumulators(Operation &op, ArrayRef<Value *> sums, DataType type) {
  bool packed = type.name == "f16";
  for (auto [i, destination] : enumerate(op.parts(0, sums.size() / (packed ? 2 : 1)))) {
    if (packed)
      op.write(destination,
               op.pack({narrowReal(op, sums[2 * i], type), narrowReal(op, sums[2 * i + 1], type)}),
               kB32);
    else
      op.write(destination, sums[i], type);
  }
}

/// Calls the function `name`, whose body `emit` makes the first time. A product is hundreds of
/// operations and kernels have many, so it is left for the JIT to inline, which keeps builds quick.
static Values callShared(Operation &op, const Twine &name, ArrayRef<Value *> arguments,
                         ArrayType *results, function_ref<Values(ArrayRef<Value *>)> emit) {
  IRBuilder<> &builder = op.builder;
  CallInst *call = op.call(name, results, arguments);
  if (Function *function = call->getCalledFunction(); function->isDeclaration()) {
    IRBuilder<>::InsertPointGuard guard(builder);
    function->setLinkage(GlobalValue::InternalLinkage);
    function->addFnAttr(Attribute::NoInline);
    builder.SetInsertPoint(BasicBlock::Create(builder.getContext(), "", function));
    builder.SetCurrentDebugLocation({});
    Values values = emit(Values(make_pointer_range(function->args())));
    builder.CreateAggregateRet(values.data(), values.size());
  }
  Values values;
  for (unsigned i = 0; i < results->getNumElements(); ++i)
    values.push_back(builder.CreateExtractValue(call, i));
  return values;
}

void multiplyMatrices(Operation &op) {
  if (op.has("sp sp::"))
    return op.fail("sparse matrices are not supported");
  for (StringRef modifier : {"sync", "row", "col"})
    op.requiredModifier(modifier);
  op.ignore("aligned popc");
  StringRef shape = op.requiredModifier("m16n8k16 m16n8k4 m16n8k8 m16n8k32 m16n8k64 m16n8k128 "
                                        "m16n8k256 m8n8k4 m8n8k16 m8n8k32 m8n8k128");
  DataType dType = op.type("f32 f16 f64 s32");
  DataType aType = op.type(StringSwitch<StringRef>(dType.name)
                               .Case("f32", "f16 bf16 tf32")
                               .Case("s32", "s8 u8 s4 u4 b1")
                               .Default(dType.name));
  DataType bType = op.type(aType.bits == 8 ? "s8 u8" : aType.bits == 4 ? "s4 u4" : aType.name);
  DataType cType = op.type(aType.name == "f16" ? "f32 f16" : dType.name);
  StringRef bitwise = aType.name == "b1" ? op.requiredModifier("xor and") : "";

  DataType word = aType.name == "f64" ? aType : kB32;
  unsigned groups = shape.starts_with("m16") ? 2 : 1, depth = 0;
  shape.split('k').second.getAsInteger(10, depth);
  unsigned chunks = depth * aType.bits / (4 * word.bits);
  if (chunks == 0 || chunks > groups)
    return op.fail("unsupported shape '." + shape + "' for the type '." + aType.name + "'");

  Values addends = readAccumulators(op, 2 * groups, cType), inputs = addends;
  bool saturates = dType.name == "s32" && op.has("satfinite");
  if (saturates)
    inputs.assign(inputs.size(), op.builder.getInt32(0));
  append_range(inputs, op.sources(1, groups * chunks, word));
  append_range(inputs, op.sources(2, chunks, word));
  Values sums = callShared(
      op, "__cucc_mma." + shape + "." + aType.name + "." + bType.name + bitwise, inputs,
      ArrayType::get(addends[0]->getType(), addends.size()), [&](ArrayRef<Value *> values) {
        Values totals(values.take_front(addends.size()));
        ArrayRef<Value *> a = values.drop_front(addends.size()), b = values.take_back(chunks);
        for (unsigned chunk = 0; chunk < chunks; ++chunk)
          accumulateChunk(op, a.slice(chunk * groups, groups), aType, b[chunk], bType, bitwise,
                          totals);
        return totals;
      });
  if (saturates)
    for (auto [sum, addend] : zip(sums, addends))
      sum = op.builder.CreateBinaryIntrinsic(Intrinsic::sadd_sat, sum, addend);
  writeAccumulators(op, sums, dType);
}

} // namespace cucc::ptx

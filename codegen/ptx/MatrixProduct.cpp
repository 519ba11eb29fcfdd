// A product is shuffles with fixed patterns and ordinary arithmetic.

#include "codegen/ptx/MatrixProduct.h"

#include "codegen/ptx/Opcodes.h"

#include <llvm/ADT/StringSwitch.h>

using namespace llvm;

namespace cucc::ptx {

MatrixShape::MatrixShape(StringRef name) {
  for (unsigned *side : {&m, &n, &k}) {
    name = name.drop_front();
    name.consumeInteger(10, *side);
  }
}

Product takeProduct(Operation &op) {
  bool isWmma = op.opcode == "wmma";
  DataType d = op.type("f32 f16 f64 s32");
  DataType a = op.type(StringSwitch<StringRef>(d.name)
                           .Case("f32", isWmma ? "f32 f16 bf16 tf32" : "f16 bf16 tf32")
                           .Case("f16", isWmma ? "f32 f16" : "f16")
                           .Case("s32", "s8 u8 s4 u4 b1")
                           .Default(d.name));
  if (isWmma && (a.name == "f32" || a.name == "f16"))
    return {d, *findType("f16"), *findType("f16"), a};
  Product product{d, a,
                  op.type(a.bits == 8   ? "s8 u8"
                          : a.bits == 4 ? "s4 u4"
                                        : a.name),
                  op.type(a.name == "f16" ? "f32 f16" : d.name)};
  if (a.name == "b1") {
    product.bitwise = op.requiredModifier("xor and");
    op.requiredModifier("popc");
  }
  if (a.name == "f64" && !op.has("rn"))
    product.rounding = op.modifier(kRoundings);
  product.saturates = d.name == "s32" && op.has("satfinite");
  return product;
}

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

static Value *multiplyAdd(Operation &op, const Product &product, Value *a, Value *b, Value *sum) {
  IRBuilder<> &builder = op.builder;
  if (!product.rounding.empty())
    return op.call("__cucc_math___fma_" + roundingSuffix(product.rounding), sum->getType(),
                   {a, b, sum});
  if (product.a.isReal()) {
    if (product.isSparse)
      b = builder.CreateSelect(builder.CreateFCmpOEQ(a, ConstantFP::getZero(a->getType())), a, b);
    return builder.CreateFMA(a, b, sum);
  }
  if (product.bitwise.empty())
    return builder.CreateAdd(sum, builder.CreateMul(a, b));
  Value *bits = product.bitwise == "and" ? builder.CreateAnd(a, b) : builder.CreateXor(a, b);
  return builder.CreateAdd(sum, builder.CreateUnaryIntrinsic(Intrinsic::ctpop, bits));
}

/// Adds to `sums`, two for each group of eight rows, the products in one chunk of k.
static void accumulateChunk(Operation &op, const Product &product, ArrayRef<Value *> a, Value *b,
                            MutableArrayRef<Value *> sums) {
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
      columns[i] = fetch(b, product.b, builder.CreateOr(columnStart, 4 * i + quarter));
    for (auto [group, word] : enumerate(a))
      for (auto [k, number] :
           enumerate(fetch(word, product.a, builder.CreateOr(rowStart, quarter))))
        for (unsigned i = 0; i < 2; ++i)
          sums[2 * group + i] =
              multiplyAdd(op, product, number, columns[i][k], sums[2 * group + i]);
  }
}

Values readAccumulators(Operation &op, unsigned operand, unsigned count, DataType type) {
  if (type.name != "f16")
    return op.sources(operand, count, type);
  Values sums;
  for (Value *word : op.sources(operand, count / 2, kB32))
    append_range(sums, unpack(op, word, type));
  return sums;
}

void writeAccumulators(Operation &op, ArrayRef<Value *> sums, DataType type) {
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

Values addProduct(Operation &op, const Product &product, ArrayRef<Value *> a, ArrayRef<Value *> b,
                  ArrayRef<Value *> addends) {
  Values inputs(addends);
  if (product.saturates)
    inputs.assign(inputs.size(), op.builder.getInt32(0));
  append_range(inputs, a);
  append_range(inputs, b);
  size_t groups = addends.size() / 2, chunks = b.size();
  Values sums = callShared(
      op,
      "__cucc_mma." + Twine(groups) + "x" + Twine(chunks) + "." + product.a.name + "." +
          product.b.name + product.bitwise + product.rounding + (product.isSparse ? ".sp" : ""),
      inputs, ArrayType::get(addends[0]->getType(), addends.size()), [&](ArrayRef<Value *> values) {
        Values totals(values.take_front(addends.size()));
        for (auto [chunk, column] : enumerate(values.take_back(chunks)))
          accumulateChunk(op, product, values.slice(addends.size() + chunk * groups, groups),
                          column, totals);
        return totals;
      });
  if (product.saturates)
    for (auto [sum, addend] : zip(sums, addends))
      sum = op.builder.CreateBinaryIntrinsic(Intrinsic::sadd_sat, sum, addend);
  return sums;
}

} // namespace cucc::ptx

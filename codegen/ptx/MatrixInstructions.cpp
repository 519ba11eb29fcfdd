// The tensor-core instructions whose registers have a documented layout.

#include "codegen/ptx/MatrixProduct.h"
#include "codegen/ptx/Opcodes.h"

using namespace llvm;

namespace cucc::ptx {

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

/// m8n8k4 on halves is four separate products, each among eight lanes.
static void multiplyInQuads(Operation &op, const Product &product, bool aByRows, bool bByColumns) {
  IRBuilder<> &builder = op.builder;
  bool halfC = product.c.name == "f16", halfD = product.d.name == "f16";
  if (halfD && !halfC)
    return op.fail("a half result needs half addends");
  Values sums = readAccumulators(op, 3, 8, product.c);
  AllocaInst *memory = op.spill(sums);
  op.call("__cucc_ptx_mma_quads", nullptr,
          {memory, op.pack(op.sources(1, 2, kB32)), op.pack(op.sources(2, 2, kB32)),
           builder.getInt32(aByRows), builder.getInt32(bByColumns), builder.getInt32(halfC),
           builder.getInt32(halfD)});
  writeAccumulators(op, op.reload(memory), product.d);
}

/// Each chunk of a sparse A stands for two of a dense one.
static Values expandSparse(Operation &op, ArrayRef<Value *> packed, DataType type) {
  IRBuilder<> &builder = op.builder;
  // Within each four lanes, the selector picks those whose metadata counts.
  unsigned suppliers = packed.size() / (type.isReal() ? 2 : 1);
  uint64_t selector = op.operand(5).bits;
  if (op.operand(5).kind != Operand::Integer || selector >= 4 / suppliers)
    op.fail("the selector must be a constant below " + Twine(4 / suppliers));
  Value *metadata = op.source(4, kB32);
  Values dense;
  for (unsigned chunk = 0; chunk < packed.size(); ++chunk)
    for (unsigned group = 0; group < 2; ++group) {
      unsigned index = chunk / 2 * 2 + group;
      dense.push_back(op.call(type.isReal() ? "__cucc_ptx_expand_16" : "__cucc_ptx_expand_8",
                              op.lower(kB32),
                              {packed[index], metadata, builder.getInt32(selector % 4 * suppliers),
                               builder.getInt32(index), builder.getInt32(chunk % 2)}));
    }
  return dense;
}

void multiplyMatrices(Operation &op) {
  op.requiredModifier("sync");
  op.ignore("aligned");
  bool aByRows = op.requiredModifier("row col") == "row";
  bool bByColumns = op.requiredModifier("col row") == "col";
  StringRef name = op.requiredModifier("m16n8k16 m16n8k4 m16n8k8 m16n8k32 m16n8k64 m16n8k128 "
                                       "m16n8k256 m8n8k4 m8n8k16 m8n8k32 m8n8k128");
  Product product = takeProduct(op);
  if (name == "m8n8k4" && product.a.name == "f16")
    return multiplyInQuads(op, product, aByRows, bByColumns);
  if (!aByRows || !bByColumns)
    return op.fail("this shape needs the layouts .row.col");

  product.isSparse = op.has("sp sp::ordered_metadata");
  MatrixShape shape(name);
  unsigned groups = shape.m / 8, chunks = chunksIn(shape.k, product.a);
  unsigned chunksOfA = product.isSparse ? chunks / 2 : chunks;
  bool canBeSparse = groups == 2 && product.a.bits > 1 && product.a.bits < 64;
  if (chunksOfA == 0 || chunksOfA > groups || (product.isSparse && !canBeSparse))
    return op.fail("unsupported shape '." + name + "' for the type '." + product.a.name + "'");

  Values a = op.sources(1, groups * chunksOfA, registerType(product.a));
  if (product.isSparse)
    a = expandSparse(op, a, product.a);
  Values b = op.sources(2, chunks, registerType(product.b));
  writeAccumulators(
      op, addProduct(op, product, a, b, readAccumulators(op, 3, 2 * groups, product.c)), product.d);
}

} // namespace cucc::ptx

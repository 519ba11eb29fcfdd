// The portable defaults.

#include "codegen/target/Target.h"

#include "codegen/ir/Vectors.h"

#include <llvm/ADT/StringExtras.h>

using namespace llvm;

namespace cucc::codegen {

void Target::configure(Function &function) const {
  function.addFnAttr("prefer-vector-width", utostr(vectorBits));
  function.addFnAttr("probe-stack", "inline-asm");
  function.removeFnAttr("min-legal-vector-width");
}

Value *Target::permute(IRBuilder<> &builder, Value *values, Value *indices) const {
  return makeFromParts(builder, values->getType(), [&](unsigned lane) {
    return builder.CreateExtractElement(values, getPart(builder, indices, lane));
  });
}

Value *Target::minOrMax(IRBuilder<> &builder, Intrinsic::ID operation, Value *a, Value *b) const {
  return builder.CreateIntrinsic(a->getType(), operation, {a, b});
}

} // namespace cucc::codegen

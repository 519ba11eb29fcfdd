// A view of the matrix operations in IR. They pass 32-bit words, which programs cast to float or to
// pairs of halves and back, so everything here looks through bit casts.
#pragma once

#include "codegen/ir/Primitives.h"
#include "cucc/abi/matrices.h"

namespace cucc::codegen {

inline llvm::Value *stripBitCasts(llvm::Value *value) {
  while (auto *cast = llvm::dyn_cast<llvm::BitCastInst>(value))
    value = cast->getOperand(0);
  return value;
}

struct MatrixOperation {
  /// The operands follow the mask and the operation's bits.
  static constexpr unsigned kFirstOperand = 2;

  static bool is(const llvm::Value *value) { return isMatrixOperation(primitiveOf(value)); }

  uint32_t bits() const {
    return llvm::cast<llvm::ConstantInt>(call->getArgOperand(1))->getZExtValue();
  }
  unsigned operandCount() const { return call->arg_size() - kFirstOperand; }
  llvm::Value *operand(unsigned index) const {
    return stripBitCasts(call->getArgOperand(kFirstOperand + index));
  }

  llvm::CallInst *call;
  /// The only users of `call`. An unused result is null.
  std::array<llvm::Instruction *, matrix::kResults> results = {};
};

/// Operations that follow each other directly, and that the runtime runs in one call.
using MatrixBatch = llvm::SmallVector<MatrixOperation, 0>;

} // namespace cucc::codegen

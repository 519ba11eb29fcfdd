#pragma once

#include <llvm/IR/IRBuilder.h>

namespace cucc::codegen {

/// Whether -ftz may change the result of `instruction`.
bool mayFlush(const llvm::Instruction &instruction);
/// The `float` `value`, or a zero of its sign if it is denormal.
llvm::Value *createFlush(llvm::IRBuilderBase &builder, llvm::Value *value);

/// How an operation's tiny results depend on its operands.
enum class Rounded : uint8_t {
  Exactly,      ///< They need no rounding, as with a sum.
  InProportion, ///< To the first operand.
  Reciprocal,
  MultiplyAdd,
};
/// Flushes what the users of `result` see. Returns the copy of `result` that this takes, if any.
llvm::Instruction *flushResult(llvm::Instruction &result, Rounded rounded);

/// Makes `float` arithmetic treat denormal operands and results as zero, as nvcc's -ftz does.
void flushDenormals(llvm::Function &function);
/// The same for only negations and magnitudes, to which the CPU's flushing mode does not apply.
void flushSignOperations(llvm::Function &function);

} // namespace cucc::codegen

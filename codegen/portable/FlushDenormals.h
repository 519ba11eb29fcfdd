#pragma once

#include <llvm/IR/IRBuilder.h>

namespace cucc::codegen {

/// Whether -ftz may change the result of `instruction`.
bool mayFlush(const llvm::Instruction &instruction);
/// Emits code that yields the `float` `value`, or a zero of the same sign if `isTiny` is true. A
/// null `isTiny` tests whether `value` is denormal.
llvm::Value *createFlush(llvm::IRBuilderBase &builder, llvm::Value *value,
                         llvm::Value *isTiny = nullptr);

/// How an operation's tiny results arise, which determines how to compute the result again scaled
/// by two.
enum class Underflow : uint8_t {
  Exact,        ///< Tiny results need no rounding, as in a sum.
  Proportional, ///< The result is proportional to the first operand.
  Reciprocal,
  MultiplyAdd,
};
/// Replaces the uses of `result` with its flushed value. Returns the copy of the instruction that
/// computes twice the result, or null if no copy was needed.
llvm::Instruction *flushResult(llvm::Instruction &result, Underflow underflow);

/// Marks a kernel that must run with the CPU set to flush denormals.
inline constexpr llvm::StringLiteral kCpuFlushesAttribute = "cucc.cpu-flushes";

/// Makes `float` arithmetic treat denormal operands and results as zero, as nvcc's -ftz does.
void flushDenormals(llvm::Module &module);

} // namespace cucc::codegen

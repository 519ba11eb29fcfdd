#pragma once

#include <llvm/IR/IRBuilder.h>

namespace cucc::codegen {

/// Whether -ftz may change the result of `instruction`.
bool mayFlush(const llvm::Instruction &instruction);
/// The `float` `value`, or a zero of its sign if `isTiny`. By default that is if it is denormal.
llvm::Value *createFlush(llvm::IRBuilderBase &builder, llvm::Value *value,
                         llvm::Value *isTiny = nullptr);

/// How an operation's tiny results arise, which says how to compute it again at twice the size.
enum class Underflow : uint8_t {
  Exact,        ///< They need no rounding, as in a sum.
  Proportional, ///< They are proportional to the first operand.
  Reciprocal,
  MultiplyAdd,
};
/// Makes the users of `result` see it flushed. Returns the doubled copy of it, if one was needed.
llvm::Instruction *flushResult(llvm::Instruction &result, Underflow underflow);

/// Marks a kernel that must run with the CPU set to flush denormals.
inline constexpr llvm::StringLiteral kCpuFlushesAttribute = "cucc.cpu-flushes";

/// Makes `float` arithmetic treat denormal operands and results as zero, as nvcc's -ftz does.
void flushDenormals(llvm::Module &module);

} // namespace cucc::codegen

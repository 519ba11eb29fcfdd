#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

namespace cucc::codegen {

inline constexpr llvm::StringLiteral kUsedWordsName = "cucc.used-words";

/// Builds the jit::UsedWords of the kernel `name`, from its unit's portable IR.
llvm::Expected<std::unique_ptr<llvm::Module>>
buildUsedWords(llvm::StringRef bitcode, llvm::StringRef name, llvm::LLVMContext &context);

} // namespace cucc::codegen

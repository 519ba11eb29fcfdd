#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// As metadata on an instruction or as a function's annotation, it says that -ftz does not apply,
/// there or in whatever is called.
inline constexpr llvm::StringLiteral kKeepsDenormalsMark = "cucc.keeps-denormals";

/// Prepares unoptimised code for -ftz, by making calls of the operations that it must not flush.
void keepDenormals(llvm::Module &module);

} // namespace cucc::codegen

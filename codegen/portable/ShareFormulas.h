#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Keeps the math library's long formulas as calls until loops are unrolled.
void postponeFormulas(llvm::Module &module);
/// Inlines those formulas, except into a function that repeats one many times.
void shareFormulas(llvm::Module &module);

} // namespace cucc::codegen

// Gives host code the results that g++ gives for conversions that C++ leaves undefined.
#pragma once

#include <llvm/IR/Module.h>

namespace cucc::cudafe {

/// Converts floating-point values to 64-bit unsigned integers as g++ does on x86-64: a negative
/// value wraps around, and one that is too large gives 0.
void convertToUnsignedAsGcc(llvm::Module &module);

} // namespace cucc::cudafe

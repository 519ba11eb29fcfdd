#pragma once

#include <llvm/IR/Module.h>

namespace cucc::ptx {

/// Starts the name of a function that stands for a faulty statement; the rest is the diagnostic.
/// As with nvcc, that is an error only if the call survives optimisation.
inline constexpr llvm::StringLiteral kDeferredErrorPrefix = "__cucc_error ";

/// Replaces each inline PTX statement with plain IR and calls to the primitives.
void translateInlineAsm(llvm::Module &module);

} // namespace cucc::ptx

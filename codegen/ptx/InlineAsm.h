#pragma once

#include <llvm/IR/Module.h>

namespace cucc::ptx {

/// An asm statement that cannot be translated becomes a call to a function whose name is this
/// prefix followed by the diagnostic. As with nvcc, the error is reported only if that call
/// survives optimisation.
inline constexpr llvm::StringLiteral kDeferredErrorPrefix = "__cucc_error ";

/// Replaces each inline PTX statement with plain IR and calls to the primitives.
void translateInlineAsm(llvm::Module &module);

} // namespace cucc::ptx

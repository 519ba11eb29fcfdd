#pragma once

#include <llvm/ADT/StringRef.h>

namespace cucc::cudafe {

/// An object has a local symbol of this name and a function's, if it refers to that function only
/// from device code that may be unused.
inline constexpr llvm::StringLiteral kOptionalSymbolPrefix = "__cucc_optional.";

} // namespace cucc::cudafe

// Writes an output of the compiler.
#pragma once

#include <llvm/Support/Error.h>

namespace cucc::cudafe {

/// Writes a regular file whole or not at all. Writes "-", a device or a symbolic link in place.
llvm::Error writeFile(const std::string &path, llvm::StringRef contents);

} // namespace cucc::cudafe

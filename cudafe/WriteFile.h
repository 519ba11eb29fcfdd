// Writes an output of the compiler.
#pragma once

#include <llvm/Support/Error.h>

namespace cucc::cudafe {

/// A file is written whole or not at all. "-", a device or a link is written through.
llvm::Error writeFile(const std::string &path, llvm::StringRef contents);

} // namespace cucc::cudafe

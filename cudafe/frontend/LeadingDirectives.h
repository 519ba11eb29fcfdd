// Finds the directives with which a source begins, so that their headers can be precompiled.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <vector>

namespace cucc::cudafe {

struct Directive {
  llvm::StringRef name; ///< Such as "include".
  llvm::StringRef text; ///< From the '#' to the end of the last token.
};

/// Returns the directives that come before any code in `source`, up to the last #include. They
/// close each #if that they open, and only define macros and include files.
std::vector<Directive> findLeadingDirectives(const std::string &source);

} // namespace cucc::cudafe

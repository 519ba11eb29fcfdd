// Finds the preprocessor directives of a file, and decides what becomes of each in the output.
#pragma once

#include "cudafe/source/Text.h"

#include <clang/Lex/Preprocessor.h>

#include <map>

namespace cucc::cudafe::source {

struct Directive {
  Chunk::Kind kind = Chunk::Directive;
  unsigned begin = 0, end = 0;
  unsigned group = 0; ///< For a conditional: where its #if begins.
  bool mustResolve = false;
  bool isCudaPragma = false;
};

/// Returns the directives outside the `skipped` ranges. Each such range is one conditional.
std::vector<Directive> readDirectives(clang::Preprocessor &preprocessor, clang::FileID file,
                                      const std::map<unsigned, unsigned> &skipped);

/// Whether `name` is one of the macros that only a CUDA compiler defines.
bool isCompilerMacro(llvm::StringRef name);

} // namespace cucc::cudafe::source

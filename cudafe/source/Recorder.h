// Records the tokens, macro invocations and inclusions that the preprocessor sees in the user's
// files, and makes a Text of them.
#pragma once

#include "cudafe/source/Text.h"

#include <clang/Lex/Preprocessor.h>

namespace cucc::cudafe::source {

/// Starts recording, and returns a function that builds the Text. Call that function after the
/// whole input has been read, while `preprocessor` still exists.
std::function<Text()> record(clang::Preprocessor &preprocessor);

} // namespace cucc::cudafe::source

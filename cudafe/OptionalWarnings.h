// The warnings about CUDA code that nvcc gives only on request.
#pragma once

#include "cudafe/Compile.h"

#include <clang/AST/ASTContext.h>

namespace cucc::cudafe {

/// Gives those that `job` asks for, in a whole translation unit.
void giveOptionalWarnings(clang::ASTContext &context, const Job &job);

} // namespace cucc::cudafe

#pragma once

#include "codegen/ir/PortableIr.h"

namespace cucc::codegen {

/// Prepares unoptimised code for -ftz, by making calls of the operations that it must not flush.
void keepDenormals(llvm::Module &module);

} // namespace cucc::codegen

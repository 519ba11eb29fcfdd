#pragma once

#include "codegen/ir/PortableIr.h"

namespace cucc::codegen {

/// Prepares unoptimised code for -ftz, by outlining the operations that it must not flush.
void keepDenormals(llvm::Module &module);

} // namespace cucc::codegen

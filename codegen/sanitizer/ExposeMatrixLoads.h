#pragma once

#include <llvm/IR/Function.h>

namespace cucc::codegen {

/// Makes each lane read the row whose address it passes to a load of matrices. The runtime reads
/// the rows itself, where no check would see it.
void exposeMatrixLoads(llvm::Function &function);

} // namespace cucc::codegen

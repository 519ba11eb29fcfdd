#pragma once

#include "codegen/matrix/Operations.h"

namespace cucc::codegen {

/// The most operations that a batch has.
inline constexpr unsigned kMaxBatchSize = 64;

/// Moves the matrix operations of each basic block together where it can, and returns the batches
/// in the order of the code. Until they are lowered, an operand may be defined after its use.
llvm::SmallVector<MatrixBatch> formBatches(llvm::Function &function);

} // namespace cucc::codegen

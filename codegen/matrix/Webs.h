#pragma once

#include "codegen/matrix/Operations.h"

namespace cucc::codegen {

/// Words that are never needed at the same time, and so can share a slot. Each is a result of a
/// matrix operation, or a phi that such a result flows into.
struct Web {
  llvm::SmallVector<llvm::Instruction *, 2> words;
  /// Whether the slot must keep its value beyond one batch, for a phi or for another batch.
  bool lasts = false;
};

/// Puts each result of `batches` into a web. At most `maxLasting` of the webs last.
llvm::SmallVector<Web, 0> findWebs(llvm::ArrayRef<MatrixBatch> batches, unsigned maxLasting);

/// The uses of `word` and of its bit casts, other than those casts.
llvm::SmallVector<llvm::Use *> usesOfWord(llvm::Value &word);

} // namespace cucc::codegen

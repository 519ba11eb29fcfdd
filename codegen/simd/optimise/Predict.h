// Emits predictable values (see isPredictable) as a typical thread would compute them in a later
// block or iteration. The code depends only on the region's uniform parameters, so it may go
// anywhere in the region. Its result may be poison, which does a prefetch no harm but must be
// frozen before a branch.
#pragma once

#include "codegen/simd/analysis/Inductions.h"

#include <llvm/IR/IRBuilder.h>

namespace cucc::codegen {

/// How far to look ahead, in blocks and iterations. The origin is the first iteration of every
/// loop, in a block that is not at the edge of the grid.
struct Lead {
  unsigned blocks = 0;
  const llvm::Loop *loop = nullptr;
  unsigned iterations = 0; ///< The number of iterations of `loop`.
};

llvm::Value *predict(llvm::IRBuilder<> &builder, llvm::Value *value, const ControlFlow &flow,
                     Lead lead);

/// Emits a test of whether a typical thread leaves `loop` within `iterations` iterations. Returns
/// false if the exit cannot be predicted.
llvm::Value *endsWithin(llvm::IRBuilder<> &builder, const llvm::Loop &loop,
                        const Inductions &inductions, unsigned iterations);

} // namespace cucc::codegen

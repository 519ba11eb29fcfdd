// Emits predictable values (see isPredictable) as a typical thread would have them at another time.
// The code depends only on the region's uniform parameters, so it may go anywhere in the region.
// Its result may be poison, which does a prefetch no harm but must be frozen before a branch.
#pragma once

#include "codegen/simd/analysis/Inductions.h"

#include <llvm/IR/IRBuilder.h>

namespace cucc::codegen {

/// A time, counted from the first iteration of every loop in some block well inside the grid.
struct Lead {
  unsigned blocks = 0;
  const llvm::Loop *loop = nullptr;
  unsigned iterations = 0; ///< Of `loop`.
};

llvm::Value *predict(llvm::IRBuilder<> &builder, llvm::Value *value, const ControlFlow &flow,
                     Lead lead);

/// Emits whether a typical thread leaves `loop` within `iterations`, or false if none can tell.
llvm::Value *endsWithin(llvm::IRBuilder<> &builder, const llvm::Loop &loop,
                        const Inductions &inductions, unsigned iterations);

} // namespace cucc::codegen

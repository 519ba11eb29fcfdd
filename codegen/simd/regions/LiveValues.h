#pragma once

#include "codegen/ir/Primitives.h"
#include "codegen/simd/analysis/Divergence.h"
#include "codegen/simd/regions/BlockState.h"

namespace cucc::codegen {

/// A barrier or a spin: a place where a thread stops so that others can run. The block `before`
/// ends there and leads to `after`, which holds only what the thread does first when it resumes.
struct ResumePoint {
  Primitive kind;
  llvm::BasicBlock *before, *after;
};

/// Saves before each point, and restores after it, every value that is live across it. If the
/// barriers are `convergent`, a uniform value is kept once for the block.
void saveLiveValues(llvm::ArrayRef<ResumePoint> points, const Divergence &divergence,
                    bool convergent, BlockState &state);

/// Removes the stores of `region` that only put back a value that it restored from the same place.
void dropUnchangedSaves(llvm::Function &region);

} // namespace cucc::codegen

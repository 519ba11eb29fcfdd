// Which divergent branches do nearly all gangs take with all their lanes? The widener emits an
// unmasked copy of the code behind these branches, and the cost model prices that copy. The answers
// are guesses, on which only speed depends.
#pragma once

#include "codegen/simd/analysis/Divergence.h"

namespace cucc::codegen {

/// Whether `block` mostly gets all the lanes of its predecessor, as behind a bounds check.
bool isMostlyFull(const llvm::BasicBlock &block, const Divergence &divergence);

/// Whether all lanes mostly stay in `loop` until its last iteration.
bool isMostlyFull(const llvm::Loop &loop, const Divergence &divergence);

} // namespace cucc::codegen

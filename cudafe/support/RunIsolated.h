// Runs the compiler inside a process that must outlive any failure of it.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/Support/Error.h>

namespace cucc::cudafe {

/// Runs `work` on a thread of its own, with a large stack, and waits for it. If `work` crashes or
/// LLVM reports a fatal error, it is abandoned with its memory, and the result says why.
llvm::Error runIsolated(llvm::function_ref<void()> work);

} // namespace cucc::cudafe

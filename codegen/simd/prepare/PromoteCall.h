#pragma once

#include "codegen/ir/CallGraphEffects.h"

namespace cucc::codegen {

/// The effects that a function may not have if each lane calls it separately.
constexpr Effects kNeedsInlining = kSynchronises | kNeedsLockStep | kSpins | kExits;

/// Puts direct calls to the possible targets of the indirect `call` before it, and returns them.
/// Targets that are inlined only for speed take their instructions from `budget`.
llvm::SmallVector<llvm::CallBase *>
promoteCall(llvm::CallInst &call, const CallGraphEffects &callGraph, unsigned &budget);

} // namespace cucc::codegen

#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Returns the plain accesses through which the lanes of a warp seem to pass values with nothing to
/// order them. `rank` is the parameter that stands for threadIdx, if there is one.
llvm::SmallVector<llvm::Instruction *> findWarpExchanges(llvm::Function &function,
                                                         const llvm::Value *rank = nullptr);

/// Marks the accesses that findWarpExchanges finds, so that they run in lock-step as volatile
/// accesses do.
void markWarpExchanges(llvm::Function &function);

/// Turns each copy of a small structure in shared memory into a load and a store, because
/// findWarpExchanges does not look at memcpy.
void splitSharedCopies(llvm::Function &function);

} // namespace cucc::codegen

#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// The plain accesses through which the lanes of a warp seem to pass values with nothing to order
/// them. `rank` is the parameter that stands for threadIdx, if one does.
llvm::SmallVector<llvm::Instruction *> findWarpExchanges(llvm::Function &function,
                                                         const llvm::Value *rank = nullptr);

/// Marks those accesses, so that they run in lock-step as volatile ones do.
void markWarpExchanges(llvm::Function &function);

/// Turns each copy of a small structure in shared memory into a load and a store, which are all
/// that findWarpExchanges looks at.
void splitSharedCopies(llvm::Function &function);

} // namespace cucc::codegen

#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// The plain accesses through which the lanes of a warp seem to pass values with nothing to order
/// them. `rank` is the parameter that stands for threadIdx, if one does.
llvm::SmallVector<llvm::Instruction *> findWarpExchanges(llvm::Function &function,
                                                         const llvm::Value *rank = nullptr);

/// Marks them, so that they run in lock-step as volatile accesses do.
void markWarpExchanges(llvm::Module &module);

} // namespace cucc::codegen

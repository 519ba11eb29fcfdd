#pragma once

#include <llvm/IR/Function.h>

namespace cucc::codegen {

/// Marks the load and the store of each plain update that neighbouring lanes seem to make to one
/// address, so that they run in lock-step.
void markCommonUpdates(llvm::Function &function);

/// Whether `instruction` runs in lock-step only because markCommonUpdates has marked it. That is
/// needless in a block whose rows have one thread.
bool isCommonUpdate(const llvm::Instruction &instruction);

} // namespace cucc::codegen

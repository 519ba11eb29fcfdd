// An instruction that has no vector form runs in a loop over the gang's active lanes, in order.
#pragma once

#include "codegen/simd/widen/Gang.h"

namespace cucc::codegen {

/// Emits a loop over the active lanes. `operands` are values of the region, and `body` receives the
/// current lane of each. Unless `result` is void, `body` returns a value of that type, and
/// forEachLane returns the results of all lanes as a wide value.
llvm::Value *forEachLane(Gang &gang, llvm::ArrayRef<llvm::Value *> operands, llvm::Type *result,
                         llvm::function_ref<llvm::Value *(llvm::ArrayRef<llvm::Value *>)> body);

/// Like forEachLane, for operands that are vectors of the gang's code.
llvm::Value *forEachWideLane(Gang &gang, llvm::ArrayRef<llvm::Value *> vectors, llvm::Type *result,
                             llvm::function_ref<llvm::Value *(llvm::ArrayRef<llvm::Value *>)> body);

/// Runs `instruction` as it is, for each active lane.
llvm::Value *replicate(Gang &gang, llvm::Instruction &instruction);

/// All that tells the memory access `instruction` from others with the same types of operands, or
/// "" if its code is not to be shared in a routine.
std::string operationOf(llvm::Instruction &instruction);

} // namespace cucc::codegen

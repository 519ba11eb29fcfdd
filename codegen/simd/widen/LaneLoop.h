// What has no vector form runs in a loop over the gang's active lanes, in order.
#pragma once

#include "codegen/simd/widen/Gang.h"

namespace cucc::codegen {

/// Emits such a loop. `body` is given one lane of each of the region's values `operands`. Unless
/// `result` is void, it returns a value of that type, and the loop returns all those as a wide one.
llvm::Value *forEachLane(Gang &gang, llvm::ArrayRef<llvm::Value *> operands, llvm::Type *result,
                         llvm::function_ref<llvm::Value *(llvm::ArrayRef<llvm::Value *>)> body);

/// Runs `instruction` as it is, for each active lane.
llvm::Value *replicate(Gang &gang, llvm::Instruction &instruction);

} // namespace cucc::codegen

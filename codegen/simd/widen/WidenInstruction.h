// Each of these functions emits one kind of instruction for a gang, and returns its result if it
// has one. The result is wide unless the instruction is uniform.
#pragma once

#include "codegen/simd/widen/Gang.h"

namespace cucc::codegen {

llvm::Value *widenArithmetic(Gang &gang, llvm::Instruction &instruction);
llvm::Value *widenAccess(Gang &gang, llvm::Instruction &instruction);
/// `update` must have a uniform address.
llvm::Value *widenAtomicUpdate(Gang &gang, llvm::AtomicRMWInst &update);
llvm::Value *widenCollective(Gang &gang, llvm::CallInst &call);
llvm::Value *widenPrefetch(Gang &gang, llvm::CallInst &call);

} // namespace cucc::codegen

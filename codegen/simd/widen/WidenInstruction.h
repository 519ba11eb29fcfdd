// Each of these functions emits one kind of instruction for a gang, and returns its result if it
// has one. The result is wide unless the instruction is uniform.
#pragma once

#include "codegen/simd/widen/Gang.h"

namespace cucc::codegen {

llvm::Value *widenArithmetic(Gang &gang, llvm::Instruction &instruction);
/// `division` is an integer division or remainder.
llvm::Value *widenDivision(Gang &gang, llvm::Instruction &division);
llvm::Value *widenAccess(Gang &gang, llvm::Instruction &instruction);
/// These two need a uniform address.
llvm::Value *widenAtomicUpdate(Gang &gang, llvm::AtomicRMWInst &update);
llvm::Value *widenCompareAndSwap(Gang &gang, llvm::AtomicCmpXchgInst &swap);
llvm::Value *widenCollective(Gang &gang, llvm::CallInst &call);
llvm::Value *widenPrefetch(Gang &gang, llvm::CallInst &call);

} // namespace cucc::codegen

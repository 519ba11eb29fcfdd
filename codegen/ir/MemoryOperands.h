// A uniform description of the memory that loads, stores, atomic operations, memset and memcpy
// access.
#pragma once

#include <llvm/IR/Instructions.h>

namespace cucc::codegen {

struct MemoryOperand {
  llvm::Use *pointer;
  llvm::Value *bytes;
  uint64_t alignment; ///< The declared alignment, capped at kWidestAccess.
  bool reads, writes;
};

/// Returns the memory operands of `instruction`. A memcpy or memmove has two: the destination, then
/// the source. Calls to functions other than the memory intrinsics have none.
llvm::SmallVector<MemoryOperand, 2> memoryOperandsOf(llvm::Instruction &instruction);

/// Returns the atomic ordering of `access`, or NotAtomic. For a compare-and-swap, this is the
/// success ordering.
llvm::AtomicOrdering orderingOf(const llvm::Instruction &access);

/// The address of a load, a store or an atomic operation. For any other instruction it is null.
llvm::Value *pointerOf(const llvm::Instruction &access);

/// The number of bytes that a load or a store moves.
int64_t bytesOf(const llvm::Instruction &access);

/// The local variable that `access` loads or stores, if any.
const llvm::AllocaInst *localOf(const llvm::Instruction &access);

/// Whether `instruction` may change something that outlasts its thread's block.
bool mayActOutsideBlock(llvm::Instruction &instruction);

} // namespace cucc::codegen

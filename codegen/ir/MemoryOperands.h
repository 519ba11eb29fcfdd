// One view of the memory that loads, stores, atomic operations, memset and memcpy access.
#pragma once

#include <llvm/IR/Instructions.h>

namespace cucc::codegen {

struct MemoryOperand {
  llvm::Use *pointer;
  llvm::Value *bytes;
  uint64_t alignment; ///< As declared, up to that of the widest access that a GPU makes.
  bool reads, writes;
};

/// A copy has two, of which the destination is first. Calls to other functions have none.
llvm::SmallVector<MemoryOperand, 2> memoryOperandsOf(llvm::Instruction &instruction);

/// The ordering of an access, or NotAtomic. That of a compare-and-swap is the one for success.
llvm::AtomicOrdering orderingOf(const llvm::Instruction &access);

} // namespace cucc::codegen

#pragma once

#include <llvm/IR/Instructions.h>

namespace cucc::codegen {

/// A call that returns a checks::Permit, with the size and the flags of its access.
struct Permit {
  llvm::CallInst *call = nullptr;
  llvm::Value *bytes = nullptr;
  uint32_t flags = 0;
};
/// By the address that each gives.
using Permits = llvm::DenseMap<llvm::Value *, Permit>;

/// Follows each value that may be undefined, and tells the runtime where it comes to matter.
void followUndefined(llvm::Function &function, const Permits &permits);

} // namespace cucc::codegen

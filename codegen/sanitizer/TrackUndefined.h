#pragma once

#include <llvm/IR/Instructions.h>

namespace cucc::codegen {

/// A call that returns a checks::Permit, with the size and the flags of its access.
struct Permit {
  llvm::CallInst *call = nullptr;
  llvm::Value *bytes = nullptr;
  uint32_t flags = 0;
};
/// The permits of a function, keyed by the address that each returns.
using Permits = llvm::DenseMap<llvm::Value *, Permit>;

/// Tracks each value that may be undefined, and tells the runtime where an undefined value affects
/// the result.
void trackUndefined(llvm::Function &function, const Permits &permits);

} // namespace cucc::codegen

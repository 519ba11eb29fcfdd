// Which threads of a block have anything to do in a region.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace cucc::codegen {

/// A test at the top of a region, such as `tid < k`, outside which a thread does nothing that any
/// other thread would not do as well.
struct Guard {
  static std::optional<Guard> find(llvm::Function &region);

  /// Whether the ranks that pass are all before those that fail, or all after them.
  bool isMonotonic() const;
  /// For a monotonic guard, whether `rank` would pass in `call`, a call to the region.
  llvm::Value *passes(llvm::IRBuilder<> &builder, llvm::CallInst &call, llvm::Value *rank) const;

  llvm::Value *condition;
  bool passesIf;
};

} // namespace cucc::codegen

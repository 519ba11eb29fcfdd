// Which threads of a block have anything to do in a region?
#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

#include <llvm/IR/IRBuilder.h>

namespace cucc::codegen {

/// A test at the top of a region, such as `tid < k`. A thread that fails it has no effect, except
/// to write the block's state as every other thread does.
struct Guard {
  static std::optional<Guard> find(const Region &region);

  /// Whether the ranks that pass are all before those that fail, or all after them.
  bool isMonotonic() const;
  /// Emits, in the region's caller, a test of whether the thread `rank` would pass. The guard must
  /// be monotonic.
  llvm::Value *passes(llvm::IRBuilder<> &builder, llvm::Value *rank) const;
  void print(llvm::raw_ostream &stream) const;

  const Region *region;
  llvm::Value *condition;
  bool passesIf; ///< The value of `condition` for the threads that have work.
};

} // namespace cucc::codegen

// Which value does an integer have in each thread? That is known at compile time if it depends only
// on the thread's rank, since the block's shape is fixed.
#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

#include <map>
#include <vector>

namespace cucc::codegen {

class RankValues {
public:
  explicit RankValues(const Region &region) : region(region) {}

  /// Returns `value` in each thread, indexed by rank. The result is empty if `value` depends on
  /// anything but the rank.
  const std::vector<llvm::APInt> &of(const llvm::Value *value);
  /// Returns the lanes of `value` as a constant vector if they are the same in every gang of
  /// `width` lanes, or else null.
  llvm::Constant *inEveryGang(const llvm::Value *value, unsigned width);

private:
  std::vector<llvm::APInt> compute(const llvm::Value *value);

  const Region &region;
  std::map<const llvm::Value *, std::vector<llvm::APInt>> known;
};

} // namespace cucc::codegen

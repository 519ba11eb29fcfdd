// What does a value depend on? The answer is the value's backward slice, and the kinds of source
// that the slice draws on. With it a pass can tell whether a value may be computed early, in the
// caller, for another block or at compile time.
#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

#include <llvm/ADT/SetVector.h>

namespace cucc::codegen {

class Dependence {
public:
  enum Source : uint8_t {
    kRank = 1,
    kBlockIndex = 2,
    kLaunch = 4,     ///< The kernel's arguments, their fields, and the size of the grid.
    kBlockState = 8, ///< Block-wide values that earlier regions have saved.
    kPhi = 16,       ///< The path that the thread took, or the iteration of a loop.
    kMemory = 32,    ///< Any other load, or a call that is not pure.
    kMayFault = 64,  ///< An operation, such as a division, that is unsafe to speculate.
    kUnknown = 128,  ///< The slice is larger than the limit.
  };
  using Sources = unsigned;

  /// A slice of this many instructions is still cheap to compute a second time.
  static constexpr unsigned kCheap = 32;
  static constexpr unsigned kNoLimit = ~0U;

  /// Follows at most `limit` instructions. Nothing is cached, so a pass may ask while it edits.
  Dependence(const Region &region, const llvm::Value *value, unsigned limit = kCheap);

  bool isOnlyOn(Sources allowed) const { return !(sources & ~allowed); }
  bool isOn(Sources some) const { return sources & some; }
  bool isOn(const llvm::Value *value) const { return values.contains(value); }
  /// The value itself, and the instructions and parameters that it is computed from.
  llvm::ArrayRef<const llvm::Value *> slice() const { return values.getArrayRef(); }

  void print(llvm::raw_ostream &stream) const;

private:
  Sources sources = 0;
  llvm::SmallSetVector<const llvm::Value *, 16> values;
};

/// Whether `value` is the same for all threads, and the region's caller can cheaply compute it.
bool isKnownToCaller(const Region &region, const llvm::Value *value);

} // namespace cucc::codegen

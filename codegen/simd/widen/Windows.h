// Loads from a *window*: a few registers' worth of memory, which holds what the lanes want.
#pragma once

#include "codegen/simd/widen/Address.h"

namespace cucc::codegen {

class Windows {
public:
  /// Emits the place of each window, and the test. `plan` has the method Table or Window.
  Windows(Gang &gang, const AccessPlan &plan, const IndexedAddress &address);

  /// Emits a vector for each field. `holds` must be true.
  Values read() const;

  llvm::Value *holds; ///< Whether every active lane lies in its window.

private:
  /// Places the window of the lanes from `first` on around one of their addresses, and returns
  /// their offsets in it.
  llvm::Value *placeWindow(const IndexedAddress &address, llvm::Value *indices, unsigned first);
  llvm::Value *loadWindow(llvm::Value *start) const;
  llvm::Value *lookUp(llvm::Value *window, llvm::Value *offsets) const;

  Gang &gang;
  llvm::IRBuilder<> &builder;
  const AccessPlan &plan;
  const unsigned lanes; ///< The lanes that share a window.
  Values starts;        ///< The address of each window.
  llvm::Value *offsets; ///< The distance in bytes from each lane's window to its address.
  Values strays; ///< For each window, the lanes that are so far off that their offsets overflow.
};

} // namespace cucc::codegen

// Accesses that a block's threads make side by side, at addresses that can be told in advance.
#pragma once

#include "codegen/simd/analysis/Divergence.h"

#include <llvm/IR/IRBuilder.h>

namespace cucc::codegen {

/// Prefetches `address`, for a load or a store like `access`.
void prefetchFor(const llvm::Instruction &access, llvm::IRBuilder<> &builder, llvm::Value *address);

struct Stream {
  llvm::Instruction *access;
  llvm::Value *pointer;
  Shape shape;

  /// Whether it is far from where it was on the last trip of `loop`.
  bool jumpsFar(const llvm::Loop &loop) const;
  /// How far it moves, in bytes, when `counter` takes its first step. That is a phi of a loop or a
  /// parameter. The code goes where `builder` is, which may be anywhere in the function.
  llvm::Value *distance(llvm::IRBuilder<> &builder, const ControlFlow &flow,
                        llvm::function_ref<bool(const llvm::Value *)> isCounter) const;
  /// Prefetches `bytes` ahead, each time the access is made.
  void prefetch(llvm::Value *bytes) const;
  /// Prefetches the very address, which must not depend on a loop, at an earlier place.
  void prefetchBefore(llvm::Instruction &place) const;
};

/// Whether a typical thread is known to leave `loop` within `trips`, as a value that is the same
/// for the whole block.
llvm::Value *endsWithin(llvm::IRBuilder<> &builder, const llvm::Loop &loop, const ControlFlow &flow,
                        unsigned trips);

/// One for each cache line, where several accesses share one. `divergence` is that of the block.
llvm::SmallVector<Stream> findStreams(llvm::ArrayRef<llvm::BasicBlock *> blocks,
                                      const Divergence &divergence);

} // namespace cucc::codegen

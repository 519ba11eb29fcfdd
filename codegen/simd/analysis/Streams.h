// How do the addresses of a kernel's global accesses advance, as it goes through its loops and from
// one block to the next? A *stream* is an access whose addresses can be predicted.
#pragma once

#include "codegen/simd/analysis/Divergence.h"
#include "codegen/simd/analysis/Inductions.h"
#include "codegen/target/Target.h"

namespace cucc::codegen {

struct Stream {
  /// In all but Resampling, the block's threads access neighbouring, predictable addresses.
  enum class Advance : uint8_t {
    Other,      ///< The address is fixed, or moves in none of the ways below.
    ByBlock,    ///< The access is in no loop, and moves with blockIdx.x.
    SmallSteps, ///< The access moves with blockIdx.x, and the hardware can prefetch its one loop.
    LargeSteps, ///< Each iteration moves the block's addresses too far for hardware prefetching.
    Resampling, ///< The access is a gather at floating-point coordinates, as in a rotation.
  };

  llvm::Instruction *access;
  llvm::Value *pointer;
  const llvm::Loop *loop; ///< The innermost loop around the access, or null.
  Advance advance;
  uint64_t blockBytes; ///< The bytes that the block's threads cover, or 0 for a gather.
};

/// Finds the streams in `blocks`. Of several accesses to one cache line, it lists only the first.
/// `divergence` must have the width Divergence::kWholeBlock.
llvm::SmallVector<Stream> findStreams(llvm::ArrayRef<llvm::BasicBlock *> blocks,
                                      const Divergence &divergence, const Inductions &inductions,
                                      const Target &target);

/// Whether `value` can be computed for any thread and iteration without running the kernel: it
/// depends only on the region's parameters and on the counters of its loops.
bool isPredictable(const llvm::Value *value, const Inductions &inductions);

/// Whether the block would gain if all its threads ran each iteration of `loop` before any ran the
/// next. Each of the `streams` that take large steps in the loop would then be accessed as one long
/// range.
bool gainsByInterleaving(const llvm::Loop &loop, llvm::ArrayRef<Stream> streams,
                         const Divergence &divergence);

llvm::raw_ostream &operator<<(llvm::raw_ostream &out, const Stream &stream);

} // namespace cucc::codegen

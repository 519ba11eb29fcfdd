// How do the addresses of a kernel's global accesses advance, as it goes through its loops and from
// one block to the next? A *stream* is an access for which that can be foreseen.
#pragma once

#include "codegen/simd/analysis/Divergence.h"
#include "codegen/simd/analysis/Inductions.h"
#include "codegen/target/Target.h"

namespace cucc::codegen {

struct Stream {
  /// In all but Resampling, the block's threads access neighbouring, predictable addresses.
  enum class Advance : uint8_t {
    Other,      ///< In none of the ways below, or not at all.
    ByBlock,    ///< It is in no loop, and moves with blockIdx.x.
    SmallSteps, ///< It moves with blockIdx.x, and the hardware can follow its one loop.
    LargeSteps, ///< Each iteration takes the whole block's addresses too far for that.
    Resampling, ///< It is a gather at coordinates computed in floating point, as in a rotation.
  };

  llvm::Instruction *access;
  llvm::Value *pointer;
  const llvm::Loop *loop; ///< The innermost around the access, or null.
  Advance advance;
  uint64_t blockBytes; ///< The bytes that the block's threads cover, or 0 for a gather.
};

/// Finds the streams in `blocks`. Of several accesses to one cache line, it lists only the first.
/// `divergence` must be that of the whole block.
llvm::SmallVector<Stream> findStreams(llvm::ArrayRef<llvm::BasicBlock *> blocks,
                                      const Divergence &divergence, const Inductions &inductions,
                                      const Target &target);

/// Whether `value` can be computed for any thread and iteration without running the kernel: it
/// depends only on the region's parameters and on the counters of its loops.
bool isPredictable(const llvm::Value *value, const Inductions &inductions);

/// Whether the block would gain from taking the iterations of `loop` together, so that each of the
/// `streams` that take large steps in it is accessed in one long range.
bool gainsByInterleaving(const llvm::Loop &loop, llvm::ArrayRef<Stream> streams,
                         const Divergence &divergence);

llvm::raw_ostream &operator<<(llvm::raw_ostream &out, const Stream &stream);

} // namespace cucc::codegen

#include "codegen/simd/analysis/Streams.h"

#include "codegen/ir/LinearAddress.h"
#include "codegen/ir/MemoryOperands.h"
#include "codegen/simd/analysis/Dependence.h"
#include "codegen/simd/kernel/Instructions.h"

using namespace llvm;

namespace cucc::codegen {
namespace {

using Advance = Stream::Advance;

/// Fewer neighbouring threads than this do not fill a cache line.
constexpr unsigned kLeastNeighbours = 8;
/// These limits bound compile time, since predicting a value copies all the instructions of its
/// slice.
constexpr unsigned kMaxStreams = 48, kMaxPredictedSlice = 72, kMaxGatherSlice = 600;

/// Whether `access` loads at coordinates that are computed in floating point from the thread's and
/// the block's indices, as when an image is resampled.
bool resamples(Instruction &access, const Divergence &divergence) {
  const auto *load = dyn_cast<LoadInst>(&access);
  if (!load || !load->isSimple())
    return false;
  const Region &region = divergence.flow.region;
  const Dependence dependence(region, load->getPointerOperand(), kMaxGatherSlice);
  bool usesFloatingPoint = false;
  for (const Value *value : dependence.slice()) {
    if (divergence.isUniform(value))
      continue;
    if (isa<Instruction>(value) && cast<Instruction>(value)->mayReadFromMemory())
      return false;
    usesFloatingPoint |= value->getType()->isFloatingPointTy();
  }
  return usesFloatingPoint && !dependence.isOn(Dependence::kUnknown) &&
         dependence.isOn(region.parameter(Role::BlockX));
}

/// Whether splitting at barriers will leave `loop` as the only loop around its instructions.
bool isOnlyLoopInRegion(const Loop &loop) {
  return loop.isInnermost() && none_of(loop.blocks(), hasBarrier) &&
         (loop.isOutermost() || any_of(loop.getParentLoop()->blocks(), hasBarrier));
}

Advance advanceOf(Value *pointer, Shape shape, const Loop *loop, const Inductions &inductions,
                  const Target &target) {
  const Region &region = inductions.flow.region;
  const bool movesWithBlock =
      Dependence(region, pointer, kMaxPredictedSlice).isOn(region.parameter(Role::BlockX));
  if (!loop)
    return movesWithBlock ? Advance::ByBlock : Advance::Other;
  const std::optional<int64_t> step = inductions.likelyStepOf(pointer, *loop);
  if (step && *step <= target.prefetchedStride && *step >= -target.prefetchedStride)
    return movesWithBlock && loop->isOutermost() ? Advance::SmallSteps : Advance::Other;
  const bool isOneRange = region.rankCount >= kMaxGangWidth && shape.run >= region.rankCount &&
                          shape.certainty != Certainty::Guess;
  return isOneRange && isOnlyLoopInRegion(*loop) ? Advance::LargeSteps : Advance::Other;
}

} // namespace

bool isPredictable(const Value *value, const Inductions &inductions) {
  const Dependence dependence(inductions.flow.region, value, kMaxPredictedSlice);
  auto isCounter = [&](PHINode *phi) {
    const Loop *loop = inductions.flow.loops.getLoopFor(phi->getParent());
    return loop && loop->getHeader() == phi->getParent() && phi->getType()->isIntegerTy() &&
           inductions.stepOf(phi, *loop);
  };
  return !dependence.isOn(Dependence::kMemory | Dependence::kMayFault | Dependence::kUnknown) &&
         all_of(dependence.slice(), [&](const Value *each) {
           return !isa<PHINode>(each) || isCounter(const_cast<PHINode *>(cast<PHINode>(each)));
         });
}

SmallVector<Stream> findStreams(ArrayRef<BasicBlock *> blocks, const Divergence &divergence,
                                const Inductions &inductions, const Target &target) {
  SmallVector<Stream> streams;
  SmallVector<std::pair<LinearAddress, int64_t>> listed; // Each address and its stride.
  for (BasicBlock *block : blocks)
    for (Instruction &access : *block) {
      Value *pointer = getLoadStorePointerOperand(&access);
      if (!pointer || isBlockPrivate(pointer))
        continue;
      const Loop *loop = divergence.flow.loops.getLoopFor(block);
      const Shape shape = divergence.shapeOf(pointer);
      if (shape.isVarying() && resamples(access, divergence))
        streams.push_back({&access, pointer, loop, Advance::Resampling, 0});
      if (shape.run < kLeastNeighbours || shape.stride <= 0 ||
          shape.stride > target.cacheLineBytes || listed.size() == kMaxStreams ||
          !isPredictable(pointer, inductions))
        continue;

      const LinearAddress address(pointer, block->getDataLayout());
      auto sharesLine = [&](const auto &earlier) {
        const auto &[other, stride] = earlier;
        if (other.differsOnlyInOffset(address))
          return std::abs(other.offset - address.offset) < target.cacheLineBytes;
        // The access is most likely to another field of the same array of structures.
        return other.base == address.base && stride == shape.stride && stride > bytesOf(access);
      };
      if (any_of(listed, sharesLine))
        continue;
      listed.emplace_back(address, shape.stride);
      streams.push_back({&access, pointer, loop,
                         advanceOf(pointer, shape, loop, inductions, target),
                         uint64_t(shape.stride) * divergence.flow.region.rankCount});
    }
  return streams;
}

bool gainsByInterleaving(const Loop &loop, ArrayRef<Stream> streams, const Divergence &divergence) {
  // Each value that a thread carries around the loop would go to memory and back in each iteration.
  const auto carried =
      count_if(loop.getHeader()->phis(), [&](PHINode &phi) { return !divergence.isUniform(&phi); });
  const auto largeStepped = count_if(streams, [&](const Stream &stream) {
    return stream.loop == &loop && stream.advance == Advance::LargeSteps;
  });
  return largeStepped > 0 && carried <= 2 * largeStepped;
}

raw_ostream &operator<<(raw_ostream &out, const Stream &stream) {
  static constexpr StringLiteral kNames[] = {"other", "by block", "small steps", "large steps",
                                             "resampling"};
  return out << *stream.access << ": " << kNames[size_t(stream.advance)];
}

} // namespace cucc::codegen

// A block that samples a rotated or warped image walks across its rows, where no hardware follows.
// Computing a later block's addresses would double the work, but a thread's address moves about as
// far to the next block as it did from the last:
//
//   load p      =>      prefetch p + (p - last[rank]);  last[rank] = p;  load p
//
// This is for addresses that pass through floating point and follow from the indices alone.

#include "codegen/simd/optimise/PrefetchGathers.h"

#include "codegen/ir/Primitives.h"
#include "codegen/simd/analysis/Streams.h"
#include "codegen/simd/kernel/NormaliseLoops.h"
#include "codegen/simd/kernel/Scratch.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

constexpr size_t kMaxSlice = 600, kMaxGathers = 6;

bool samplesByIndices(LoadInst &load, const Divergence &divergence) {
  Value *pointer = load.getPointerOperand();
  if (!load.isSimple() || isBlockPrivate(pointer) || !divergence.shapeOf(pointer).isVarying())
    return false;
  SetVector<Value *> slice;
  slice.insert(pointer);
  for (size_t next = 0; next < slice.size(); ++next) {
    auto *step = dyn_cast<Instruction>(slice[next]);
    if (!step)
      continue;
    if (slice.size() > kMaxSlice || (step->mayReadFromMemory() && !divergence.isUniform(step)))
      return false;
    slice.insert_range(step->operands());
  }
  return slice.contains(divergence.flow.region.parameter(Role::BlockX)) &&
         any_of(slice, [&](Value *value) {
           return value->getType()->isFloatingPointTy() && !divergence.isUniform(value);
         });
}

/// The counter of `loop`, if it is the same for all lanes.
PHINode *counterOf(const Loop &loop, const Divergence &divergence) {
  PHINode *counter = loop.getCanonicalInductionVariable();
  return counter && loop.isOutermost() && divergence.isUniform(counter) ? counter : nullptr;
}

} // namespace

void prefetchGathers(Region &region) {
  if (region.width <= 1)
    return;
  normaliseLoops(region);
  const ControlFlow flow(region);
  const Divergence divergence(flow, kTypicalWidth);
  SmallVector<std::pair<LoadInst *, PHINode *>> gathers;
  for (Instruction &instruction : instructions(flow.function))
    if (auto *load = dyn_cast<LoadInst>(&instruction);
        load && samplesByIndices(*load, divergence)) {
      const Loop *loop = flow.loops.getLoopFor(load->getParent());
      if (PHINode *counter = loop ? counterOf(*loop, divergence) : nullptr; counter || !loop)
        gathers.emplace_back(load, counter);
    }
  if (gathers.size() > kMaxGathers)
    return;
  for (const auto &[load, counter] : gathers) {
    IRBuilder<> builder(load);
    // Later trips are mostly nearby.
    if (counter)
      builder.SetInsertPoint(SplitBlockAndInsertIfThen(builder.CreateIsNull(counter), load, false));
    Value *pointer = load->getPointerOperand();
    Type *word = builder.getInt32Ty();
    Value *now = builder.CreatePtrToInt(pointer, word);
    Value *last = threadElement(builder, region, createThreadArray(region, word, "last_address"));
    Value *moved = builder.CreateSub(now, builder.CreateFreeze(builder.CreateLoad(word, last)));
    builder.CreateStore(now, last);
    prefetchFor(*load, builder,
                builder.CreatePtrAdd(pointer, builder.CreateSExt(moved, builder.getInt64Ty())));
  }
}

} // namespace cucc::codegen

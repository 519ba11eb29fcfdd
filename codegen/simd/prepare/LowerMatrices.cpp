// A slot has a word for each lane, so a gang accesses it as whole vectors, and the runtime computes
// in place. Each warp has its own lasting slots. All warps use the same temporary ones, which so
// stay in the cache.

#include "codegen/simd/prepare/LowerMatrices.h"

#include "codegen/matrix/MatrixLowering.h"
#include "codegen/simd/kernel/Scratch.h"

using namespace llvm;

namespace cucc::codegen {

void lowerMatrices(Region &thread) {
  MatrixLowering lowering(thread.function());
  if (lowering.isEmpty())
    return;
  IRBuilder<> entry(thread.module().getContext());
  entry.SetInsertPointPastAllocas(&thread.function());
  Type *word = entry.getInt32Ty(), *slot = ArrayType::get(word, abi::kWarpSize);
  auto wide = [&](Value *index) { return entry.CreateZExt(index, entry.getInt64Ty()); };

  Value *temporary = createScratch(thread.module(), ArrayType::get(slot, lowering.temporarySlots),
                                   "temporary_slots");
  Type *ofWarp = ArrayType::get(slot, lowering.lastingSlots);
  Value *lasting = entry.CreateGEP(
      ofWarp,
      createScratch(thread.module(),
                    ArrayType::get(ofWarp, divideCeil(thread.rankCount, abi::kWarpSize)),
                    "lasting_slots"),
      wide(entry.CreateLShr(thread.rank(), Log2_32(abi::kWarpSize))));
  Value *lane = wide(entry.CreateAnd(thread.rank(), abi::kWarpSize - 1));
  Value *own[] = {entry.CreateGEP(word, temporary, lane), entry.CreateGEP(word, lasting, lane)};

  lowering.emit({[&](IRBuilder<> &builder, matrix::Slot index) {
                   return builder.CreateConstGEP1_32(slot, own[index % 2], index / 2);
                 },
                 [&](IRBuilder<> &builder, Constant *steps) {
                   callPrimitive(builder, Primitive::RunMatrixStepsInGang,
                                 {builder.getInt32(~0U), steps, temporary, lasting,
                                  callPrimitive(builder, Primitive::SharedArena)});
                 }});
}

} // namespace cucc::codegen

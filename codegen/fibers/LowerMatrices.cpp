#include "codegen/fibers/LowerMatrices.h"

#include "codegen/matrix/MatrixLowering.h"

using namespace llvm;

namespace cucc::codegen {

void lowerMatricesForFibers(Function &function) {
  MatrixLowering lowering(function);
  if (lowering.isEmpty())
    return;
  IRBuilder<> entry(&function.getEntryBlock().front());
  Type *word = entry.getInt32Ty();
  Value *slots = entry.CreateAlloca(
      ArrayType::get(word, 2 * std::max(lowering.temporarySlots, lowering.lastingSlots)), nullptr,
      "slots");
  lowering.emit({[&](IRBuilder<> &builder, matrix::Slot slot) {
                   return builder.CreateConstInBoundsGEP1_32(word, slots, slot);
                 },
                 [&](IRBuilder<> &builder, Constant *steps) {
                   callPrimitive(builder, Primitive::RunMatrixSteps,
                                 {builder.getInt32(~0U), steps, slots});
                 }});
}

} // namespace cucc::codegen

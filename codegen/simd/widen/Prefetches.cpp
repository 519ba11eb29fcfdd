// A prefetch for each lane becomes a prefetch for each cache line that the gang is likely to touch.
// A prefetch cannot fault, so it needs no mask.

#include "codegen/simd/widen/WidenInstruction.h"

using namespace llvm;

namespace cucc::codegen {

Value *widenPrefetch(Gang &gang, CallInst &call) {
  IRBuilder<> &builder = gang.builder;
  Value *pointer = call.getArgOperand(0);
  auto prefetch = [&](Value *address) {
    gang.clone(call, [&](Value *operand) { return operand == pointer ? address : operand; });
  };
  const Shape shape = gang.divergence.shapeOf(pointer);
  if (shape.isVarying()) {
    // Neighbouring lanes mostly share a line, so every other lane is enough.
    const auto lanes = map_to_vector(seq(gang.width / 2), [&](unsigned pair) -> Value * {
      return builder.getInt32(2 * pair + 1);
    });
    for_each(gang.extractViaMemory(builder.CreateFreeze(gang.wide(pointer)), lanes), prefetch);
    return nullptr;
  }
  if (shape.certainty == Certainty::Guess)
    return nullptr;
  const int64_t stride = std::abs(shape.stride), direction = shape.stride < 0 ? -1 : 1;
  for (unsigned lane = 0; lane < gang.width; lane += shape.run)
    for (int64_t bytes = 0; bytes <= stride * (shape.run - 1);
         bytes += std::max(stride, gang.target.cacheLineBytes))
      prefetch(builder.CreatePtrAdd(gang.lane(pointer, lane), builder.getInt64(direction * bytes)));
  return nullptr;
}

} // namespace cucc::codegen

// A transposition of n registers takes log n steps, each of n shuffles of two registers. Given the
// whole permutation at once, LLVM would make n - 1 shuffles for each register.

#include "codegen/simd/widen/Transpose.h"

#include "codegen/ir/Vectors.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/VectorUtils.h>

using namespace llvm;

namespace cucc::codegen {

SmallVector<Value *> toFields(IRBuilder<> &builder, ArrayRef<Value *> lanes) {
  const unsigned count = partCount(lanes.front()->getType()), width = lanes.size();
  SmallVector<Value *> registers = map_to_vector(seq(count), [&](unsigned index) {
    return concatenate(builder, lanes.slice(index * width / count, width / count));
  });
  for (unsigned step = 1; step < count; step *= 2) {
    SmallVector<Value *> next;
    for (const unsigned parity : {0U, 1U})
      for (unsigned index = 0; index < count; index += 2)
        next.push_back(builder.CreateShuffleVector(registers[index], registers[index + 1],
                                                   createStrideMask(parity, 2, width)));
    registers = next;
  }
  return registers;
}

SmallVector<Value *> toLanes(IRBuilder<> &builder, ArrayRef<Value *> fields) {
  const unsigned count = PowerOf2Ceil(fields.size()), width = partCount(fields.front()->getType());
  SmallVector<Value *> registers(fields);
  registers.resize(count, PoisonValue::get(fields.front()->getType()));
  const SmallVector<int, 16> zipped = createInterleaveMask(width, 2);
  for (unsigned step = 1; step < count; step *= 2) {
    SmallVector<Value *> next;
    for (unsigned index = 0; index < count / 2; ++index)
      for (const unsigned first : {0U, width})
        next.push_back(builder.CreateShuffleVector(registers[index], registers[index + count / 2],
                                                   ArrayRef(zipped).slice(first, width)));
    registers = next;
  }
  return map_to_vector(seq(width), [&](unsigned lane) {
    Value *source = registers[lane * count / width];
    const unsigned first = lane * count % width;
    return count == 1 ? getPart(builder, source, first)
                      : slice(builder, source, first, fields.size());
  });
}

} // namespace cucc::codegen

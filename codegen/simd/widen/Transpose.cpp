// n registers are transposed in log n steps, each of one shuffle of two registers for each
// register. Given the whole permutation, LLVM would take n - 1 shuffles for each.

#include "codegen/simd/widen/Transpose.h"

#include "codegen/simd/widen/Gang.h"

#include <llvm/Analysis/VectorUtils.h>

using namespace llvm;

namespace cucc::codegen {

Fields toFields(IRBuilder<> &builder, ArrayRef<Value *> groups) {
  const unsigned count = partCount(groups.front()->getType()), lanes = groups.size();
  Fields registers = map_to_vector<4>(seq(count), [&](unsigned index) {
    const ArrayRef<Value *> own = groups.slice(index * lanes / count, lanes / count);
    return own.size() == 1 ? own.front() : concatenateVectors(builder, own);
  });
  for (unsigned step = 1; step < count; step *= 2) {
    Fields next;
    for (const unsigned parity : {0U, 1U})
      for (unsigned index = 0; index < count; index += 2)
        next.push_back(builder.CreateShuffleVector(registers[index], registers[index + 1],
                                                   createStrideMask(parity, 2, lanes)));
    registers = next;
  }
  return registers;
}

SmallVector<Value *> toGroups(IRBuilder<> &builder, ArrayRef<Value *> fields) {
  const unsigned count = PowerOf2Ceil(fields.size()), lanes = partCount(fields.front()->getType());
  Fields registers(fields);
  registers.resize(count, PoisonValue::get(fields.front()->getType()));
  const SmallVector<int, 16> zipped = createInterleaveMask(lanes, 2);
  for (unsigned step = 1; step < count; step *= 2) {
    Fields next;
    for (unsigned index = 0; index < count / 2; ++index)
      for (const unsigned first : {0U, lanes})
        next.push_back(builder.CreateShuffleVector(registers[index], registers[index + count / 2],
                                                   ArrayRef(zipped).slice(first, lanes)));
    registers = next;
  }
  return map_to_vector(seq(lanes), [&](unsigned lane) {
    Value *source = registers[lane * count / lanes];
    const unsigned first = lane * count % lanes;
    return count == 1
               ? builder.CreateExtractElement(source, first)
               : builder.CreateShuffleVector(source, createSequentialMask(first, fields.size(), 0));
  });
}

} // namespace cucc::codegen

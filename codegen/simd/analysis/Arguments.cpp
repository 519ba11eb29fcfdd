#include "codegen/simd/analysis/Arguments.h"

#include "codegen/ir/MemoryOperands.h"
#include "codegen/ir/Parameters.h"
#include "codegen/ir/PortableIr.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace cucc::codegen {

/// Returns the mask of `count` words at byte `offset`, or 0 if they are misaligned or lie beyond
/// the 64 words that a mask covers.
static uint64_t maskOf(uint64_t offset, unsigned count) {
  constexpr unsigned kWordBytes = 4, kWords = 64;
  const uint64_t first = offset / kWordBytes;
  return offset % kWordBytes == 0 && first + count <= kWords
             ? maskTrailingOnes<uint64_t>(count) << first
             : 0;
}

SmallVector<IntegerArgument> findIntegerArguments(const Region &thread) {
  SmallVector<IntegerArgument> integers;
  auto add = [&](Value *value, uint64_t offset) {
    const Type *type = value->getType();
    if (type->isIntegerTy(32) || type->isIntegerTy(64))
      if (const uint64_t words = maskOf(offset, type->getIntegerBitWidth() / 32))
        integers.push_back({value, offset, words});
  };
  for (Argument &parameter : thread.function().args())
    if (const auto offset = thread.offsetOf(&parameter))
      add(&parameter, *offset);
  for (Instruction &load : instructions(thread.function()))
    if (const auto [structure, within] = fieldReadBy(load); structure)
      add(&load, *thread.offsetOf(structure) + within);
  return integers;
}

/// The mask of the first word of `pointer`, if it is an argument or a field of one, or else 0.
static uint64_t pointerArgument(const Region &thread, const Value &pointer) {
  if (const auto [structure, within] = fieldReadBy(const_cast<Value &>(pointer)); structure)
    return within + sizeof(void *) <= structure->getDereferenceableBytes()
               ? maskOf(*thread.offsetOf(structure) + within, 1)
               : 0;
  const std::optional<unsigned> offset = thread.offsetOf(&pointer);
  return offset && !cast<Argument>(pointer).hasAttribute(kInPlaceAttribute) ? maskOf(*offset, 1)
                                                                            : 0;
}

uint64_t bufferOf(const Region &thread, const Instruction &access) {
  const Value *pointer = pointerOf(access);
  return pointer ? pointerArgument(thread, *getUnderlyingObject(pointer, /*MaxLookup=*/0)) : 0;
}

} // namespace cucc::codegen

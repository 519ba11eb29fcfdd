#include "codegen/ir/AddressWords.h"

#include "codegen/ir/Globals.h"
#include "codegen/ir/Parameters.h"
#include "codegen/ir/Primitives.h"

#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace cucc::codegen {

bool derivesPointer(const Use &use) {
  return isa<IntToPtrInst>(use.getUser()) ||
         (use->getType()->isPointerTy() &&
          isa<GetElementPtrInst, PHINode, SelectInst>(use.getUser()));
}

/// Whether a load of matrices, which takes an address as two words, gets the low word of `address`.
static bool isAddressOfMatrices(const User *address) {
  return any_of(address->users(), [](const User *low) {
    return isa<TruncInst>(low) && any_of(low->users(), [](const User *user) {
             return primitiveOf(user) == Primitive::LoadMatrices;
           });
  });
}

bool mayDereference(const Use &use) {
  if (!use->getType()->isPointerTy() || derivesPointer(use))
    return false;
  // Unoptimised code keeps every parameter in a local variable.
  if (const auto *store = dyn_cast<StoreInst>(use.getUser()))
    return store->getPointerOperand() == use || isa<AllocaInst>(store->getPointerOperand());
  if (isa<PtrToIntInst>(use.getUser()))
    return isAddressOfMatrices(use.getUser());
  return !isCallee(use) && !isa<CmpInst>(use.getUser());
}

DenseMap<const Value *, uint64_t> followWords(Function &kernel) {
  constexpr uint64_t kWordBytes = 8, kWords = 64;
  DenseMap<const Value *, uint64_t> wordsIn;
  for (const auto [value, offset] : parameterReads(kernel)) {
    if (!(value->getType()->isPointerTy() || value->getType()->isIntegerTy(64)) ||
        offset % kWordBytes != 0 || offset / kWordBytes >= kWords)
      continue;
    const uint64_t word = uint64_t{1} << offset / kWordBytes;
    for (SmallVector<const Value *> pending{value}; !pending.empty();) {
      const Value *next = pending.pop_back_val();
      if (uint64_t &words = wordsIn[next]; std::exchange(words, words | word) & word)
        continue;
      for (const Use &use : make_filter_range(next->uses(), derivesPointer))
        pending.push_back(use.getUser());
    }
  }
  return wordsIn;
}

uint64_t addressWords(Function &kernel) {
  uint64_t used = 0;
  for (const auto [value, words] : followWords(kernel))
    if (any_of(value->uses(), mayDereference))
      used |= words;
  return used;
}

} // namespace cucc::codegen

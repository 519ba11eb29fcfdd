// Kernels take sizes as arguments that never change in a run. If such a size is a constant,
// dividing by it costs a multiplication and keeps addresses regular, and a short loop unrolls.
// Likewise, if buffers are known to be separate, `sum[i] += a[k]` keeps its sum in a register
// without __restrict__.
//
// The first compilation of a kernel reports which guarantees of that kind it would gain from. The
// runtime has a hot kernel compiled again with them, and checks them at each launch. Both
// directions use masks in which bit i stands for the i-th 32-bit word of the parameter buffer.

#include "codegen/simd/prepare/FixArguments.h"

#include "codegen/ir/Primitives.h"

#include <llvm/ADT/SetVector.h>

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/MDBuilder.h>

#include <cstring>

using namespace llvm;

namespace cucc::codegen {
namespace {

constexpr unsigned kWordBytes = 4, kWords = 64;

/// An integer argument, or an integer field of one, and the mask of the words that it fills.
struct Integer {
  Value *value;
  uint64_t offset, words;
};

SmallVector<Integer> findIntegers(const Region &thread) {
  SmallVector<Integer> integers;
  auto add = [&](Value *value, uint64_t offset) {
    const unsigned words = value->getType()->isIntegerTy(32)   ? 1
                           : value->getType()->isIntegerTy(64) ? 2
                                                               : 0;
    if (words && offset % kWordBytes == 0 && offset / kWordBytes + words <= kWords)
      integers.push_back({value, offset, maskTrailingOnes<uint64_t>(words) << offset / kWordBytes});
  };
  for (Argument &parameter : thread.function().args())
    if (const auto offset = thread.offsetOf(&parameter))
      add(&parameter, *offset);
  for (Instruction &instruction : instructions(thread.function()))
    if (auto *load = dyn_cast<LoadInst>(&instruction)) {
      int64_t within = 0;
      auto *structure = dyn_cast<Argument>(GetPointerBaseWithConstantOffset(
          load->getPointerOperand(), within, load->getDataLayout()));
      if (structure && structure->hasAttribute(kInPlaceAttribute) && within >= 0)
        add(load, *thread.offsetOf(structure) + within);
    }
  return integers;
}

enum class Worth : uint8_t { Nothing, IfSmall, Always };

/// A divisor is always worth knowing, and a loop's bound is if it is small. The same goes for a
/// size from which one is computed.
Worth worthOfKnowing(const Region &thread, Value *integer, const LoopInfo &loops) {
  constexpr size_t kMaxDerived = 32;
  Worth worth = Worth::Nothing;
  SetVector<Value *> derived;
  derived.insert(integer);
  auto isSize = [&](Value *value) {
    return isa<Constant>(value) || thread.offsetOf(value) || derived.contains(value);
  };
  for (size_t next = 0; next < std::min(derived.size(), kMaxDerived); ++next)
    for (Use &use : derived[next]->uses()) {
      auto *user = cast<Instruction>(use.getUser());
      const Loop *loop = loops.getLoopFor(user->getParent());
      if (user->isIntDivRem() && use.getOperandNo() == 1 && !isSize(user->getOperand(0)))
        return Worth::Always;
      if (isa<ICmpInst>(user) && loop && loop->isLoopExiting(user->getParent()))
        worth = Worth::IfSmall;
      if (isa<BinaryOperator, CastInst, ICmpInst, SelectInst, CallInst>(user) &&
          user->getType()->isIntegerTy() && all_of(user->operands(), isSize))
        derived.insert(user);
    }
  return worth;
}

/// The pointer argument that `access` goes through, or null if there is none that a mask can name.
const Argument *bufferOf(const Region &thread, const Instruction &access) {
  const Value *pointer =
      isa<AtomicRMWInst>(access) ? access.getOperand(0) : getLoadStorePointerOperand(&access);
  const auto *buffer = pointer ? dyn_cast<Argument>(getUnderlyingObject(pointer, 0)) : nullptr;
  return buffer && !buffer->hasAttribute(kInPlaceAttribute) &&
                 thread.offsetOf(buffer).value_or(~0U) / kWordBytes < kWords
             ? buffer
             : nullptr;
}

uint64_t wordOf(const Region &thread, const Argument *buffer) {
  return uint64_t{1} << *thread.offsetOf(buffer) / kWordBytes;
}

/// The buffers of each loop in which an access could be hoisted, but for a store to another buffer.
uint64_t buffersWorthSeparating(const Region &thread, const LoopInfo &loops) {
  uint64_t wanted = 0;
  for (const Loop *loop : loops.getLoopsInPreorder()) {
    uint64_t buffers = 0;
    bool stores = false, invariant = false;
    for (BasicBlock *block : loop->blocks())
      for (Instruction &access : *block)
        if (const Argument *buffer = bufferOf(thread, access); buffer && !access.isVolatile()) {
          buffers |= wordOf(thread, buffer);
          stores |= access.mayWriteToMemory();
          invariant |= loop->isLoopInvariant(access.getOperand(isa<StoreInst>(access)));
        }
    if (stores && invariant && popcount(buffers) > 1)
      wanted |= buffers;
  }
  return wanted;
}

void separateBuffers(const Region &thread, uint64_t disjoint) {
  MDBuilder builder(thread.function().getContext());
  MDNode *domain = builder.createAnonymousAliasScopeDomain("buffers");
  SmallMapVector<const Argument *, Metadata *, 4> scopes;
  for (Argument &parameter : thread.function().args())
    if (const auto offset = thread.offsetOf(&parameter);
        offset && *offset / kWordBytes < kWords && (disjoint & wordOf(thread, &parameter)))
      scopes[&parameter] = builder.createAnonymousAliasScope(domain);
  for (Instruction &access : instructions(thread.function())) {
    Metadata *own = scopes.lookup(bufferOf(thread, access));
    if (!own)
      continue;
    SmallVector<Metadata *> others(make_second_range(scopes));
    erase(others, own);
    access.setMetadata(LLVMContext::MD_alias_scope,
                       MDNode::get(thread.function().getContext(), own));
    access.setMetadata(LLVMContext::MD_noalias,
                       MDNode::get(thread.function().getContext(), others));
  }
}

} // namespace

void fixArguments(SimdKernel &kernel) {
  const Region &thread = kernel.onlyRegion();
  const DominatorTree dominators(thread.function());
  const LoopInfo loops(dominators);
  const jit::ArgumentGuarantees &guarantees = kernel.options.guarantees;
  uint64_t any = 0, small = 0;
  for (const auto &[value, offset, words] : findIntegers(thread)) {
    if ((guarantees.fixedWords & words) == words) {
      uint64_t bits = 0;
      std::memcpy(&bits, reinterpret_cast<const char *>(guarantees.words) + offset,
                  popcount(words) * kWordBytes);
      value->replaceAllUsesWith(ConstantInt::get(value->getType(), bits));
    } else if (const Worth worth = worthOfKnowing(thread, value, loops); worth != Worth::Nothing) {
      (worth == Worth::Always ? any : small) |= words;
    }
  }
  kernel.candidates = {any, small & ~any, buffersWorthSeparating(thread, loops)};
  separateBuffers(thread, guarantees.disjointPointers);
}

} // namespace cucc::codegen

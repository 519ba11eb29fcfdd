// Kernels take sizes as arguments that never change in a run. As constants, a divisor costs a
// multiplication and keeps addresses regular, and a short loop unrolls. Likewise, if the buffers
// are known to be separate, `sum[i] += a[k]` keeps its sum in a register without __restrict__.
//
// The general form of a kernel says which such facts it could use. The runtime compiles another for
// a kernel that is hot, and checks the facts at each launch.

#include "codegen/simd/prepare/FixArguments.h"

#include "codegen/simd/analysis/Form.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>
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

/// An integer argument, or an integer field of one, and the words that it fills.
struct Integer {
  Value *value;
  uint64_t offset, words;
};

std::optional<uint64_t> offsetOf(const Value *value) {
  const auto *parameter = dyn_cast<Argument>(value);
  uint64_t offset = 0;
  if (parameter &&
      to_integer(parameter->getAttributes().getAttribute(kOffsetAttribute).getValueAsString(),
                 offset))
    return offset;
  return std::nullopt;
}

SmallVector<Integer> findIntegers(Function &thread) {
  SmallVector<Integer> integers;
  auto add = [&](Value *value, uint64_t offset) {
    const unsigned words = value->getType()->isIntegerTy(32)   ? 1
                           : value->getType()->isIntegerTy(64) ? 2
                                                               : 0;
    if (words && offset % kWordBytes == 0 && offset / kWordBytes + words <= kWords)
      integers.push_back({value, offset, maskTrailingOnes<uint64_t>(words) << offset / kWordBytes});
  };
  for (Argument &parameter : thread.args())
    if (const auto offset = offsetOf(&parameter))
      add(&parameter, *offset);
  for (Instruction &instruction : instructions(thread))
    if (auto *load = dyn_cast<LoadInst>(&instruction)) {
      int64_t within = 0;
      auto *structure = dyn_cast<Argument>(GetPointerBaseWithConstantOffset(
          load->getPointerOperand(), within, thread.getDataLayout()));
      if (structure && structure->hasAttribute(kInPlaceAttribute) && within >= 0)
        add(load, *offsetOf(structure) + within);
    }
  return integers;
}

enum class Worth : uint8_t { Nothing, IfSmall, Always };

Worth worthOfKnowing(Value *integer, const LoopInfo &loops) {
  constexpr size_t kMaxDerived = 32;
  Worth worth = Worth::Nothing;
  SetVector<Value *> derived;
  derived.insert(integer);
  auto isSize = [&](Value *value) {
    return isa<Constant>(value) || offsetOf(value) || derived.contains(value);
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

/// The pointer argument through which `access` goes, if it is one.
const Argument *bufferOf(const Instruction &access) {
  const Value *pointer =
      isa<AtomicRMWInst>(access) ? access.getOperand(0) : getLoadStorePointerOperand(&access);
  const auto *buffer = pointer ? dyn_cast<Argument>(getUnderlyingObject(pointer, 0)) : nullptr;
  return buffer && !buffer->hasAttribute(kInPlaceAttribute) &&
                 offsetOf(buffer).value_or(~0U) / kWordBytes < kWords
             ? buffer
             : nullptr;
}

uint64_t wordOf(const Argument *buffer) { return uint64_t{1} << *offsetOf(buffer) / kWordBytes; }

/// The buffers of the loops in which a store keeps another buffer's access from being hoisted.
uint64_t buffersInTheWay(const LoopInfo &loops) {
  uint64_t wanted = 0;
  for (const Loop *loop : loops.getLoopsInPreorder()) {
    uint64_t buffers = 0;
    bool stores = false, invariant = false;
    for (BasicBlock *block : loop->blocks())
      for (Instruction &access : *block)
        if (const Argument *buffer = bufferOf(access); buffer && !access.isVolatile()) {
          buffers |= wordOf(buffer);
          stores |= access.mayWriteToMemory();
          invariant |= loop->isLoopInvariant(access.getOperand(isa<StoreInst>(access)));
        }
    if (stores && invariant && popcount(buffers) > 1)
      wanted |= buffers;
  }
  return wanted;
}

void separateBuffers(Function &thread, uint64_t disjoint) {
  MDBuilder builder(thread.getContext());
  MDNode *domain = builder.createAnonymousAliasScopeDomain("buffers");
  SmallMapVector<const Argument *, Metadata *, 4> scopes;
  for (Argument &parameter : thread.args())
    if (const auto offset = offsetOf(&parameter);
        offset && *offset / kWordBytes < kWords && (disjoint & wordOf(&parameter)))
      scopes[&parameter] = builder.createAnonymousAliasScope(domain);
  for (Instruction &access : instructions(thread)) {
    Metadata *own = scopes.lookup(bufferOf(access));
    if (!own)
      continue;
    SmallVector<Metadata *> others(make_second_range(scopes));
    erase(others, own);
    access.setMetadata(LLVMContext::MD_alias_scope, MDNode::get(thread.getContext(), own));
    access.setMetadata(LLVMContext::MD_noalias, MDNode::get(thread.getContext(), others));
  }
}

} // namespace

Error fixArguments(Module &module, const PassOptions &options) {
  Function &thread = *threadFunctions(module).front();
  const DominatorTree dominators(thread);
  const LoopInfo loops(dominators);
  const jit::ArgumentGuarantees &guarantees = options.guarantees;
  uint64_t any = 0, small = 0;
  for (const auto &[value, offset, words] : findIntegers(thread)) {
    if ((guarantees.fixedWords & words) == words) {
      uint64_t bits = 0;
      std::memcpy(&bits, reinterpret_cast<const char *>(guarantees.words) + offset,
                  popcount(words) * kWordBytes);
      value->replaceAllUsesWith(ConstantInt::get(value->getType(), bits));
    } else if (const Worth worth = worthOfKnowing(value, loops); worth != Worth::Nothing) {
      (worth == Worth::Always ? any : small) |= words;
    }
  }
  Function &entry = *module.getFunction(kEntryName);
  entry.addFnAttr(kWishAnyAttribute, utostr(any));
  entry.addFnAttr(kWishSmallAttribute, utostr(small & ~any));
  entry.addFnAttr(kWishDisjointAttribute, utostr(buffersInTheWay(loops)));
  separateBuffers(thread, guarantees.disjointPointers);
  return Error::success();
}

} // namespace cucc::codegen

// A GPU moves a float4 in one piece, and faults unless it is aligned. A CPU does not mind, so code
// tests the address. Only the parts of it that might be misaligned are tested:
//
//   ((float4 *)p)[i]              p & 15, before any loop, and only once
//   *(float4 *)(p + row * n + 4)  (p + 4 * row * n) & 15
//   *(float4 *)&shared[4 * t]     nothing
//
// A scalar is tested only if its address has steps that are smaller than it, which takes a cast.
// Each engine runs this late, where the branches are in no other pass's way.

#include "codegen/portable/CheckAlignment.h"

#include "codegen/LinearAddress.h"
#include "codegen/portable/Primitives.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Support/KnownBits.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

struct Access {
  Instruction *instruction;
  LinearAddress address;
  uint64_t bytes, alignment;
  bool writes;
};

struct Test {
  Instruction *access, *before;
  LinearAddress address;
  uint64_t alignment;
};

SmallVector<Access, 0> accessesIn(BasicBlock &block) {
  SmallVector<Access, 0> accesses;
  const DataLayout &layout = block.getDataLayout();
  for (Instruction &instruction : block) {
    auto add = [&](Value *pointer, uint64_t bytes, MaybeAlign alignment, bool writes) {
      if (alignment && *alignment > 1)
        accesses.push_back({&instruction, LinearAddress(pointer, layout), bytes,
                            std::min<uint64_t>(alignment->value(), kWidestAccess), writes});
    };
    if (Value *pointer = getLoadStorePointerOperand(&instruction))
      add(pointer, layout.getTypeStoreSize(getLoadStoreType(&instruction)),
          getLoadStoreAlignment(&instruction), isa<StoreInst>(instruction));
    if (auto *fill = dyn_cast<MemIntrinsic>(&instruction); fill && fill->getLengthInBytes()) {
      const uint64_t bytes = fill->getLengthInBytes()->getZExtValue();
      add(fill->getRawDest(), bytes, fill->getDestAlign(), true);
      if (auto *copy = dyn_cast<MemTransferInst>(fill))
        add(copy->getRawSource(), bytes, copy->getSourceAlign(), false);
    }
  }
  return accesses;
}

/// The optimiser copies a float2 as an integer.
bool isPairCopy(const Value *value) {
  return isa<LoadInst>(value) && value->getType()->isIntegerTy(64) &&
         all_of(value->users(), IsaPred<StoreInst>);
}

/// The size of the scalars that `access` moves, as far as can be told.
uint64_t elementBytes(const Access &access) {
  const Instruction *instruction = access.instruction;
  if (isa<MemIntrinsic>(instruction) ||
      isPairCopy(access.writes ? instruction->getOperand(0) : instruction))
    return std::min<uint64_t>(access.bytes / 2, 4);
  Type *scalar = getLoadStoreType(instruction)->getScalarType();
  return std::min<uint64_t>(instruction->getDataLayout().getTypeStoreSize(scalar), 8);
}

/// The bytes that a GPU would move at once, starting with `first`, or 0 if that is a lone scalar.
uint64_t vectorBytes(const Access &first, ArrayRef<Access> all) {
  uint64_t bytes = first.bytes;
  for (bool grew = true; grew && bytes < first.alignment;)
    grew = any_of(all, [&](const Access &next) {
      const bool follows = next.address.offset == first.address.offset + int64_t(bytes) &&
                           next.writes == first.writes && next.address.isBeside(first.address);
      bytes += follows ? next.bytes : 0;
      return follows && next.bytes;
    });
  const uint64_t element = elementBytes(first);
  if (first.alignment <= element || bytes <= element)
    return 0;
  return std::min(first.alignment, first.writes ? bit_floor(bytes) : bit_ceil(bytes));
}

/// Leaves of `address` what may not be a multiple of `alignment`. Its base becomes null if it is.
void dropAlignedParts(LinearAddress &address, uint64_t alignment, const DataLayout &layout) {
  address.offset &= alignment - 1;
  address.terms.remove_if([&](const auto &term) {
    const int missing = Log2_64(alignment) - countr_zero(uint64_t(term.second));
    return missing <= 0 ||
           int(computeKnownBits(term.first.getPointer(), layout).countMinTrailingZeros()) >=
               missing;
  });
  // A variable is aligned for the widest access that fits in it.
  if (isa<GlobalVariable>(address.base) || primitiveOf(address.base) == Primitive::SharedArena)
    address.base = nullptr;
}

bool isThreadsOwn(const Value *base) {
  const auto *parameter = dyn_cast<Argument>(base);
  const auto *variable = dyn_cast<GlobalVariable>(base);
  return isa<AllocaInst>(base) || (variable && isScratch(*variable)) ||
         (parameter && parameter->hasAttribute(kInPlaceAttribute));
}

std::optional<Test> testFor(const Access &access, ArrayRef<Access> all) {
  if (isThreadsOwn(access.address.base))
    return std::nullopt;
  const uint64_t vector = vectorBytes(access, all);
  Test test{access.instruction, access.instruction, access.address,
            vector ? vector : std::min(access.alignment, bit_floor(access.bytes))};
  if (test.alignment <= 1)
    return std::nullopt;
  dropAlignedParts(test.address, test.alignment, access.instruction->getDataLayout());
  if (test.address.terms.empty() && !test.address.offset && !(vector && test.address.base))
    return std::nullopt;
  return test;
}

/// Out of the loops whose first trip would make the test.
void hoist(Test &test, const LoopInfo &loops, const DominatorTree &dominators) {
  for (Loop *loop = loops.getLoopFor(test.before->getParent()); loop && loop->getLoopPreheader();
       loop = loop->getParentLoop()) {
    SmallVector<BasicBlock *> exiting;
    loop->getExitingBlocks(exiting);
    if ((test.address.base && !loop->isLoopInvariant(test.address.base)) || exiting.empty() ||
        any_of(test.address.terms,
               [&](const auto &term) { return !loop->isLoopInvariant(term.first.getPointer()); }) ||
        any_of(exiting, [&](BasicBlock *block) {
          return !dominators.dominates(test.before->getParent(), block);
        }))
      return;
    test.before = loop->getLoopPreheader()->getTerminator();
  }
}

Value *misalignment(IRBuilder<> &builder, const Test &test) {
  Type *word = builder.getInt32Ty();
  Value *sum = builder.getInt32(test.address.offset);
  if (test.address.base)
    sum = builder.CreateAdd(builder.CreatePtrToInt(test.address.base, word), sum);
  for (const auto &[term, scale] : test.address.terms)
    sum = builder.CreateAdd(
        builder.CreateMul(builder.CreateIntCast(term.getPointer(), word, term.getInt()),
                          builder.getInt32(scale & (test.alignment - 1))),
        sum);
  return builder.CreateAnd(sum, test.alignment - 1);
}

/// They all come before the same instruction.
void emit(ArrayRef<Test> tests) {
  const Test &test = tests.front();
  IRBuilder<> builder(test.before);
  Value *any = builder.getInt32(0);
  for (const Test &each : tests)
    any = builder.CreateOr(misalignment(builder, each), any);
  builder.SetInsertPoint(
      SplitBlockAndInsertIfThen(builder.CreateIsNotNull(any), test.before, false,
                                MDBuilder(builder.getContext()).createUnlikelyBranchWeights()));
  builder.SetCurrentDebugLocation(test.access->getDebugLoc());
  // It never returns, but to say so would make the SIMD engine mask all that follows.
  CallInst *fail = builder.CreateCall(
      test.access->getModule()->getOrInsertFunction("__cucc_misaligned", builder.getVoidTy()));
  fail->setDoesNotThrow();
  fail->setCannotMerge();
  fail->setOnlyAccessesInaccessibleMemory();
  fail->addFnAttr(Attribute::Cold);
}

void checkAccesses(Function &function, bool byBlock) {
  SmallVector<Test, 0> wanted, tests;
  for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function)) {
    const SmallVector<Access, 0> accesses = accessesIn(*block);
    for (const Access &access : accesses)
      if (std::optional<Test> test = testFor(access, accesses))
        wanted.push_back(std::move(*test));
  }
  if (wanted.empty())
    return;
  const DominatorTree dominators(function);
  const LoopInfo loops(dominators);
  for (Test &test : wanted) {
    if (byBlock)
      test.before = test.access->getParent()->getTerminator();
    hoist(test, loops, dominators);
    if (none_of(tests, [&](const Test &earlier) {
          return earlier.alignment == test.alignment &&
                 earlier.address.offset == test.address.offset &&
                 earlier.address.isBeside(test.address) &&
                 (earlier.before == test.before ||
                  dominators.dominates(earlier.before, test.before));
        }))
      tests.push_back(test);
  }
  MapVector<std::pair<Instruction *, Instruction *>, SmallVector<Test, 0>> groups;
  for (const Test &test : tests)
    groups[{test.before, byBlock ? nullptr : test.access}].push_back(test);
  for (const auto &[place, group] : groups)
    emit(group);
}

void checkAccesses(Module &module, bool byBlock) {
  for (Function &function : module)
    if (!function.isDeclaration())
      checkAccesses(function, byBlock);
}

} // namespace

void checkAlignment(Module &module) { checkAccesses(module, false); }

void checkAlignmentByBlock(Module &module) { checkAccesses(module, true); }

} // namespace cucc::codegen

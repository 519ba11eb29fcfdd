// A GPU faults unless an access is aligned to its size, and moves a float4 in one piece. A CPU does
// not fault, so we add a test of the address. Only the parts that might be misaligned are tested:
//
//   ((float4 *)p)[i]              p & 15, before any loop, and only once
//   *(float4 *)(p + row * n + 4)  (p + 4 * row * n) & 15
//   *(float4 *)&shared[4 * t]     nothing
//   node->next->value             next & 3
//   argument[i]                   nothing
//
// Nearly every scalar is reached from an argument of the kernel, so the runtime tests the pointer
// arguments once for each launch. If an argument is misaligned, the runtime runs the sanitizer's
// code, which tests every access. Each engine adds the other tests late, so that their branches do
// not hinder other passes.

#include "codegen/portable/CheckAlignment.h"

#include "codegen/ir/Editing.h"
#include "codegen/ir/Globals.h"
#include "codegen/ir/LinearAddress.h"
#include "codegen/ir/MemoryOperands.h"
#include "codegen/ir/Parameters.h"
#include "codegen/ir/Primitives.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/KnownBits.h>

#include <unordered_map>

using namespace llvm;

namespace cucc::codegen {
namespace {

struct Access {
  Instruction *instruction;
  LinearAddress address;
  uint64_t bytes, alignment;
  bool writes;

  /// The alignment that the access needs unless it is part of a vector.
  uint64_t ownAlignment() const { return std::min(alignment, bit_floor(bytes)); }
};

/// A test that `address` is a multiple of `alignment`, to be emitted at `before`.
struct Test {
  Instruction *access, *before;
  LinearAddress address;
  uint64_t alignment;
};

SmallVector<Access, 0> accessesIn(BasicBlock &block) {
  SmallVector<Access, 0> accesses;
  for (Instruction &instruction : block)
    for (const MemoryOperand &operand : memoryOperandsOf(instruction))
      if (const auto *bytes = dyn_cast<ConstantInt>(operand.bytes); bytes && !bytes->isZero())
        accesses.push_back({&instruction, LinearAddress(*operand.pointer, block.getDataLayout()),
                            bytes->getZExtValue(), operand.alignment, operand.writes});
  return accesses;
}

/// Accesses in program order, by the hash of their address.
using AccessIndex = std::unordered_map<size_t, SmallVector<const Access *, 2>>;

AccessIndex indexOf(ArrayRef<Access> accesses) {
  AccessIndex index;
  for (const Access &access : accesses)
    index[access.address.hashAt(access.address.offset)].push_back(&access);
  return index;
}

/// Whether `value` may be a float2, which the optimiser copies as one integer.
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

/// Returns the size of the vector access that a GPU would make starting at `first`, or 0 if `first`
/// is a lone scalar.
uint64_t vectorBytes(const Access &first, const AccessIndex &all) {
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(first.instruction))
    return 0;
  uint64_t bytes = first.bytes;
  while (bytes < first.alignment) {
    const int64_t offset = first.address.offset + int64_t(bytes);
    const auto candidates = all.find(first.address.hashAt(offset));
    if (candidates == all.end())
      break;
    const auto *next = find_if(candidates->second, [&](const Access *other) {
      return other->address.offset == offset && other->writes == first.writes &&
             other->alignment > 1 && other->address.differsOnlyInOffset(first.address);
    });
    if (next == candidates->second.end())
      break;
    bytes += (*next)->bytes;
  }
  const uint64_t element = elementBytes(first);
  if (first.alignment <= element || bytes <= element)
    return 0;
  return std::min(first.alignment, first.writes ? bit_floor(bytes) : bit_ceil(bytes));
}

/// Removes from `address` the parts that are known to be multiples of `alignment`. A base that is
/// known to be aligned becomes null.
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

/// Whether `base` is a thread-private variable or parameter. These are always aligned.
bool isThreadPrivate(const Value *base, unsigned depth = 0) {
  constexpr unsigned kMaxDepth = 3, kMaxCalls = 8; // These bound the search through callers.
  const auto *parameter = dyn_cast<Argument>(base);
  const auto *variable = dyn_cast<GlobalVariable>(base);
  if (!parameter)
    return isa<AllocaInst>(base) || (variable && isScratch(*variable));
  if (parameter->hasAttribute(kInPlaceAttribute) || parameter->hasByValAttr())
    return true;
  // A parameter also qualifies if every caller passes a private variable, as the SIMD engine does
  // to its regions.
  const auto passesPrivate = [&](const Use &use) {
    const auto *call = isCallee(use) ? cast<CallInst>(use.getUser()) : nullptr;
    return call && call->getCalledFunction() &&
           isThreadPrivate(getUnderlyingObject(call->getArgOperand(parameter->getArgNo())),
                           depth + 1);
  };
  const Function &function = *parameter->getParent();
  return depth < kMaxDepth && function.hasLocalLinkage() && !isKernel(function) &&
         !function.hasNUsesOrMore(kMaxCalls) && all_of(function.uses(), passesPrivate);
}

/// The pointers that `base` may be derived from, through selects and phis. The result is empty if
/// there are too many, or if an offset on the way may not be a multiple of `alignment`.
SmallVector<Value *> rootsOf(Value *base, uint64_t alignment, const DataLayout &layout) {
  constexpr size_t kMaxPointers = 32;
  SmallVector<Value *> roots;
  SmallSetVector<Value *, 4> pointers;
  pointers.insert(base);
  for (size_t next = 0; next < pointers.size(); ++next) {
    Value *pointer = pointers[next];
    if (!isa<PHINode, SelectInst, FreezeInst>(pointer)) {
      roots.push_back(pointer);
      continue;
    }
    for (Value *choice : drop_begin(cast<User>(pointer)->operands(), isa<SelectInst>(pointer))) {
      LinearAddress address(choice, layout);
      pointers.insert(address.base);
      dropAlignedParts(address, alignment, layout);
      if (address.offset || !address.terms.empty() || pointers.size() > kMaxPointers)
        return {};
    }
  }
  return roots;
}

/// A parameter, and the index of an 8-byte word in it that holds an address.
using ParameterWord = std::pair<Argument *, uint64_t>;

std::optional<ParameterWord> parameterWordOf(Value *pointer) {
  if (auto *parameter = dyn_cast<Argument>(pointer))
    return parameter->hasAttribute(kInPlaceAttribute) ? std::nullopt
                                                      : std::optional(ParameterWord(parameter, 0));
  const auto [structure, offset] = fieldReadBy(*pointer);
  if (!structure || offset % 8 || offset + 8 > structure->getDereferenceableBytes())
    return std::nullopt;
  return ParameterWord(structure, offset / 8);
}

bool needsNoTest(Value *root, uint64_t alignment) {
  if (isa<Constant>(root) || isThreadPrivate(root) || primitiveOf(root) == Primitive::SharedArena)
    return true;
  if (auto *cast = dyn_cast<IntToPtrInst>(root))
    return computeKnownBits(cast, cast->getDataLayout()).countMinTrailingZeros() >=
           Log2_64(alignment);
  const std::optional<ParameterWord> word = parameterWordOf(root);
  if (!word)
    return false;
  const StringRef digits =
      word->first->getAttributes().getAttribute(kCheckedAlignmentAttribute).getValueAsString();
  return word->second < digits.size() && digits[word->second] - '0' >= int(Log2_64(alignment));
}

std::optional<Test> testFor(const Access &access, const AccessIndex &all) {
  if (access.alignment == 1 || isThreadPrivate(access.address.base))
    return std::nullopt;
  const uint64_t vector = vectorBytes(access, all);
  Test test{access.instruction, access.instruction, access.address,
            vector ? vector : access.ownAlignment()};
  if (test.alignment <= 1)
    return std::nullopt;
  const DataLayout &layout = access.instruction->getDataLayout();
  dropAlignedParts(test.address, test.alignment, layout);
  if (!test.address.terms.empty() || test.address.offset)
    return test;
  if (!test.address.base)
    return std::nullopt;
  const uint64_t alignment = test.alignment;
  const SmallVector<Value *> roots = rootsOf(test.address.base, alignment, layout);
  if (!roots.empty() && all_of(roots, [&](Value *root) { return needsNoTest(root, alignment); }))
    return std::nullopt;
  return test;
}

/// Returns, for each address among the arguments, the smallest alignment that any access through it
/// needs. A launch that lacks even this alignment will almost surely fault, so correct launches
/// never take the slow path.
MapVector<ParameterWord, uint64_t> alignmentsOfArguments(Function &kernel) {
  MapVector<ParameterWord, uint64_t> least;
  for (BasicBlock &block : kernel)
    for (Access &access : accessesIn(block)) {
      Value *base = access.address.base;
      uint64_t alignment = std::min<uint64_t>(access.ownAlignment(), 8);
      dropAlignedParts(access.address, alignment, kernel.getDataLayout());
      if (access.address.offset || !access.address.terms.empty() ||
          rootsOf(base, alignment, kernel.getDataLayout()).empty())
        alignment = 1;
      for (Value *root : rootsOf(base, 1, kernel.getDataLayout()))
        if (const std::optional<ParameterWord> word = parameterWordOf(root)) {
          uint64_t &known = least.try_emplace(*word, alignment).first->second;
          known = std::min(known, alignment);
        }
    }
  return least;
}

void checkArguments(Function &kernel) {
  constexpr uint64_t kWordsChecked = 64; // abi::LaunchRules has a bit for each.
  const SmallVector<abi::Parameter> places = parameterLayout(kernel);
  MapVector<Argument *, std::string> digits;
  for (const auto &[word, alignment] : alignmentsOfArguments(kernel)) {
    const auto [parameter, index] = word;
    const uint64_t offset = places[parameter->getArgNo()].offset;
    if (alignment == 1 || offset % 8 || offset / 8 + index >= kWordsChecked)
      continue;
    std::string &text = digits[parameter];
    text.resize(std::max<size_t>(text.size(), index + 1), '0');
    text[index] = char('0' + Log2_64(alignment));
  }
  for (const auto &[parameter, text] : digits)
    parameter->addAttr(Attribute::get(kernel.getContext(), kCheckedAlignmentAttribute, text));
}

/// Moves `test` out of each loop in which it is invariant and certain to run in the first
/// iteration.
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

/// Emits one branch for all of `tests`, which must have the same insertion point.
void emit(ArrayRef<Test> tests) {
  const Test &test = tests.front();
  IRBuilder<> builder(test.before);
  Value *any = builder.getInt32(0);
  for (const Test &each : tests)
    any = builder.CreateOr(misalignment(builder, each), any);
  enterIfUnlikely(builder, builder.CreateIsNotNull(any));
  builder.SetCurrentDebugLocation(test.access->getDebugLoc());
  // The call never returns, but marking it noreturn would make the SIMD engine mask all the code
  // that follows.
  CallInst *fail = callPrimitive(builder, Primitive::Misaligned);
  fail->setDoesNotThrow();
  fail->setCannotMerge();
  fail->setOnlyAccessesInaccessibleMemory();
  fail->addFnAttr(Attribute::Cold);
}

bool subsumes(const Test &earlier, const Test &later, const DominatorTree &dominators) {
  return earlier.alignment == later.alignment && earlier.address.offset == later.address.offset &&
         earlier.address.differsOnlyInOffset(later.address) &&
         (earlier.before == later.before || dominators.dominates(earlier.before, later.before));
}

/// Inserts the alignment tests of `function`. With `byBlock`, the tests of a basic block share one
/// branch at its end.
void checkAccesses(Function &function, bool byBlock) {
  SmallVector<Test, 0> wanted, tests;
  for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function)) {
    const SmallVector<Access, 0> accesses = accessesIn(*block);
    const AccessIndex index = indexOf(accesses);
    for (const Access &access : accesses)
      if (std::optional<Test> test = testFor(access, index))
        wanted.push_back(std::move(*test));
  }
  if (wanted.empty())
    return;
  const DominatorTree dominators(function);
  const LoopInfo loops(dominators);
  std::unordered_map<size_t, SmallVector<size_t, 2>> testsOfAddress;
  for (Test &test : wanted) {
    if (byBlock)
      test.before = test.access->getParent()->getTerminator();
    hoist(test, loops, dominators);
    SmallVector<size_t, 2> &related = testsOfAddress[test.address.hashAt(test.address.offset)];
    if (none_of(related, [&](size_t index) { return subsumes(tests[index], test, dominators); })) {
      related.push_back(tests.size());
      tests.push_back(test);
    }
  }
  MapVector<std::pair<Instruction *, Instruction *>, SmallVector<Test, 0>> groups;
  for (const Test &test : tests)
    groups[{test.before, byBlock ? nullptr : test.access}].push_back(test);
  // Splitting a block moves its tail, so the last test goes first and each tail is short.
  for (const auto &[place, group] : reverse(groups))
    emit(group);
}

} // namespace

void checkArgumentsAtLaunch(Module &module) {
  for (Function &kernel : make_filter_range(module, isKernel))
    checkArguments(kernel);
}

void checkLocalAlignment(Function &function) {
  SmallVector<Test, 0> tests;
  for (BasicBlock &block : function)
    for (const Access &access : accessesIn(block)) {
      const auto *array = dyn_cast<AllocaInst>(access.address.base);
      Test test{access.instruction, access.instruction, access.address, access.ownAlignment()};
      if (!array || test.alignment <= 1 || array->getAlign() < test.alignment)
        continue;
      dropAlignedParts(test.address, test.alignment, function.getDataLayout());
      test.address.base = nullptr;
      // With constant indices a GPU keeps the array in registers, where nothing is misaligned.
      if (!test.address.terms.empty())
        tests.push_back(std::move(test));
    }
  for_each(reverse(tests), emit);
}

void checkAlignment(Function &function) { checkAccesses(function, /*byBlock=*/false); }

void checkAlignmentByBlock(Function &function) {
  // The only external function is the entry, which holds none of the program's accesses.
  if (function.hasLocalLinkage())
    checkAccesses(function, /*byBlock=*/true);
}

} // namespace cucc::codegen

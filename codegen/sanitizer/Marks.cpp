// Marks are put into Clang's own IR, where most accesses are to temporaries and go through `this`
// or a reference. Only inlining shows that those are safe, and until their marks go they keep the
// temporaries in memory. So the optimiser removes safe marks each time it promotes variables.

#include "codegen/sanitizer/Marks.h"

#include "codegen/ir/BuiltinVariables.h"
#include "codegen/ir/Primitives.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {
namespace {

constexpr StringLiteral kMarkName = "cucc.mark";

/// Whether `bytes` at `offset` from `pointer` are aligned and inside a variable that is always
/// initialised or the thread's own. The latter is in registers on a GPU, so needs no alignment.
bool isSafe(Value *pointer, APInt offset, uint64_t bytes, uint32_t alignment, uint32_t flags,
            const DataLayout &layout, unsigned depth = 0) {
  constexpr unsigned kMostChoices = 3;
  pointer = pointer->stripAndAccumulateConstantOffsets(layout, offset, /*AllowNonInbounds=*/true);
  // As from std::min, which returns a reference.
  if (isa<PHINode, SelectInst>(pointer))
    return depth < kMostChoices &&
           all_of(
               drop_begin(cast<User>(pointer)->operands(), isa<SelectInst>(pointer)),
               [&](Value *choice) {
                 return isSafe(choice, offset, bytes, alignment, flags, layout, depth + 1);
               });
  // A narrow scalar fills a whole register on a GPU, and programs read it as a word.
  if (auto *local = dyn_cast<AllocaInst>(pointer);
      local && local->getAllocatedType()->isIntegerTy() && !local->isArrayAllocation() &&
      offset.isZero() && bytes <= 4 && !(flags & checks::kWrites))
    return true;
  const bool synchronises = flags & (checks::kAtomic | checks::kVolatile);
  const std::optional<Object> object = Object::of(pointer);
  return object && object->space != checks::Space::Shared &&
         !(synchronises && object->space == checks::Space::Global) && bytes <= object->bytes &&
         offset.ule(object->bytes - bytes) &&
         (object->space == checks::Space::Local || offset.urem(alignment) == 0);
}

bool isSafe(Value *pointer, Value *bytes, uint32_t flags, uint32_t alignment,
            const DataLayout &layout) {
  const auto *size = dyn_cast<ConstantInt>(bytes);
  return size && isSafe(pointer, APInt(64, 0), size->getZExtValue(), alignment, flags, layout);
}

void mark(Instruction &access, unsigned operand, Value *bytes, uint32_t flags,
          MaybeAlign declared) {
  IRBuilder<> builder(&access);
  const uint32_t alignment = std::min(declared.valueOrOne().value(), kWidestAccess);
  Value *pointer = access.getOperand(operand);
  if (access.isVolatile())
    flags |= checks::kVolatile;
  if (isSafe(pointer, bytes, flags, alignment, access.getDataLayout()))
    return;
  Type *word = builder.getInt32Ty();
  FunctionCallee marker = access.getModule()->getOrInsertFunction(
      kMarkName, builder.getPtrTy(), builder.getPtrTy(), builder.getInt64Ty(), word, word);
  CallInst *call =
      builder.CreateCall(marker, {pointer, builder.CreateZExt(bytes, builder.getInt64Ty()),
                                  builder.getInt32(flags), builder.getInt32(alignment)});
  call->setDoesNotThrow();
  call->setCannotMerge();
  access.setOperand(operand, call);
}

uint32_t flagsOf(AtomicOrdering ordering) {
  return (ordering == AtomicOrdering::NotAtomic ? 0U : checks::kAtomic) |
         (isReleaseOrStronger(ordering) ? checks::kReleases : 0U);
}

/// Clang assigns to a bit-field by reading, masking and writing the whole word.
bool assignsBitField(LoadInst &load) {
  if (!load.hasOneUse() || !match(load.user_back(), m_OneUse(m_And(m_Value(), m_ConstantInt()))))
    return false;
  User *merged = load.user_back()->user_back();
  return match(merged, m_OneUse(m_Or(m_Value(), m_Value()))) &&
         match(merged->user_back(),
               m_Store(m_Specific(merged), m_Specific(load.getPointerOperand())));
}

void mark(Instruction &access) {
  using namespace checks;
  auto sizeOf = [&](const Value *value) {
    return ConstantInt::get(Type::getInt64Ty(access.getContext()),
                            access.getDataLayout().getTypeStoreSize(value->getType()));
  };
  if (auto *load = dyn_cast<LoadInst>(&access)) {
    mark(access, 0, sizeOf(load),
         kReads | flagsOf(load->getOrdering()) | (assignsBitField(*load) ? kIgnoresValue : 0U),
         load->getAlign());
  } else if (auto *store = dyn_cast<StoreInst>(&access)) {
    mark(access, 1, sizeOf(store->getValueOperand()), kWrites | flagsOf(store->getOrdering()),
         store->getAlign());
  } else if (auto *update = dyn_cast<AtomicRMWInst>(&access)) {
    const AtomicRMWInst::BinOp operation = update->getOperation();
    mark(access, 0, sizeOf(update),
         kReads | kWrites | flagsOf(update->getOrdering()) |
             (operation == AtomicRMWInst::Xchg ? kIgnoresValue : 0U) |
             (operation == AtomicRMWInst::And || operation == AtomicRMWInst::Or ? kSetsBits : 0U),
         update->getAlign());
  } else if (auto *swap = dyn_cast<AtomicCmpXchgInst>(&access)) {
    mark(access, 0, sizeOf(swap->getNewValOperand()),
         kReads | kWrites | flagsOf(swap->getSuccessOrdering()), swap->getAlign());
  } else if (auto *fill = dyn_cast<MemIntrinsic>(&access)) {
    if (auto *copy = dyn_cast<MemTransferInst>(fill))
      mark(access, 1, copy->getLength(), kReads | kAggregate, copy->getSourceAlign());
    mark(access, 0, fill->getLength(), kWrites | kAggregate, fill->getDestAlign());
  }
}

} // namespace

std::optional<Mark> Mark::of(Value *value) {
  auto *call = dyn_cast<CallInst>(value);
  if (call && call->getCalledOperand()->getName() == kMarkName)
    return Mark(call);
  return std::nullopt;
}

void Mark::replaceWith(Value *address) const {
  call->replaceAllUsesWith(address);
  call->eraseFromParent();
}

std::optional<Object> Object::of(Value *start) {
  using checks::Space;
  if (auto *local = dyn_cast<AllocaInst>(start); local && local->isStaticAlloca())
    return Object{start, *local->getAllocationSize(local->getDataLayout()), Space::Local};
  if (auto *parameter = dyn_cast<Argument>(start)) {
    if (parameter->hasAttribute(kInPlaceAttribute))
      return Object{start, parameter->getDereferenceableBytes(), Space::Constant};
    if (parameter->hasByValAttr())
      return Object{
          start, parameter->getPassPointeeByValueCopySize(parameter->getParent()->getDataLayout()),
          Space::Local};
  }
  auto *variable = dyn_cast<GlobalVariable>(start);
  if (!variable || !variable->getValueType()->isSized())
    return std::nullopt;
  // An array that is only declared may have no size.
  const uint64_t bytes = variable->getDataLayout().getTypeAllocSize(variable->getValueType());
  if (bytes == 0)
    return std::nullopt;
  return Object{start, bytes,
                isShared(*variable)                                          ? Space::Shared
                : variable->isConstant() || spaceOf(*variable) == "constant" ? Space::Constant
                                                                             : Space::Global};
}

SmallVector<Mark> marksIn(Function &function) {
  SmallVector<Mark> marks;
  for (Instruction &instruction : instructions(function))
    if (const std::optional<Mark> found = Mark::of(&instruction))
      marks.push_back(*found);
  return marks;
}

void markAccesses(Module &module) {
  for (Function &function : module) {
    if (function.hasFnAttribute(Attribute::DisableSanitizerInstrumentation))
      continue;
    for (Instruction &instruction : instructions(function)) {
      if (auto *call = dyn_cast<CallInst>(&instruction); call && isBlockBarrier(primitiveOf(call)))
        call->setCannotMerge();
      mark(instruction);
    }
  }
}

bool removeSafeMarks(Function &function) {
  bool any = false;
  for (const Mark &each : marksIn(function))
    if (isSafe(each.pointer(), each.bytes(), each.flags(), each.alignment(),
               function.getDataLayout())) {
      each.replaceWith(each.pointer());
      any = true;
    }
  return any;
}

} // namespace cucc::codegen

// Marks are put into Clang's own IR, where most accesses are to temporaries and go through `this`
// or a reference. Only inlining shows that these accesses are safe, and until their marks are
// removed, the marks keep the temporaries in memory. So the optimiser removes safe marks each time
// it promotes variables.

#include "codegen/sanitizer/Marks.h"

#include "codegen/ir/Editing.h"
#include "codegen/ir/Globals.h"
#include "codegen/ir/MemoryOperands.h"
#include "codegen/ir/Primitives.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {
namespace {

constexpr StringLiteral kMarkName = "cucc.mark";

/// Whether `bytes` at `offset` from `pointer` are aligned and inside a variable that needs no
/// tracking. A local variable needs no alignment either, as a GPU keeps it in registers.
bool isSafe(Value *pointer, APInt offset, uint64_t bytes, uint32_t alignment, uint32_t flags,
            const DataLayout &layout, unsigned depth = 0) {
  constexpr unsigned kMaxDepth = 3;
  pointer = pointer->stripAndAccumulateConstantOffsets(layout, offset, /*AllowNonInbounds=*/true);
  // Functions such as std::min return a reference to one of several variables.
  if (isa<PHINode, SelectInst>(pointer))
    return depth < kMaxDepth &&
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

/// Clang assigns to a bit-field by reading, masking and writing the whole word.
bool assignsBitField(LoadInst &load) {
  if (!load.hasOneUse() || !match(load.user_back(), m_OneUse(m_And(m_Value(), m_ConstantInt()))))
    return false;
  User *merged = load.user_back()->user_back();
  return match(merged, m_OneUse(m_Or(m_Value(), m_Value()))) &&
         match(merged->user_back(),
               m_Store(m_Specific(merged), m_Specific(load.getPointerOperand())));
}

uint32_t flagsOf(Instruction &access, const MemoryOperand &operand) {
  using namespace checks;
  const auto flagIf = [](bool condition, SiteFlags flag) { return condition ? flag : 0U; };
  auto *load = dyn_cast<LoadInst>(&access);
  const auto *update = dyn_cast<AtomicRMWInst>(&access);
  const AtomicRMWInst::BinOp operation = update ? update->getOperation() : AtomicRMWInst::BAD_BINOP;
  return flagIf(operand.reads, kReads) | flagIf(operand.writes, kWrites) |
         flagIf(access.isVolatile(), kVolatile) | flagIf(access.isAtomic(), kAtomic) |
         flagIf(isReleaseOrStronger(orderingOf(access)), kReleases) |
         flagIf(isa<MemIntrinsic>(access), kAggregate) |
         flagIf(operation == AtomicRMWInst::Xchg || (load && assignsBitField(*load)),
                kIgnoresValue) |
         flagIf(operation == AtomicRMWInst::And || operation == AtomicRMWInst::Or, kSetsBits);
}

void mark(Instruction &access, const MemoryOperand &operand) {
  const uint32_t flags = flagsOf(access, operand);
  if (isSafe(*operand.pointer, operand.bytes, flags, operand.alignment, access.getDataLayout()))
    return;
  IRBuilder<> builder(&access);
  CallInst *call =
      callByName(builder, kMarkName, builder.getPtrTy(),
                 {*operand.pointer, builder.CreateZExt(operand.bytes, builder.getInt64Ty()),
                  builder.getInt32(flags), builder.getInt32(operand.alignment)});
  call->setDoesNotThrow();
  call->setCannotMerge();
  operand.pointer->set(call);
}

} // namespace

void Mark::addFlags(uint32_t more) const {
  call->setArgOperand(2, ConstantInt::get(Type::getInt32Ty(call->getContext()), flags() | more));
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
  const uint64_t bytes = sizeOf(*variable);
  if (bytes == 0)
    return std::nullopt;
  return Object{start, bytes,
                isShared(*variable)                                          ? Space::Shared
                : variable->isConstant() || spaceOf(*variable) == "constant" ? Space::Constant
                                                                             : Space::Global};
}

SmallVector<Mark> marksIn(Function &function) {
  SmallVector<Mark> marks;
  for (CallInst *call : instructionsOf<CallInst>(function))
    if (call->getCalledOperand()->getName() == kMarkName)
      marks.push_back({call});
  return marks;
}

void markAccesses(Function &function) {
  if (function.hasFnAttribute(Attribute::DisableSanitizerInstrumentation))
    return;
  for (Instruction &instruction : instructions(function)) {
    // Merged barriers would hide that threads reach different ones.
    if (isBlockBarrier(primitiveOf(&instruction)))
      cast<CallInst>(instruction).setCannotMerge();
    // A copy's source is checked before its destination.
    const SmallVector<MemoryOperand, 2> operands = memoryOperandsOf(instruction);
    for (const MemoryOperand &operand : reverse(operands))
      mark(instruction, operand);
  }
}

bool removeSafeMarks(Function &function) {
  bool any = false;
  for (const Mark &each : marksIn(function))
    if (isSafe(each.pointer(), each.bytes(), each.flags(), each.alignment(),
               function.getDataLayout())) {
      replaceAndErase(*each.call, each.pointer());
      any = true;
    }
  return any;
}

} // namespace cucc::codegen

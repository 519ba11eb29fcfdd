// PTX computes addresses in integer registers, which hides from the optimiser that a shared array,
// a local array and a kernel's argument cannot overlap. Where an address is one pointer plus terms
// that derive from no pointer, this pass repeats the arithmetic without the pointer, and uses the
// result as an offset from it:
//
//   a = ptrtoint p                       a' = 0
//   b = phi a, c;  c = b + 4      =>     b' = phi a', c';  c' = b' + 4
//   load (inttoptr b)                    load (getelementptr p, b')

#include "codegen/ptx/RecoverPointers.h"

#include "codegen/ir/Editing.h"
#include "codegen/ir/Primitives.h"

#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::ptx {
namespace {

/// The pointer that an integer derives from. The origin is Unknown until the analysis reaches the
/// integer, Independent if no pointer is involved, Based if the integer is `base` plus an offset,
/// and Mixed if it depends on pointers in any other way.
struct Origin {
  enum Kind { Unknown, Independent, Based, Mixed } kind = Unknown;
  Value *base = nullptr;
  bool inArena = false; ///< Whether the integer is a shared address, rather than a generic one.

  bool operator==(const Origin &) const = default;
};

bool isArena(const Value *value) {
  return codegen::primitiveOf(value) == codegen::Primitive::SharedArena;
}

/// Returns a Based origin if `value` is a seed of the analysis: the address of a variable or the
/// result of cvta, which are sure to be pointers. A kernel's 64-bit argument is not a seed, because
/// it may be a count.
Origin seedOf(Value *value) {
  Value *pointer = nullptr, *arena = nullptr;
  if (match(value, m_Sub(m_PtrToInt(m_Value(pointer)), m_PtrToInt(m_Value(arena)))) &&
      isArena(arena))
    return {Origin::Based, pointer, true};
  if (match(value, m_PtrToInt(m_Value(pointer))) &&
      (!isa<Argument>(pointer) || cast<Argument>(pointer)->hasByValAttr()))
    return {Origin::Based, pointer, false};
  return {};
}

/// Finds the origin of every instruction, by iterating to a fixed point.
class Origins {
public:
  explicit Origins(ArrayRef<Instruction *> order) {
    for (bool changed = true; changed;) {
      changed = false;
      for (Instruction *instruction : order) {
        Origin &known = origins[instruction], found = derive(*instruction);
        if (known.kind != Origin::Unknown && known != found)
          found = {Origin::Mixed};
        changed |= known != found;
        known = found;
      }
    }
  }

  Origin of(Value *value) const {
    if (Origin seed = seedOf(value); seed.base)
      return seed;
    return isa<Instruction>(value) ? origins.lookup(value) : Origin{Origin::Independent};
  }

private:
  Origin derive(Instruction &instruction) const {
    if (Origin seed = seedOf(&instruction); seed.base)
      return seed;
    if (isa<PHINode, SelectInst>(instruction)) {
      Origin common;
      for (Value *choice : drop_begin(instruction.operands(), isa<SelectInst>(instruction)))
        if (Origin next = of(choice); next.kind != Origin::Unknown)
          common = common.kind == Origin::Unknown || common == next ? next : Origin{Origin::Mixed};
      return common;
    }
    if (!isa<BinaryOperator, TruncInst, ZExtInst, SExtInst>(instruction))
      return {Origin::Independent};
    Origin result{Origin::Independent};
    for (const Use &operand : instruction.operands()) {
      Origin term = of(operand);
      if (term.kind == Origin::Independent)
        continue;
      bool keepsBase =
          isa<CastInst>(instruction)
              ? term.inArena && instruction.getType()->getIntegerBitWidth() >= 32
              : instruction.getOpcode() == Instruction::Add ||
                    (instruction.getOpcode() == Instruction::Sub && operand.getOperandNo() == 0);
      result = keepsBase && result.kind == Origin::Independent ? term : Origin{Origin::Mixed};
    }
    return result;
  }

  DenseMap<const Value *, Origin> origins;
};

} // namespace

void recoverPointers(Function &function) {
  const SmallVector<Instruction *> order = codegen::reachableInstructions(function);
  const Origins origins(order);

  DenseMap<Value *, Instruction *> offsets;
  for (Instruction *instruction : order) {
    if (!origins.of(instruction).base || seedOf(instruction).base)
      continue;
    // A zero extension becomes a sign extension, because an offset, unlike an address, may be
    // negative.
    Instruction *copy = isa<ZExtInst>(instruction)
                            ? new SExtInst(instruction->getOperand(0), instruction->getType())
                            : instruction->clone();
    copy->insertBefore(instruction->getIterator());
    offsets[instruction] = copy;
  }
  auto offsetOf = [&](Value *value) -> Value * {
    if (seedOf(value).base)
      return Constant::getNullValue(value->getType());
    Instruction *copy = offsets.lookup(value);
    return copy ? copy : value;
  };
  for (Instruction *copy : make_second_range(offsets))
    for (Use &operand : copy->operands())
      operand.set(offsetOf(operand));

  // The replacements are made last, because they change which values are seeds.
  std::vector<std::pair<Instruction *, Value *>> replacements;
  for (Instruction *pointer : order) {
    bool inArena = isa<GetElementPtrInst>(pointer) && isArena(pointer->getOperand(0));
    if (!inArena && !isa<IntToPtrInst>(pointer))
      continue;
    Value *address = pointer->getOperand(inArena);
    const Origin origin = origins.of(address);
    if (!origin.base || origin.inArena != inArena)
      continue;
    // Truncating a shared address to 32 bits does not change an offset within a variable.
    Value *offset = offsetOf(address), *whole = nullptr;
    if (match(offset, m_SExt(m_Trunc(m_Value(whole)))) && whole->getType() == offset->getType())
      offset = whole;
    replacements.emplace_back(pointer, IRBuilder<>(pointer).CreatePtrAdd(origin.base, offset));
  }
  for (auto [pointer, replacement] : replacements)
    pointer->replaceAllUsesWith(replacement);
}

} // namespace cucc::ptx

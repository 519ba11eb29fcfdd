#include "codegen/simd/analysis/Dependence.h"

#include "codegen/simd/kernel/Instructions.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/ValueTracking.h>

using namespace llvm;

namespace cucc::codegen {

static Dependence::Source sourceOf(Role role) {
  if (role == Role::Rank)
    return Dependence::kRank;
  if (role == Role::BlockX || role == Role::BlockY || role == Role::BlockZ)
    return Dependence::kBlockIndex;
  return role == Role::StateIn || role == Role::StateOut ? Dependence::kBlockState
                                                         : Dependence::kLaunch;
}

/// Whether `load` reads a field of the block's state or of a structure passed by value. The field
/// is equivalent to a parameter: it is always safe to read, and does not change while the region
/// runs.
static bool readsField(const Region &region, const LoadInst &load) {
  const auto *base = dyn_cast<Argument>(load.getPointerOperand()->stripInBoundsConstantOffsets());
  return base && (region.roleOf(base) == Role::StateIn || base->hasAttribute(kInPlaceAttribute));
}

/// Returns the sources that `instruction` depends on besides its operands.
static Dependence::Sources ownSources(const Region &region, const Instruction &instruction) {
  if (isa<PHINode>(instruction))
    return Dependence::kPhi;
  if (isPure(instruction))
    return isSafeToSpeculativelyExecute(&instruction) ? 0 : Dependence::kMayFault;
  const auto *load = dyn_cast<LoadInst>(&instruction);
  return load && readsField(region, *load) ? 0 : Dependence::kMemory;
}

Dependence::Dependence(const Region &region, const Value *value, unsigned limit) {
  values.insert(value);
  for (size_t next = 0; next < values.size(); ++next) {
    if (const std::optional<Role> role = region.roleOf(values[next]))
      sources |= sourceOf(*role);
    const auto *instruction = dyn_cast<Instruction>(values[next]);
    if (!instruction)
      continue;
    if (limit-- == 0) {
      sources |= kUnknown;
      return;
    }
    sources |= ownSources(region, *instruction);
    values.insert_range(
        make_filter_range(instruction->operand_values(), IsaPred<Instruction, Argument>));
  }
}

void Dependence::print(raw_ostream &stream) const {
  constexpr StringLiteral kNames[] = {"rank", "block index", "launch",    "block state",
                                      "phi",  "memory",      "may fault", "unknown"};
  ListSeparator comma;
  for (const auto &[bit, name] : enumerate(kNames))
    if (isOn(1U << bit))
      stream << comma << name;
  if (!sources)
    stream << "nothing";
}

bool isKnownToCaller(const Region &region, const Value *value) {
  return Dependence(region, value)
      .isOnlyOn(Dependence::kBlockIndex | Dependence::kLaunch | Dependence::kBlockState);
}

} // namespace cucc::codegen

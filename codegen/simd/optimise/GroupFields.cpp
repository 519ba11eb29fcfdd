// Each field of an array of structures is a strided access, which on its own wastes most of what it
// moves. Together the fields are dense, and a gang moves them with whole vectors and shuffles:
//
//   x = p[i].x; y = p[i].y;      =>      v = load <2 x float> &p[i]; x = v[0]; y = v[1];
//
// Loads move up to the first of their group, and stores down to the last. So a group stays open for
// new members, within one basic block, until the scan meets an access that its members could not be
// moved across.

#include "codegen/simd/optimise/GroupFields.h"

#include "codegen/ir/LinearAddress.h"
#include "codegen/ir/MemoryOperands.h"
#include "codegen/portable/WarpExchanges.h"
#include "codegen/simd/analysis/AccessPlan.h"
#include "codegen/simd/kernel/Instructions.h"

#include <llvm/Analysis/ValueTracking.h>

#include <list>
#include <map>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// Limiting the open groups keeps compile time linear in the length of a basic block.
constexpr size_t kMaxOpenGroups = 16;

/// A group of loads, or of stores, that have the same size, lie at constant offsets from each
/// other, and can all be moved to one place.
struct Neighbours {
  LinearAddress address;
  int64_t bytes;
  bool stores;
  std::map<int64_t, Instruction *> byOffset;
};

bool canBeField(const Instruction &access) {
  if (!isa<LoadInst, StoreInst>(access) || access.isVolatile() || access.isAtomic())
    return false;
  Type *type = getLoadStoreType(&access);
  const unsigned bits = type->getPrimitiveSizeInBits();
  return !type->isVectorTy() && bits >= 8 && bits <= 64 && isPowerOf2_32(bits);
}

/// Whether `other` may access the memory of `group`. `exchanges` says that `other` is part of a
/// warp exchange, and so may touch the fields of another lane.
bool mayOverlap(const Neighbours &group, Instruction &other, bool exchanges) {
  Value *pointer = getLoadStorePointerOperand(&other);
  if (!pointer || other.isVolatile() || other.isAtomic())
    return true;
  const LinearAddress address(pointer, other.getDataLayout());
  if (address.differsOnlyInOffset(group.address)) {
    // Any store closes a group of loads, since a load that joined later would move up past it.
    const int64_t end = address.offset + bytesOf(other);
    const bool readsNeighbour = exchanges && isa<LoadInst>(other);
    return !group.stores || readsNeighbour ||
           any_of(make_first_range(group.byOffset), [&](int64_t offset) {
             return offset < end && address.offset < offset + group.bytes;
           });
  }
  const Value *a = getUnderlyingObject(address.base), *b = getUnderlyingObject(group.address.base);
  auto apart = [](const Value *mine, const Value *theirs) {
    return isa<GlobalVariable>(mine) && isBlockPrivate(mine) &&
           isa<GlobalVariable, Argument>(theirs);
  };
  return a == b || !(apart(a, b) || apart(b, a));
}

void join(ArrayRef<Instruction *> fields, const Neighbours &group) {
  auto inOrder = [](Instruction *a, Instruction *b) { return a->comesBefore(b); };
  const auto *place = group.stores ? max_element(fields, inOrder) : min_element(fields, inOrder);
  IRBuilder<> builder(*place);
  Value *start = builder.CreatePtrAdd(getLoadStorePointerOperand(*place),
                                      builder.getInt64((fields.begin() - place) * group.bytes));
  Type *element = getLoadStoreType(fields.front());
  Type *type = FixedVectorType::get(element, fields.size());
  const Align alignment = getLoadStoreAlignment(fields.front());
  Value *vector = group.stores ? static_cast<Value *>(PoisonValue::get(type))
                               : builder.CreateAlignedLoad(type, start, alignment);
  for (const auto &[index, field] : enumerate(fields)) {
    if (group.stores)
      vector = builder.CreateInsertElement(
          vector, builder.CreateBitCast(field->getOperand(0), element), index);
    else
      field->replaceAllUsesWith(
          builder.CreateBitCast(builder.CreateExtractElement(vector, index), field->getType()));
  }
  if (group.stores)
    builder.CreateAlignedStore(vector, start, alignment);
  for (Instruction *field : fields)
    field->eraseFromParent();
}

void joinConsecutive(const Neighbours &group) {
  SmallVector<Instruction *> fields;
  for (const auto &[offset, access] : group.byOffset) {
    fields.push_back(access);
    if (fields.size() < kMaxFields && group.byOffset.contains(offset + group.bytes))
      continue;
    if (fields.size() > 1)
      join(fields, group);
    fields.clear();
  }
}

void findGroups(BasicBlock &block, function_ref<bool(Instruction &)> isWasteful,
                const DenseSet<Instruction *> &exchanges, std::list<Neighbours> &closed) {
  std::list<Neighbours> open;
  for (Instruction &instruction : block) {
    if (!instruction.mayReadOrWriteMemory() || isPrefetch(instruction))
      continue;
    for (auto group = open.begin(); group != open.end();) {
      const auto current = group++;
      if (open.size() > kMaxOpenGroups ||
          ((current->stores || instruction.mayWriteToMemory()) &&
           mayOverlap(*current, instruction, exchanges.contains(&instruction))))
        closed.splice(closed.end(), open, current);
    }
    if (!canBeField(instruction) || !isWasteful(instruction))
      continue;
    const LinearAddress address(getLoadStorePointerOperand(&instruction), block.getDataLayout());
    const int64_t bytes = getLoadStoreType(&instruction)->getPrimitiveSizeInBits() / 8;
    const bool stores = isa<StoreInst>(instruction);
    auto group = find_if(open, [&](const Neighbours &each) {
      return each.stores == stores && each.bytes == bytes &&
             each.address.differsOnlyInOffset(address) &&
             (address.offset - each.address.offset) % bytes == 0;
    });
    if (group == open.end())
      group = open.insert(group, {address, bytes, stores, {}});
    group->byOffset.emplace(address.offset, &instruction);
  }
  closed.splice(closed.end(), open);
}

} // namespace

void groupFields(SimdKernel &kernel, Region &region) {
  const ControlFlow flow = normalisedFlow(region);
  const Divergence divergence(flow, kTypicalWidth);
  const DenseSet<Instruction *> exchanges(from_range,
                                          findWarpExchanges(flow.function, region.rank()));
  auto isWasteful = [&](Instruction &access) {
    const AccessPlan plan =
        planAccess(access, divergence.allLanes(), divergence, kernel.target()).front();
    return plan.goesByLanes() || plan.hasGaps();
  };
  std::list<Neighbours> groups;
  for (BasicBlock *block : flow.order)
    findGroups(*block, isWasteful, exchanges, groups);
  for_each(groups, joinConsecutive);
}

} // namespace cucc::codegen

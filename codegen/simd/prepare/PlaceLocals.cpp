// A gang has one stack frame for all its lanes, and a region's frame is gone at the next barrier.
// So each thread's arrays move to scratch memory.
//
// Threads mostly use the same element of their arrays at the same time. If every access to an array
// can be seen, the threads' copies are therefore interleaved, as on a GPU, and an access to the
// same element in all lanes is one vector access:
//
//   by thread:  a0[0] a0[1] a0[2] | a1[0] a1[1] a1[2] | ...
//   by lane:    a0[0] a1[0] ... a63[0] | a0[1] a1[1] ... a63[1] | ...

#include "codegen/simd/prepare/PlaceLocals.h"

#include "codegen/ir/Editing.h"
#include "codegen/ir/MemoryOperands.h"
#include "codegen/ir/Primitives.h"
#include "codegen/simd/kernel/Scratch.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/Utils/Local.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// A local array whose pointers, however derived, are only compared, loaded from and stored to.
struct VisibleArray {
  SetVector<Instruction *> pointers;
  SmallVector<Instruction *> accesses;
  uint64_t smallest = ~uint64_t{0}, largest = 1; ///< The sizes of the accesses, in bytes.
};

/// Records `access` in `array`, and returns whether it stays within one interleaved element.
bool addAccess(VisibleArray &array, Instruction &access) {
  const uint64_t bytes = bytesOf(access);
  array.accesses.push_back(&access);
  array.smallest = std::min(array.smallest, bytes);
  array.largest = std::max(array.largest, bytes);
  return isPowerOf2_64(bytes) && getLoadStoreAlignment(&access) >= bytes;
}

std::optional<VisibleArray> findAccesses(AllocaInst &local) {
  VisibleArray array;
  array.pointers.insert(&local);
  for (size_t next = 0; next < array.pointers.size(); ++next)
    for (Use &use : array.pointers[next]->uses()) {
      auto *user = cast<Instruction>(use.getUser());
      const bool accesses =
          isa<LoadInst>(user) || (isa<StoreInst>(user) && use.getOperandNo() == 1);
      if (isa<GetElementPtrInst, PHINode, SelectInst>(user))
        array.pointers.insert(user);
      else if (!isa<ICmpInst>(user) && !(accesses && addAccess(array, *user)))
        return std::nullopt;
    }
  // A phi or a select might also lead into another array.
  for (Instruction *pointer : array.pointers)
    for (Value *operand : pointer->operands())
      if (operand->getType()->isPointerTy() && !isa<UndefValue>(operand) &&
          !array.pointers.contains(dyn_cast<Instruction>(operand)))
        return std::nullopt;
  return array;
}

/// Emits, beside `pointer`, 32-bit arithmetic for its distance from the start of its array.
Value *offsetOf(Value *pointer, DenseMap<Value *, Value *> &offsets) {
  IRBuilder<> builder(pointer->getContext());
  Type *type = builder.getInt32Ty();
  if (isa<AllocaInst, UndefValue>(pointer))
    return builder.getInt32(0);
  if (Value *known = offsets.lookup(pointer))
    return known;
  builder.SetInsertPoint(cast<Instruction>(pointer));
  if (auto *phi = dyn_cast<PHINode>(pointer)) {
    PHINode *offset = builder.CreatePHI(type, phi->getNumIncomingValues());
    offsets[phi] = offset;
    for (const auto &[value, block] : zip(phi->incoming_values(), phi->blocks()))
      offset->addIncoming(offsetOf(value, offsets), block);
    return offset;
  }
  Value *offset = nullptr;
  if (auto *select = dyn_cast<SelectInst>(pointer)) {
    offset = builder.CreateSelect(select->getCondition(), offsetOf(select->getTrueValue(), offsets),
                                  offsetOf(select->getFalseValue(), offsets));
  } else {
    auto *address = cast<GetElementPtrInst>(pointer);
    Value *step = emitGEPOffset(&builder, address->getDataLayout(), address);
    offset = builder.CreateAdd(offsetOf(address->getPointerOperand(), offsets),
                               builder.CreateTrunc(step, type));
  }
  return offsets[pointer] = offset;
}

/// Rewrites the accesses of `array` for the interleaved layout. `group` is the memory of
/// kMaxGangWidth threads, and `lane` is the running thread's position among them.
void interleave(const VisibleArray &array, Value *group, Value *lane) {
  DenseMap<Value *, Value *> offsets;
  for (Instruction *access : array.accesses) {
    Use &pointer = access->getOperandUse(isa<StoreInst>(access));
    Value *offset = offsetOf(pointer, offsets);
    IRBuilder<> builder(access);
    Value *within = array.smallest == array.largest ? builder.getInt32(0)
                                                    : builder.CreateAnd(offset, array.largest - 1);
    Value *row =
        builder.CreateNSWMul(builder.CreateSub(offset, within), builder.getInt32(kMaxGangWidth));
    Value *column = builder.CreateNSWMul(lane, builder.getInt32(array.largest));
    Value *address = group;
    for (Value *term : {column, row, within})
      address = builder.CreatePtrAdd(address, builder.CreateSExt(term, builder.getInt64Ty()));
    address->setName("own");
    pointer.set(address);
    setLoadStoreAlignment(access, std::min(getLoadStoreAlignment(access), Align(array.smallest)));
  }
}

/// Moves `local` to scratch memory. Unless `keptAcrossGangs` is set, each gang finishes with the
/// array before the next gang begins, so all gangs use the same memory.
void place(const Region &region, AllocaInst &local, uint64_t bytes, bool keptAcrossGangs) {
  const std::optional<VisibleArray> array = findAccesses(local);
  bytes = alignTo(bytes, std::max<uint64_t>(local.getAlign().value(), array ? array->largest : 1));
  const uint64_t copies =
      keptAcrossGangs ? alignTo(region.rankCount, kMaxGangWidth) : kMaxGangWidth;

  IRBuilder<> builder(&local);
  builder.SetInsertPointPastAllocas(&region.function());
  Value *memory =
      createScratch(region.module(), ArrayType::get(builder.getInt8Ty(), bytes * copies), "local",
                    std::max(local.getAlign(), Align(64)));
  auto skip = [&](Value *base, Value *threads) {
    return builder.CreateGEP(ArrayType::get(builder.getInt8Ty(), bytes), base,
                             builder.CreateZExt(threads, builder.getInt64Ty()));
  };
  Value *rank = region.rank(), *lane = builder.CreateAnd(rank, kMaxGangWidth - 1);
  if (array)
    interleave(*array,
               keptAcrossGangs ? skip(memory, builder.CreateAnd(rank, -kMaxGangWidth)) : memory,
               lane);
  replaceAndErase(local, array ? memory : skip(memory, keptAcrossGangs ? rank : lane));
}

} // namespace

Error placeLocals(Region &region) {
  const SmallVector<AllocaInst *> locals = instructionsOf<AllocaInst>(region.function());
  const bool suspends =
      !callsWith(Property::BlockBarrier | Property::Spins, region.function()).empty();
  region.reusesLocals = !locals.empty() && !suspends;
  for (AllocaInst *local : locals) {
    if (!local->isStaticAlloca())
      return createStringError("it allocates stack memory at run time");
    place(region, *local, *local->getAllocationSize(local->getDataLayout()), suspends);
  }
  return Error::success();
}

} // namespace cucc::codegen

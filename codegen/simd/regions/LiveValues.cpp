// A value that is live across a resume point is one of three kinds:
//
// - index arithmetic on the rank and on uniform values, which is recomputed, and so keeps its
//   shape;
// - the same for the whole block, and kept once, in the BlockState;
// - anything else, kept in an array with an element for each thread. The array remembers the
//   value's shape, as a guess.
//
// The storage of a saved value is its *place*. A loop's phi shares its place with the values that
// flow into it, so that an accumulator is not copied from one array to another in every iteration.

#include "codegen/simd/regions/LiveValues.h"

#include "codegen/ir/Editing.h"
#include "codegen/simd/kernel/Scratch.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/EquivalenceClasses.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/KnownBits.h>
#include <llvm/Transforms/Utils/SSAUpdater.h>

#include <map>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// A value is recomputed if that takes at most this many operations that differ between threads.
constexpr unsigned kMaxRecomputed = 24;
/// The cost, in operations, that is charged for restoring the saved index of an address. Saving the
/// index is better than saving the address: the index is smaller, and later passes still see which
/// array the address is in.
constexpr unsigned kSavedIndex = 9;
/// The metadata that identifies a place. It is attached to the stores that save a value there and
/// to the values restored from there.
constexpr StringLiteral kPlaceMetadata = "cucc.place";

using Values = SetVector<Instruction *>;

/// For each point, the values that are live across it.
SmallVector<Values> findLive(ArrayRef<ResumePoint> points, const ControlFlow &flow) {
  DenseMap<BasicBlock *, unsigned> pointAt;
  for (const auto &[index, point] : enumerate(points))
    pointAt[point.after] = index;
  SmallVector<Values> live(points.size());
  for (BasicBlock *home : flow.order)
    for (Instruction &value : *home) {
      SmallVector<BasicBlock *> pending;
      for (Use &use : value.uses()) {
        pending.push_back(pointOf(use)->getParent());
      }
      SmallPtrSet<BasicBlock *, 16> seen{home};
      while (!pending.empty()) {
        BasicBlock *block = pending.pop_back_val();
        if (!seen.insert(block).second)
          continue;
        if (const auto point = pointAt.find(block); point != pointAt.end())
          live[point->second].insert(&value);
        append_range(pending, predecessors(block));
      }
    }
  return live;
}

bool isCheap(const Instruction &instruction) {
  if (instruction.isIntDivRem())
    return isa<Constant>(instruction.getOperand(1));
  return instruction.getType()->isIntOrPtrTy() &&
         (isa<BinaryOperator, CastInst, ICmpInst, SelectInst, GetElementPtrInst, MinMaxIntrinsic>(
              instruction) ||
          primitiveOf(&instruction) == Primitive::SharedArena);
}

class LiveValues {
public:
  LiveValues(ArrayRef<ResumePoint> points, const Divergence &divergence, bool convergent,
             BlockState &state)
      : points(points), divergence(divergence), convergent(convergent), state(state) {}

  void run() {
    const SmallVector<Values> live = findLive(points, divergence.flow);
    findRecomputable();
    for (const auto &[point, values] : enumerate(live))
      for (Instruction *value : values)
        require(value, point);
    sharePlaces();
    for (const auto &[point, values] : enumerate(live))
      emit(point, values);
    for (auto &[value, copies] : restored)
      rewriteUses(value, copies);
  }

private:
  struct Place {
    GlobalVariable *array = nullptr;
    unsigned field = 0; ///< The offset in the block's state, if there is no array.
    MDNode *tag = nullptr;
  };

  void findRecomputable() {
    for (BasicBlock *block : divergence.flow.order)
      for (Instruction &instruction : make_filter_range(*block, isCheap)) {
        unsigned cost = !divergence.isUniform(&instruction);
        const unsigned ifSaved =
            isa<GetElementPtrInst, SExtInst, ZExtInst>(instruction) ? kSavedIndex : kMaxRecomputed;
        for (Value *operand : instruction.operands())
          if (!divergence.isUniform(operand) && !isa<Argument>(operand))
            cost += costs.lookup_or(operand,
                                    operand->getType()->isPointerTy() ? kMaxRecomputed : ifSaved);
        if (cost <= kMaxRecomputed)
          costs[&instruction] = cost;
      }
  }

  /// Makes `value` available after `point`: saves either the value or the operands from which it is
  /// recomputed.
  void require(Instruction *value, unsigned point) {
    if (!required.insert({value, point}).second)
      return;
    if (!costs.contains(value)) {
      savedAt.try_emplace(value, points.size()).first->second.set(point);
      return;
    }
    for (Value *operand : value->operands())
      if (auto *instruction = dyn_cast<Instruction>(operand))
        require(instruction, point);
  }

  /// Two values can share a place unless some point needs both.
  void sharePlaces() {
    for (PHINode *phi : instructionsOf<PHINode>(divergence.flow.function)) {
      for (Value *incoming : phi->incoming_values()) {
        if (!isa<Instruction>(incoming))
          continue;
        Value *a = sharing.getOrInsertLeaderValue(phi),
              *b = sharing.getOrInsertLeaderValue(incoming);
        BitVector both = savedAt.lookup(a);
        if (a == b || both.anyCommon(savedAt.lookup(b)))
          continue;
        both |= savedAt.lookup(b);
        savedAt[*sharing.unionSets(a, b)] = both;
      }
    }
  }

  /// A condition is kept as 0 or -1 in 32 bits, which is how vector code holds it.
  static Type *storedType(Value *value) {
    Type *type = value->getType();
    return type->isIntegerTy(1) ? Type::getInt32Ty(type->getContext()) : type;
  }

  const Place &placeOf(Instruction *value, unsigned point) {
    const bool once =
        convergent && isBlockBarrier(points[point].kind) && divergence.isUniform(value);
    auto [place, isNew] = places.try_emplace({sharing.getOrInsertLeaderValue(value), once});
    if (isNew) {
      if (once)
        place->second.field = state.addField(storedType(value));
      else
        place->second.array = createThreadArray(divergence.flow.region, storedType(value), "saved");
      place->second.tag = MDNode::getDistinct(value->getContext(), {});
    }
    if (GlobalVariable *array = place->second.array; array && value->getType()->isIntOrPtrTy())
      setLikelyShape(*array, isNew ? divergence.shapeOf(value)
                                   : meet(divergence.shapeOf(value), likelyShapeIn(*array)));
    return place->second;
  }

  Value *address(IRBuilder<> &builder, const Place &place, Value *structure) const {
    return place.array ? threadElement(builder, divergence.flow.region, place.array)
                       : BlockState::address(builder, structure, place.field);
  }

  Value *saveAndRestore(Instruction *value, unsigned point, IRBuilder<> &after) {
    const Place &place = placeOf(value, point);
    Type *type = storedType(value);
    IRBuilder<> before(points[point].before->getTerminator());
    const Align alignment =
        std::min(value->getDataLayout().getABITypeAlign(type), BlockState::kAlignment);
    before
        .CreateAlignedStore(before.CreateSExt(value, type), address(before, place, state.out),
                            alignment)
        ->setMetadata(kPlaceMetadata, place.tag);
    Value *copy = after.CreateAlignedLoad(type, address(after, place, state.in), alignment);
    if (type != value->getType()) {
      copy = after.CreateIsNeg(copy);
    } else if (type->isIntegerTy() && divergence.isUniform(value)) {
      // A reload would lose the known zero bits that the shape analysis relies on, so an `and`
      // restates them.
      if (const APInt zeros = computeKnownBits(value, value->getDataLayout()).Zero; !zeros.isZero())
        copy = after.CreateAnd(copy, ~zeros);
    }
    cast<Instruction>(copy)->setMetadata(kPlaceMetadata, place.tag);
    return copy;
  }

  void emit(unsigned point, const Values &live) {
    IRBuilder<> after(points[point].after->getTerminator());
    DenseMap<Value *, Value *> copies;
    std::function<Value *(Instruction *)> restore = [&](Instruction *value) {
      if (Value *known = copies.lookup(value))
        return known;
      Value *copy = nullptr;
      if (!costs.contains(value)) {
        copy = saveAndRestore(value, point, after);
      } else {
        Instruction *clone = value->clone();
        for (Use &operand : clone->operands())
          if (auto *instruction = dyn_cast<Instruction>(operand))
            operand.set(restore(instruction));
        copy = after.Insert(clone, value->getName());
      }
      restored[value].emplace_back(points[point].after, copy);
      return copies[value] = copy;
    };
    for_each(live, restore);
  }

  static void rewriteUses(Instruction *value, ArrayRef<std::pair<BasicBlock *, Value *>> copies) {
    SSAUpdater updater;
    updater.Initialize(value->getType(), value->getName());
    updater.AddAvailableValue(value->getParent(), value);
    for (const auto &[block, copy] : copies)
      updater.AddAvailableValue(block, copy);
    for (Use *use : to_vector(make_pointer_range(value->uses())))
      updater.RewriteUseAfterInsertions(*use);
  }

  ArrayRef<ResumePoint> points;
  const Divergence &divergence;
  bool convergent;
  BlockState &state;
  DenseMap<Value *, unsigned> costs; ///< The cost of each recomputed value, and of no other.
  DenseSet<std::pair<Value *, unsigned>> required;
  DenseMap<Value *, BitVector> savedAt;
  EquivalenceClasses<Value *> sharing;
  std::map<std::pair<Value *, bool>, Place> places;
  MapVector<Instruction *, SmallVector<std::pair<BasicBlock *, Value *>>> restored;
};

} // namespace

void saveLiveValues(ArrayRef<ResumePoint> points, const Divergence &divergence, bool convergent,
                    BlockState &state) {
  LiveValues(points, divergence, convergent, state).run();
}

void dropUnchangedSaves(Function &region) {
  for (StoreInst *store : instructionsOf<StoreInst>(region)) {
    const MDNode *place = store->getMetadata(kPlaceMetadata);
    if (!place)
      continue;
    Value *value = store->getValueOperand();
    if (auto *widened = dyn_cast<SExtInst>(value); widened && widened->getSrcTy()->isIntegerTy(1))
      value = widened->getOperand(0);
    if (auto *restored = dyn_cast<Instruction>(value);
        restored && restored->getMetadata(kPlaceMetadata) == place)
      store->eraseFromParent();
  }
}

} // namespace cucc::codegen

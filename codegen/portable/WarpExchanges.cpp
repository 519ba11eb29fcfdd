// The lanes of a warp mostly run in step, and programs that pass on every GPU rely on it:
//
//   s[t] = x;  y = s[t ^ 1];           if (t == 31) total = sum;  y = total;
//
// Keeping every access in step would cost a fiber switch per access. So this pass looks for a write
// and a read of one object, with no barrier or collective between them, where a lane seems to read
// a value that another lane has written, or to overwrite one that another has yet to read or write.
// That is a heuristic: a false alarm costs only speed, and a miss affects only a program with a
// race. The test is narrower for global memory, which threads often update in place.

#include "codegen/portable/WarpExchanges.h"

#include "codegen/ir/BuiltinVariables.h"
#include "codegen/ir/CallGraphEffects.h"
#include "codegen/ir/Editing.h"
#include "codegen/ir/LinearAddress.h"
#include "codegen/ir/MemoryOperands.h"
#include "cucc/abi/objects.h"

#include <llvm/ADT/EquivalenceClasses.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// Bounds the pairs that are compared in one object between two barriers.
constexpr size_t kMaxCompared = 128;
/// A larger copy stays a memcpy, since as one vector it would take many registers.
constexpr uint64_t kMaxSplitBytes = 32;
/// Stands for a stride that is known only at run time, such as the size of a row.
constexpr uint64_t kRowStep = 1 << 20;

/// What a term of an address depends on.
enum Dependence : uint8_t { kOnLane = 1, kOnData = 2 };

/// Finds the Dependence bits of values, and caches them.
class Dependences {
public:
  explicit Dependences(const Value *rank) : rank(rank) {}

  unsigned of(const Value *value) {
    const auto *instruction = dyn_cast<Instruction>(value);
    if (!instruction)
      return value == rank ? kOnLane : 0;
    if (const auto [entry, isNew] = known.try_emplace(value); !isNew)
      return entry->second;
    const unsigned dependences = compute(*instruction);
    return known[value] = dependences;
  }

private:
  unsigned compute(const Instruction &instruction) {
    if (const auto *load = dyn_cast<LoadInst>(&instruction)) {
      const auto *variable = dyn_cast<GlobalValue>(getUnderlyingObject(load->getPointerOperand()));
      if (!variable || !isBuiltinVariable(*variable))
        return kOnData;
      return readsThreadIndexX(*load) ? kOnLane : 0;
    }
    if (instruction.mayReadOrWriteMemory())
      return kOnData;
    unsigned dependences = 0;
    for (const Value *operand : instruction.operands())
      dependences |= of(operand);
    // A quotient of the lane, such as the index of the warp, is the same for neighbouring lanes.
    const bool groupsLanes =
        is_contained({Instruction::LShr, Instruction::AShr, Instruction::UDiv, Instruction::SDiv},
                     instruction.getOpcode());
    return groupsLanes ? dependences & ~kOnLane : dependences;
  }

  const Value *rank;
  DenseMap<const Value *, unsigned> known;
};

uint64_t stepOf(LinearAddress::Term term, int64_t scale) {
  const auto *product = dyn_cast<BinaryOperator>(term.getPointer());
  return product && product->getOpcode() == Instruction::Mul ? kRowStep : AbsoluteValue(scale);
}

struct Access {
  Access(Instruction &instruction, Value *pointer, Dependences &dependences)
      : instruction(&instruction), address(pointer, instruction.getDataLayout()),
        dependsOn(dependences.of(address.base)) {
    for (const auto &[term, scale] : address.terms) {
      dependsOn |= dependences.of(term.getPointer());
      if (dependences.of(term.getPointer()) & kOnLane) {
        laneTerms.push_back(term);
        laneStep = std::min(laneStep, stepOf(term, scale));
      }
    }
  }

  /// The size of a load or a store. An atomic operation counts as larger than any step.
  uint64_t bytes() const {
    return isa<LoadInst, StoreInst>(instruction) ? bytesOf(*instruction) : kRowStep;
  }

  Instruction *instruction;
  LinearAddress address;
  unsigned dependsOn;
  SmallVector<LinearAddress::Term, 2> laneTerms;
  uint64_t laneStep = kRowStep; ///< The bytes from one lane's address to the next one's.
};

/// Whether an offset of `bytes` leads from a lane's own element to another's in the same warp.
bool reachesNeighbour(const Access &own, uint64_t bytes) {
  return bytes >= own.laneStep && bytes < abi::kWarpSize * own.laneStep;
}

/// Whether the constant distance between `a` and `b` leads to another lane's element.
bool isNeighbour(const Access &a, const Access &b) {
  if (b.address.offset < a.address.offset)
    return isNeighbour(b, a);
  const uint64_t bytes = uint64_t(b.address.offset) - a.address.offset, past = bytes % a.laneStep;
  // In a wavefront algorithm the lanes lie a row apart, and read the cells in between, which no
  // lane writes.
  const bool fallsBetween =
      a.laneTerms.size() == 1 && past >= a.bytes() && past + b.bytes() <= a.laneStep;
  return reachesNeighbour(a, bytes) && !fallsBetween;
}

/// Whether a term of `a` that `b` lacks may lead to another lane's element.
bool hasStrayTerm(const Access &a, const Access &b) {
  return any_of(a.address.terms, [&](const auto &term) {
    return b.address.terms.lookup(term.first) != term.second &&
           (is_contained(a.laneTerms, term.first) ||
            reachesNeighbour(a, stepOf(term.first, term.second)));
  });
}

/// Whether every lane stores to its own element, and then a few overwrite elements of others:
///
///   s[t] = 0;  if (t == 0) s[5] = 1;
bool overwritesNeighbour(const Access &first, const Access &second) {
  return isa<StoreInst>(first.instruction) && isa<StoreInst>(second.instruction) &&
         !first.laneTerms.empty() && !(second.dependsOn & kOnLane) &&
         first.address.base == second.address.base &&
         uint64_t(second.address.offset - first.address.offset) < abi::kWarpSize * first.laneStep &&
         all_of(
             first.address.terms,
             [&](const auto &term) {
               return is_contained(first.laneTerms, term.first) ||
                      second.address.terms.lookup(term.first) == term.second;
             });
}

bool exchangeInShared(const Access &a, const Access &b) {
  // Whether a value can pass from one access to the other. Two atomic accesses need no repair.
  const auto passes = [](const Instruction *from, const Instruction *to) {
    return !isa<LoadInst>(from) && !isa<StoreInst>(to) && !(from->isAtomic() && to->isAtomic());
  };
  if (!passes(a.instruction, b.instruction) && !passes(b.instruction, a.instruction))
    return overwritesNeighbour(a, b);
  return !(a.dependsOn & kOnLane) || a.address.base != b.address.base || hasStrayTerm(a, b) ||
         hasStrayTerm(b, a) || isNeighbour(a, b);
}

bool exchangeInGlobal(const Access &first, const Access &second) {
  if (!isa<StoreInst>(first.instruction) || !isa<LoadInst>(second.instruction) ||
      ((first.dependsOn | second.dependsOn) & kOnData))
    return false;
  return first.dependsOn != second.dependsOn ||
         (first.address.differsOnlyInOffset(second.address) && isNeighbour(first, second));
}

/// Returns a load whose bits `access` stores, or null. Of the branches that LLVM has made share one
/// store, the first stands for all.
const LoadInst *sourceOf(const Instruction &access) {
  const auto *source =
      isa<StoreInst>(access) ? dyn_cast<Instruction>(access.getOperand(0)) : nullptr;
  SmallPtrSet<const Instruction *, 4> visited;
  while (source && visited.insert(source).second &&
         (source->isShift() || isa<TruncInst, BitCastInst, ExtractElementInst, PHINode>(source)))
    source = dyn_cast<Instruction>(source->getOperand(0));
  return dyn_cast_if_present<LoadInst>(source);
}

/// Returns the object that `pointer` lies in. Where LLVM has merged the accesses of several
/// branches, that is the parameter from which all their addresses come.
const Value *objectAt(const Value *pointer) {
  const auto underlying = [](const Value *value) {
    return getUnderlyingObject(value, /*MaxLookup=*/0);
  };
  const Value *object = underlying(pointer);
  const auto *merged = dyn_cast<PHINode>(object);
  if (!merged || !all_equal(map_range(merged->incoming_values(), underlying)))
    return object;
  const Value *common = underlying(merged->getIncomingValue(0));
  return isa<Argument>(common) ? common : object;
}

/// Whether `access` stores bits that its lane has loaded from `object`, at a place unlike all that
/// the lane has read. The warp then seems to permute the object, and every lane must read first.
bool permutesInPlace(const Access &access, const Value *object, ArrayRef<Access> earlier) {
  const LoadInst *load = sourceOf(*access.instruction);
  return load && access.dependsOn == kOnLane && objectAt(load->getPointerOperand()) == object &&
         none_of(earlier, [&](const Access &other) {
           return isa<LoadInst>(other.instruction) &&
                  (other.dependsOn != kOnLane || other.address.differsOnlyInOffset(access.address));
         });
}

/// Returns the address that `instruction` accesses, or null if it is not an access or is volatile.
/// Volatile accesses already run in lock-step.
Value *plainPointer(Instruction &instruction) {
  return instruction.isVolatile() ? nullptr : pointerOf(instruction);
}

/// The accesses to each object in each stretch of code between barriers, in program order.
using Buckets = MapVector<std::pair<const Value *, const Value *>, SmallVector<Instruction *>>;

Buckets sortAccesses(Function &function) {
  // A stretch is a connected set of pieces, each of which starts at a block or a barrier.
  EquivalenceClasses<const Value *> stretches;
  SmallVector<std::pair<const Value *, Instruction *>> accesses;
  for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function)) {
    const Value *start = block;
    for (Instruction &instruction : *block)
      if (ownEffects(instruction) & kSynchronises)
        start = &instruction;
      else if (plainPointer(instruction))
        accesses.emplace_back(start, &instruction);
    for (const BasicBlock *next : successors(block))
      stretches.unionSets(start, next);
  }
  Buckets buckets;
  for (const auto &[start, access] : accesses) {
    const Value *object = objectAt(plainPointer(*access));
    const auto *variable = dyn_cast<GlobalVariable>(object);
    if (!isa<AllocaInst>(object) && !(variable && isScratch(*variable)))
      buckets[{stretches.getOrInsertLeaderValue(start), object}].push_back(access);
  }
  return buckets;
}

void splitCopy(MemTransferInst &copy) {
  const auto *length = dyn_cast<ConstantInt>(copy.getLength());
  if (!length || length->isZero() || length->getZExtValue() > kMaxSplitBytes || copy.isVolatile() ||
      !(isBlockPrivate(copy.getSource()) || isBlockPrivate(copy.getDest())))
    return;
  const Align from = copy.getSourceAlign().valueOrOne(), to = copy.getDestAlign().valueOrOne();
  const uint64_t unit =
      commonAlignment(std::min({from, to, Align(4)}), length->getZExtValue()).value();
  IRBuilder<> builder(&copy);
  Type *type = FixedVectorType::get(builder.getIntNTy(unit * 8), length->getZExtValue() / unit);
  builder.CreateAlignedStore(builder.CreateAlignedLoad(type, copy.getRawSource(), from),
                             copy.getRawDest(), to);
  copy.eraseFromParent();
}

} // namespace

SmallVector<Instruction *> findWarpExchanges(Function &function, const Value *rank) {
  SmallVector<Instruction *> found;
  Dependences dependences(rank);
  for (const auto &[place, instructions] : sortAccesses(function)) {
    const Value *object = place.second;
    if (all_of(instructions, IsaPred<LoadInst>) ||
        (!isBlockPrivate(object) && all_of(instructions, IsaPred<StoreInst>)))
      continue;
    const auto exchange = isBlockPrivate(object) ? exchangeInShared : exchangeInGlobal;
    SmallVector<Access, 0> earlier;
    const bool exchanges = any_of(instructions, [&](Instruction *instruction) {
      const Access access(*instruction, plainPointer(*instruction), dependences);
      const ArrayRef<Access> recent = ArrayRef(earlier).take_back(kMaxCompared);
      const bool pairs =
          any_of(recent, [&](const Access &other) { return exchange(other, access); }) ||
          permutesInPlace(access, object, recent);
      earlier.push_back(access);
      return pairs;
    });
    if (exchanges)
      append_range(found, instructions);
  }
  // Fences run in lock-step too, because after a fence one lane often signals that the whole warp's
  // writes are done.
  append_range(found, instructionsOf<FenceInst>(function));
  return found;
}

void splitSharedCopies(Function &function) {
  for (MemTransferInst *copy : instructionsOf<MemTransferInst>(function))
    splitCopy(*copy);
}

void markWarpExchanges(Function &function) {
  for (Instruction *access : findWarpExchanges(function))
    access->setMetadata(kExchangeMetadata, MDNode::get(function.getContext(), {}));
}

} // namespace cucc::codegen

// The lanes of a warp mostly run in step, and programs that pass on every GPU rely on it:
//
//   s[t] = x;  y = s[t ^ 1];           if (t == 31) total = sum;  y = total;
//
// Keeping every access in step would cost fibers a switch for each, so this looks for a write and a
// read of one object, with no barrier or collective between them, whose addresses do not look like
// each lane's own. It is a guess either way: a false alarm costs only speed, and a miss affects
// only a program with a race. Global memory is so often updated in place that the test is narrower
// there.

#include "codegen/portable/WarpExchanges.h"

#include "codegen/ir/BuiltinVariables.h"
#include "codegen/ir/CallGraphEffects.h"
#include "codegen/ir/LinearAddress.h"
#include "codegen/ir/Primitives.h"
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
constexpr uint64_t kMaxSplitBytes = 32;
/// What a multiple of a run-time size is taken to step by.
constexpr uint64_t kRowStep = 1 << 20;

/// What a term of an address depends on.
enum Source : uint8_t { kOnLane = 1, kOnData = 2 };

class Sources {
public:
  explicit Sources(const Value *rank) : rank(rank) {}

  unsigned of(const Value *value) {
    const auto *instruction = dyn_cast<Instruction>(value);
    if (!instruction)
      return value == rank ? kOnLane : 0;
    if (const auto [entry, isNew] = known.try_emplace(value); !isNew)
      return entry->second;
    const unsigned sources = compute(*instruction);
    return known[value] = sources;
  }

private:
  unsigned compute(const Instruction &instruction) {
    if (const auto *load = dyn_cast<LoadInst>(&instruction)) {
      const auto *variable = dyn_cast<GlobalValue>(getUnderlyingObject(load->getPointerOperand()));
      if (!variable || !isBuiltinVariable(*variable))
        return kOnData;
      return variable == load->getPointerOperand() && variable->getName() == "threadIdx" ? kOnLane
                                                                                         : 0;
    }
    if (instruction.mayReadOrWriteMemory())
      return kOnData;
    unsigned sources = 0;
    for (const Value *operand : instruction.operands())
      sources |= of(operand);
    const bool numbersGroups =
        is_contained({Instruction::LShr, Instruction::AShr, Instruction::UDiv, Instruction::SDiv},
                     instruction.getOpcode());
    return numbersGroups ? sources & ~kOnLane : sources;
  }

  const Value *rank;
  DenseMap<const Value *, unsigned> known;
};

uint64_t magnitude(int64_t number) { return number < 0 ? -uint64_t(number) : number; }

uint64_t stepOf(LinearAddress::Term term, int64_t scale) {
  const auto *product = dyn_cast<BinaryOperator>(term.getPointer());
  return product && product->getOpcode() == Instruction::Mul ? kRowStep : magnitude(scale);
}

struct Access {
  Access(Instruction &instruction, Value *pointer, Sources &sources)
      : instruction(&instruction), address(pointer, instruction.getDataLayout()),
        source(sources.of(address.base)) {
    for (const auto &[term, scale] : address.terms) {
      source |= sources.of(term.getPointer());
      if (sources.of(term.getPointer()) & kOnLane) {
        laneTerms.push_back(term);
        laneStep = std::min(laneStep, stepOf(term, scale));
      }
    }
  }

  /// More than any step, unless it is a load or a store.
  uint64_t bytes() const {
    return isa<LoadInst, StoreInst>(instruction)
               ? instruction->getDataLayout().getTypeStoreSize(getLoadStoreType(instruction))
               : kRowStep;
  }

  Instruction *instruction;
  LinearAddress address;
  unsigned source;
  SmallVector<LinearAddress::Term, 2> laneTerms;
  uint64_t laneStep = kRowStep; ///< The bytes from one lane's address to the next one's.
};

/// Whether going `bytes` from a lane's own place leads to that of another in its warp.
bool reachesNeighbour(const Access &own, uint64_t bytes) {
  return bytes >= own.laneStep && bytes < abi::kWarpSize * own.laneStep;
}

bool isNeighbour(const Access &a, const Access &b) {
  if (b.address.offset < a.address.offset)
    return isNeighbour(b, a);
  const uint64_t bytes = uint64_t(b.address.offset) - a.address.offset, past = bytes % a.laneStep;
  // The lanes of a wavefront lie a row apart, and read the cells between.
  const bool fallsBetween =
      a.laneTerms.size() == 1 && past >= a.bytes() && past + b.bytes() <= a.laneStep;
  return reachesNeighbour(a, bytes) && !fallsBetween;
}

/// Whether a term of `a` that `b` lacks may lead to another lane's place.
bool strays(const Access &a, const Access &b) {
  return any_of(a.address.terms, [&](const auto &term) {
    return b.address.terms.lookup(term.first) != term.second &&
           (is_contained(a.laneTerms, term.first) ||
            reachesNeighbour(a, stepOf(term.first, term.second)));
  });
}

bool exchangeInShared(const Access &a, const Access &b) {
  const auto passes = [](const Instruction *from, const Instruction *to) {
    return !isa<LoadInst>(from) && !isa<StoreInst>(to) && !(from->isAtomic() && to->isAtomic());
  };
  if (!passes(a.instruction, b.instruction) && !passes(b.instruction, a.instruction))
    return false;
  return !(a.source & kOnLane) || a.address.base != b.address.base || strays(a, b) ||
         strays(b, a) || isNeighbour(a, b);
}

bool exchangeInGlobal(const Access &first, const Access &second) {
  if (!isa<StoreInst>(first.instruction) || !isa<LoadInst>(second.instruction) ||
      ((first.source | second.source) & kOnData))
    return false;
  return first.source != second.source ||
         (first.address.differsOnlyInOffset(second.address) && isNeighbour(first, second));
}

Value *plainPointer(Instruction &instruction) {
  if (instruction.isVolatile())
    return nullptr;
  return isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction)
             ? instruction.getOperand(0)
             : getLoadStorePointerOperand(&instruction);
}

/// The accesses to each object in each stretch of code between barriers, in program order.
using Buckets = MapVector<std::pair<const Value *, const Value *>, SmallVector<Instruction *>>;

Buckets sortAccesses(Function &function) {
  // A stretch is named by the blocks and the barriers that its pieces start at.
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
    const Value *object = getUnderlyingObject(plainPointer(*access), /*MaxLookup=*/0);
    const auto *variable = dyn_cast<GlobalVariable>(object);
    if (!isa<AllocaInst>(object) && !(variable && isScratch(*variable)))
      buckets[{stretches.getOrInsertLeaderValue(start), object}].push_back(access);
  }
  return buckets;
}

/// Makes the copy of a small structure in shared memory a load and a store, which can be compared.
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
  Sources sources(rank);
  for (const auto &[place, instructions] : sortAccesses(function)) {
    if (all_of(instructions, IsaPred<LoadInst>) || all_of(instructions, IsaPred<StoreInst>))
      continue;
    const auto exchange = isBlockPrivate(place.second) ? exchangeInShared : exchangeInGlobal;
    SmallVector<Access, 0> earlier;
    const bool exchanges = any_of(instructions, [&](Instruction *instruction) {
      const Access access(*instruction, plainPointer(*instruction), sources);
      const bool pairs = any_of(ArrayRef(earlier).take_back(kMaxCompared),
                                [&](const Access &other) { return exchange(other, access); });
      earlier.push_back(access);
      return pairs;
    });
    if (exchanges)
      append_range(found, instructions);
  }
  // After a fence, one lane often announces what the whole warp has written.
  for (Instruction &instruction : llvm::instructions(function))
    if (isa<FenceInst>(instruction))
      found.push_back(&instruction);
  return found;
}

void markWarpExchanges(Module &module) {
  for (Function &function : module) {
    if (function.isDeclaration())
      continue;
    for (Instruction &instruction : make_early_inc_range(instructions(function)))
      if (auto *copy = dyn_cast<MemTransferInst>(&instruction))
        splitCopy(*copy);
    for (Instruction *access : findWarpExchanges(function))
      access->setMetadata(kExchangeMetadata, MDNode::get(module.getContext(), {}));
  }
}

} // namespace cucc::codegen

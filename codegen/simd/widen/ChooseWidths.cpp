// Two questions for each region. Are vectors worth it at all? Not where most of the time would go
// to gathers, to work done lane by lane, or to waiting for the lane with the most trips. And if so,
// how many registers wide should a gang be? Wider gangs hide latency and share scalar work, for as
// long as their values fit the registers.

#include "codegen/simd/widen/ChooseWidths.h"

#include "codegen/portable/WarpExchanges.h"
#include "codegen/simd/analysis/Divergence.h"
#include "codegen/simd/analysis/RankValues.h"
#include "codegen/simd/kernel/Instructions.h"
#include "codegen/simd/kernel/NormaliseLoops.h"
#include "codegen/target/Target.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/IR/ProfDataUtils.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {
namespace {

// Rough cycles for one thread.
constexpr double kSimple = 0.35, kAccess = 0.6, kDivision = 4, kLibraryCall = 15, kAtomic = 8;
constexpr double kGathered = 1.5, kScattered = 2.5, kPerLane = 2.5, kMispredicted = 3;
/// A gather of less than a register takes nearly as long as a whole one.
constexpr double kNarrowGather = 2;
/// A load from anywhere that a branch waits for. Scalar code cannot overlap these; a gather does.
constexpr double kChased = 12;
constexpr unsigned kOperationsPerAccess = 8;
constexpr double kTripsPerLoop = 12, kIdleFactor = 1.7;
/// A region this long gains little from wider gangs, and would take long to compile.
constexpr unsigned kLongRegion = 1200;

/// How often a thread runs a block, and how often its gang does.
struct Frequency {
  double scalar = 1, vector = 1;
};

/// Whether the only way to `block` is one that __builtin_expect says is not taken.
bool isUnlikely(const BasicBlock &block) {
  constexpr uint64_t kOdds = 1000;
  const BasicBlock *from = block.getSinglePredecessor();
  uint64_t taken = 0, other = 0;
  if (!from || !extractBranchWeights(*from->getTerminator(), taken, other))
    return false;
  if (from->getTerminator()->getSuccessor(0) != &block)
    std::swap(taken, other);
  return taken * kOdds < other;
}

class CostModel {
public:
  CostModel(const ControlFlow &flow, unsigned lanes)
      : flow(flow), divergence(flow, lanes), lanes(lanes) {}

  bool prefersVectors() const {
    RankValues rankValues(flow.region);
    DenseMap<const BasicBlock *, Frequency> frequencies;
    double scalar = 0, vector = 0;
    for (BasicBlock *block : flow.order) {
      Frequency frequency;
      if (!block->isEntryBlock()) {
        // A loop's exits run as often as what came before it.
        BasicBlock *parent = flow.parent(block);
        const Loop *loop = flow.loops.getLoopFor(parent);
        frequency =
            frequencies.at(loop && !loop->contains(block) ? loop->getLoopPreheader() : parent);
        if (divergence.isPartial(block) && !isOrderly(parent) && !leadsIntoLoop(block))
          frequency.scalar /= 2;
        if (auto *branch = dyn_cast<BranchInst>(parent->getTerminator());
            branch && branch->isConditional() && block->getSinglePredecessor() == parent)
          narrow(frequency, branch->getCondition(), branch->getSuccessor(0) == block, rankValues);
        if (isUnlikely(*block))
          frequency = {0, 0};
      }
      if (flow.loops.isLoopHeader(block)) {
        frequency.scalar *= kTripsPerLoop;
        frequency.vector *= kTripsPerLoop * idleFactor(*flow.loops.getLoopFor(block));
      }
      frequencies[block] = frequency;
      for (const Instruction &instruction : *block) {
        const double cost = scalarCost(instruction);
        scalar += frequency.scalar * cost;
        vector += runsPerLane(instruction) ? frequency.scalar * (cost + kPerLane)
                                           : frequency.vector * vectorCost(instruction, cost);
      }
    }
    return vector < scalar;
  }

  /// The most registers that are live at once in the innermost loops, in gangs one register wide.
  unsigned registerPressure() const {
    DenseMap<const Instruction *, unsigned> positions;
    SmallVector<const Instruction *> order;
    for (BasicBlock *block : flow.order)
      for (const Instruction &instruction : *block) {
        positions[&instruction] = order.size();
        order.push_back(&instruction);
      }
    std::vector<int> changes(order.size() + 1);
    for (const Instruction *value : order) {
      const unsigned registers = registersFor(*value);
      unsigned last = positions.at(value);
      for (const User *user : value->users())
        last = std::max(last, positions.lookup(lastNeed(*value, *cast<Instruction>(user))));
      changes[positions.at(value)] += int(registers);
      changes[last] -= int(registers);
    }
    int live = 0, most = 1;
    for (const auto &[instruction, change] : zip(order, changes)) {
      live += change;
      const Loop *loop = flow.loops.getLoopFor(instruction->getParent());
      if (loop ? loop->isInnermost() : flow.loops.empty())
        most = std::max(most, live);
    }
    return most;
  }

  /// Whether the time goes to chains of dependent work, which only more lanes can overlap.
  bool isBoundByLatency() const {
    unsigned arithmetic = 0, accesses = 0;
    for (const Instruction &instruction : instructions(flow.function)) {
      if (isChased(instruction))
        return true;
      const Loop *loop = flow.loops.getLoopFor(instruction.getParent());
      if (!loop && !flow.loops.empty())
        continue;
      if (const Value *pointer = getLoadStorePointerOperand(&instruction))
        accesses += divergence.shapeOf(pointer).isVarying() ? kOperationsPerAccess : 1;
      else
        arithmetic += registersFor(instruction) > 0 && !isa<PHINode>(instruction);
    }
    return arithmetic >= kOperationsPerAccess * accesses;
  }

private:
  /// Under a test such as `lane == 0`, a gang does for a few threads what it could for all.
  void narrow(Frequency &frequency, Value *condition, bool holds, RankValues &rankValues) const {
    Value *left = nullptr, *right = nullptr;
    const ArrayRef<APInt> outcomes = rankValues.of(condition);
    if (!outcomes.empty()) {
      auto passes = [&](const APInt &outcome) { return outcome.isOne() == holds; };
      const size_t gangs = divideCeil(outcomes.size(), lanes);
      const auto busy = count_if(seq(gangs), [&](size_t gang) {
        return any_of(outcomes.drop_front(gang * lanes).take_front(lanes), passes);
      });
      frequency.scalar *= double(count_if(outcomes, passes)) / double(outcomes.size());
      frequency.vector *= double(busy) / double(gangs);
    } else if (holds ? match(condition, m_LogicalAnd(m_Value(left), m_Value(right)))
                     : match(condition, m_LogicalOr(m_Value(left), m_Value(right)))) {
      narrow(frequency, left, holds, rankValues);
      narrow(frequency, right, holds, rankValues);
    }
  }

  /// Whether the branch that ends `block` follows the threads' indices, and not their data.
  bool isOrderly(const BasicBlock *block) const {
    const auto *branch = dyn_cast<BranchInst>(block->getTerminator());
    return !branch || branch->isUnconditional() || !dependsOnData(branch->getCondition(), 0);
  }

  /// The test before a loop is for the rare case that it makes no trips.
  bool leadsIntoLoop(const BasicBlock *block) const {
    return block->getSingleSuccessor() && flow.loops.isLoopHeader(block->getSingleSuccessor());
  }

  bool dependsOnData(const Value *value, unsigned depth) const {
    const auto *instruction = dyn_cast<Instruction>(value);
    if (!instruction || !divergence.shapeOf(value).isVarying())
      return false;
    return !isPure(*instruction) || depth > 6 ||
           any_of(instruction->operands(),
                  [&](const Value *operand) { return dependsOnData(operand, depth + 1); });
  }

  /// How many more trips a gang makes than its average lane.
  double idleFactor(const Loop &loop) const {
    SmallVector<BasicBlock *> exiting;
    loop.getExitingBlocks(exiting);
    return divergence.isDivergent(&loop) &&
                   !all_of(exiting, [&](auto *block) { return isOrderly(block); })
               ? kIdleFactor
               : 1;
  }

  bool isChased(const Instruction &instruction) const {
    const auto *load = dyn_cast<LoadInst>(&instruction);
    const Loop *loop = flow.loops.getLoopFor(instruction.getParent());
    if (!load || !loop)
      return false;
    const Value *pointer = load->getPointerOperand();
    return !isBlockPrivate(pointer) && !loop->isLoopInvariant(pointer) &&
           dependsOnData(pointer, 0) && any_of(load->users(), IsaPred<CmpInst>);
  }

  static const Value *atomicPointer(const Instruction &instruction) {
    return isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction) ? instruction.getOperand(0) : nullptr;
  }

  bool runsPerLane(const Instruction &instruction) const {
    if (const auto *call = dyn_cast<CallInst>(&instruction))
      return !isElementwise(*call) && !isPrefetch(*call) && !divergence.isUniform(call);
    const Value *pointer = atomicPointer(instruction);
    return pointer && !(isa<AtomicRMWInst>(instruction) && divergence.isUniform(pointer));
  }

  double scalarCost(const Instruction &instruction) const {
    if (isa<PHINode, GetElementPtrInst, ExtractElementInst, InsertElementInst, ExtractValueInst,
            BitCastInst, ZExtInst, TruncInst, FreezeInst>(instruction))
      return 0;
    if (instruction.isTerminator())
      return isOrderly(instruction.getParent()) ? kSimple : kMispredicted;
    if (const Value *pointer = atomicPointer(instruction))
      return isBlockPrivate(pointer) ? 2 * kAccess : kAtomic;
    if (isa<LoadInst, StoreInst>(instruction))
      return isChased(instruction) ? kChased : kAccess;
    const auto *call = dyn_cast<CallInst>(&instruction);
    if (call && !isa<IntrinsicInst>(call))
      return kLibraryCall;
    const bool divides = instruction.getOpcode() == Instruction::FDiv ||
                         (instruction.isIntDivRem() && !isa<Constant>(instruction.getOperand(1))) ||
                         (call && call->getIntrinsicID() == Intrinsic::sqrt);
    return divides ? kDivision : kSimple;
  }

  double vectorCost(const Instruction &instruction, double scalarCost) const {
    const Value *pointer = getLoadStorePointerOperand(&instruction);
    if (!pointer)
      return 2 * scalarCost / lanes;
    const Shape shape = divergence.shapeOf(pointer);
    const int64_t bytes =
        flow.function.getDataLayout().getTypeStoreSize(getLoadStoreType(&instruction));
    if (shape.run >= 4 && std::abs(shape.stride) <= 4 * bytes)
      return kAccess * double(std::max<int64_t>(std::abs(shape.stride), 4)) / 2 / shape.run;
    if (shape.run >= 4 && shape.isExact())
      return 1.5 * kAccess;
    return (isa<LoadInst>(instruction) ? kGathered : kScattered) * (lanes < 8 ? kNarrowGather : 1);
  }

  /// Strided values are mostly addresses, which stay scalar.
  unsigned registersFor(const Instruction &value) const {
    Type *type = value.getType();
    if (!type->isSized() || type->isIntegerTy(1) ||
        isa<ExtractElementInst, InsertElementInst>(value) ||
        (!divergence.shapeOf(&value).isVarying() &&
         (type->isIntOrPtrTy() || divergence.isUniform(&value))))
      return 0;
    return divideCeil(value.getDataLayout().getTypeStoreSize(type), 4);
  }

  /// A value from outside a loop, or for its next trip, is needed until the loop's end.
  const Instruction *lastNeed(const Instruction &value, const Instruction &user) const {
    const Instruction *last = &user;
    for (const Loop *loop = flow.loops.getLoopFor(user.getParent()); loop;
         loop = loop->getParentLoop())
      if (!loop->contains(&value) || (isa<PHINode>(user) && user.getParent() == loop->getHeader()))
        last = loop->getLoopLatch()->getTerminator();
    return isa<PHINode>(user) && flow.loops.isLoopHeader(user.getParent()) &&
                   !flow.loops.getLoopFor(user.getParent())->contains(&value)
               ? &user
               : last;
  }

  const ControlFlow &flow;
  Divergence divergence;
  unsigned lanes;
};

unsigned fastestWidth(Region &region, const Target &target) {
  const unsigned ranks = region.rankCount;
  if (ranks < 4)
    return 1;
  const unsigned lanes = std::min<unsigned>(target.vectorBits() / 32, PowerOf2Ceil(ranks));
  normaliseLoops(region);
  const ControlFlow flow(region);
  const CostModel model(flow, lanes);
  if (!model.prefersVectors())
    return 1;
  // A spill costs less than a stall.
  const bool overlaps = model.isBoundByLatency();
  const unsigned fitting = target.vectorRegisters() * (overlaps ? 3 : 1) / model.registerPressure();
  const bool notWorthCode =
      flow.function.getInstructionCount() > kLongRegion || region.variant == Region::Variant::Edge;
  const bool loops = !flow.loops.empty() && region.variant != Region::Variant::ShortLoop;
  const unsigned most = notWorthCode ? 1 : overlaps || loops ? 4 : 2;
  unsigned registers = std::clamp(bit_floor(fitting), 1U, most);
  while (registers > 1 && ranks % (lanes * registers) != 0)
    registers /= 2;
  return std::min(lanes * registers, kMaxGangWidth);
}

unsigned chooseWidth(Region &region, const Target &target) {
  if (needsWholeWarps(region.function()))
    return abi::kWarpSize;
  const unsigned fastest = fastestWidth(region, target);
  const unsigned warp = std::min<unsigned>(abi::kWarpSize, PowerOf2Ceil(region.rankCount));
  return fastest >= warp || findWarpExchanges(region.function(), region.rank()).empty() ? fastest
                                                                                        : warp;
}

} // namespace

void chooseWidths(SimdKernel &kernel) {
  for (Region &region : kernel.regions())
    if (!region.width)
      region.width = chooseWidth(region, kernel.target());
}

} // namespace cucc::codegen

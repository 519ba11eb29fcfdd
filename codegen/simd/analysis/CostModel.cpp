// The price of a region is the sum of its instructions' prices, each weighted by how often its
// block runs. A gang pays for a block whenever any of its lanes needs it, so divergence counts
// against vectors. So do gathers, and work that is done lane by lane. The prices come from the
// target. A memory access is priced by its AccessPlan.

#include "codegen/simd/analysis/CostModel.h"

#include "codegen/ir/InlineLate.h"
#include "codegen/ir/MemoryOperands.h"
#include "codegen/ir/Vectors.h"
#include "codegen/simd/analysis/AccessPlan.h"
#include "codegen/simd/analysis/Dependence.h"
#include "codegen/simd/analysis/FullMasks.h"
#include "codegen/simd/analysis/Inductions.h"
#include "codegen/simd/analysis/RegisterPressure.h"
#include "codegen/simd/kernel/Instructions.h"

#include <llvm/IR/ConstantFold.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/FormatVariadic.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {
namespace {

using Method = AccessPlan::Method;

/// The iterations that a loop is assumed to make if ScalarEvolution cannot count them.
constexpr unsigned kAssumedIterations = 12;
/// If a loop's exit depends on data, a gang is assumed to make this many times as many iterations
/// as its average lane.
constexpr double kSlowestLaneFactor = 1.7;
/// An access takes as long as this many operations, and a gather as long as this many accesses.
constexpr unsigned kOperationsPerAccess = 8;

bool movesNarrowLanes(const AccessPlan &plan) {
  return (plan.method == Method::Strided || plan.method == Method::Indexed) &&
         plan.access.bytes < 4;
}

/// How a block is run: how often by an average thread, how often by a gang, and by which lanes.
struct Execution {
  double byThread, byGang;
  Constant *mask;      ///< The active lanes, or null if they are known only at run time.
  bool isCase = false; ///< Whether it is for the few lanes in which something has one value.
};

struct CostModel {
  const Divergence &divergence;
  const Target &target;
  raw_ostream *log;

  const ControlFlow &flow = divergence.flow;
  const Costs &costs = target.costs;
  const unsigned width = divergence.width;
  const Inductions inductions{flow};
  const bool hasLoops = flow.hasLikely(flow.loops.getTopLevelLoops());
  DenseMap<const BasicBlock *, Execution> executions{};
  RegionCost total = {};
  /// The work in the region's loops, or in all of it if it has none.
  unsigned operations = 0, accesses = 0;

  RegionCost run() {
    for (BasicBlock *block : flow.order) {
      const Execution execution = executions[block] = executionOf(*block);
      for (Instruction &instruction : *block)
        add(instruction, execution);
    }
    total.isBoundByLatency |= operations >= kOperationsPerAccess * accesses;
    return total;
  }

  void add(Instruction &instruction, const Execution &execution) {
    const double scalar = scalarCost(instruction);
    double gang = costs.vectorFactor * scalar * registersOf(instruction);
    const auto *call = dyn_cast<CallInst>(&instruction);
    bool loopsOverLanes =
        call && !isElementwise(*call) && !isPrefetch(*call) && !divergence.isUniform(call);
    bool gathers = false;
    if (pointerOf(instruction)) {
      gang = 0;
      for (const AccessPlan &plan : planAccess(instruction, execution.mask, divergence, target)) {
        loopsOverLanes = plan.method == Method::LaneLoop;
        gathers |= plan.method == Method::Gather || plan.method == Method::Indexed;
        total.movesNarrowLanes |= movesNarrowLanes(plan);
        gang += costOf(plan, scalar);
        if (log)
          *log << instruction << formatv(": {0}; {1:f1} cycles\n", plan, costOf(plan, scalar));
      }
    }
    total.scalarCycles += execution.byThread * scalar;
    // A loop over lanes skips the inactive ones, so its body runs as often as the scalar code.
    const double vector = loopsOverLanes ? execution.byThread * (scalar + costs.laneLoop)
                                         : execution.byGang * gang / width;
    total.vectorCycles += vector;
    // An atomic goes lane by lane, and so costs the same in a gang of any width.
    if (execution.isCase && !instruction.isAtomic())
      total.cyclesInCases += vector;

    total.isBoundByLatency |= stallsBranch(instruction);
    if (flow.isUnlikely(instruction.getParent()) ||
        (hasLoops && !flow.loops.getLoopFor(instruction.getParent())))
      return;
    if (isa<LoadInst, StoreInst>(instruction))
      accesses += gathers ? kOperationsPerAccess : 1;
    else if (registersFor(instruction, divergence) && !isa<PHINode>(instruction))
      ++operations;
  }

  // How often blocks run.

  Execution executionOf(BasicBlock &block) {
    if (block.isEntryBlock())
      return {1, 1, divergence.allLanes()};
    // The exits of a loop run as often as its preheader.
    BasicBlock *parent = flow.parent(&block);
    const Loop *around = flow.loops.getLoopFor(parent);
    Execution execution =
        executions.at(around && !around->contains(&block) ? around->getLoopPreheader() : parent);

    Constant *lanes = nullptr;
    const auto *branch = dyn_cast<BranchInst>(parent->getTerminator());
    if (branch && branch->isConditional() && block.getSinglePredecessor() == parent) {
      const bool holds = branch->getSuccessor(0) == &block;
      narrow(execution, branch->getCondition(), holds);
      if (flow.isUnlikely(&block))
        execution.byThread = execution.byGang = 0;
      lanes = divergence.rankValues.inEveryGang(branch->getCondition(), width);
      if (lanes && !holds)
        lanes = ConstantExpr::getNot(lanes);
    }
    if (divergence.isPartial(&block)) {
      if (!isMostlyFull(block, divergence))
        execution.mask =
            lanes && execution.mask
                ? ConstantFoldBinaryInstruction(Instruction::And, lanes, execution.mask)
                : nullptr;
      // Half the threads take a branch on data, unless it only skips a loop with no iterations.
      const BasicBlock *next = block.getSingleSuccessor();
      if (branchesOnData(parent) && !(next && flow.loops.isLoopHeader(next)))
        execution.byThread /= 2;
    }
    if (flow.loops.isLoopHeader(&block))
      repeat(execution, *flow.loops.getLoopFor(&block));
    return execution;
  }

  void repeat(Execution &execution, const Loop &loop) const {
    unsigned iterations = inductions.evolution.getSmallConstantTripCount(&loop);
    if (!iterations) {
      const unsigned bound = inductions.maxIterations(loop);
      iterations = bound ? std::min(bound, kAssumedIterations) : kAssumedIterations;
    }
    execution.byThread *= iterations;
    execution.byGang *= iterations;
    if (!divergence.isDivergent(&loop) || isMostlyFull(loop, divergence))
      return;
    execution.mask = nullptr;
    if (any_of(loop.blocks(), [&](const BasicBlock *block) {
          return loop.isLoopExiting(block) && branchesOnData(block);
        }))
      execution.byGang *= kSlowestLaneFactor;
  }

  /// Scales `execution` for a condition on the rank, such as `lane == 0`, which few threads but
  /// many gangs pass.
  void narrow(Execution &execution, Value *condition, bool holds) {
    Value *left = nullptr, *right = nullptr;
    const ArrayRef<APInt> outcomes = divergence.rankValues.of(condition);
    execution.isCase |= match(condition, m_SpecificICmp(holds ? CmpInst::ICMP_EQ : CmpInst::ICMP_NE,
                                                        m_Value(), m_Value())) &&
                        !divergence.isUniform(condition);
    if (!outcomes.empty()) {
      auto passes = [&](const APInt &outcome) { return outcome.isOne() == holds; };
      const size_t gangs = divideCeil(outcomes.size(), width);
      const auto busyGangs = count_if(seq(gangs), [&](size_t gang) {
        return any_of(outcomes.drop_front(gang * width).take_front(width), passes);
      });
      execution.byThread *= double(count_if(outcomes, passes)) / double(outcomes.size());
      execution.byGang *= double(busyGangs) / double(gangs);
    } else if (holds ? match(condition, m_LogicalAnd(m_Value(left), m_Value(right)))
                     : match(condition, m_LogicalOr(m_Value(left), m_Value(right)))) {
      narrow(execution, left, holds);
      narrow(execution, right, holds);
    }
  }

  /// Whether `value` varies with the threads' data, and not just with their indices.
  bool dependsOnData(const Value *value) const {
    if (!divergence.shapeOf(value).isVarying())
      return false;
    const Dependence dependence(flow.region, value);
    return dependence.isOn(Dependence::kUnknown) ||
           any_of(dependence.slice(), [&](const Value *each) {
             return divergence.shapeOf(each).isVarying() && !isPure(*cast<Instruction>(each));
           });
  }

  bool branchesOnData(const BasicBlock *block) const {
    return conditionOf(block) && dependsOnData(conditionOf(block));
  }

  /// Whether `instruction` is a load in a loop, from a data-dependent address, that a branch waits
  /// for. Scalar code suffers the cache misses of these loads one by one, but a gather overlaps
  /// them.
  bool stallsBranch(const Instruction &instruction) const {
    const Loop *loop = flow.loops.getLoopFor(instruction.getParent());
    if (!isa<LoadInst>(instruction) || !loop || none_of(instruction.users(), IsaPred<CmpInst>))
      return false;
    const Value *pointer = getLoadStorePointerOperand(&instruction);
    return !isBlockPrivate(pointer) && !loop->isLoopInvariant(pointer) && dependsOnData(pointer);
  }

  // The costs of instructions.

  double scalarCost(const Instruction &instruction) const {
    if (isa<PHINode, GetElementPtrInst, ExtractElementInst, InsertElementInst, ExtractValueInst,
            BitCastInst, ZExtInst, TruncInst, FreezeInst>(instruction))
      return 0;
    if (instruction.isTerminator())
      return branchesOnData(instruction.getParent()) ? costs.unpredictableBranch : costs.simple;
    // An atomic operation on the block's own memory becomes a plain load and a plain store.
    if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction))
      return isBlockPrivate(instruction.getOperand(0)) ? 2 * costs.access : costs.atomic;
    // The fields of a short vector are extracted or inserted one by one.
    if (isa<LoadInst, StoreInst>(instruction))
      return (stallsBranch(instruction) ? costs.cacheMiss : costs.access) +
             costs.simple * (std::max(1U, partCount(getLoadStoreType(&instruction))) - 1);
    if (isa<CallInst>(instruction) && !isa<IntrinsicInst>(instruction))
      return isMathStep(cast<CallInst>(instruction).getCalledFunction()) ? 4 * costs.simple
                                                                         : costs.libraryCall;
    const bool divides = instruction.getOpcode() == Instruction::FDiv ||
                         (instruction.isIntDivRem() && !isa<Constant>(instruction.getOperand(1))) ||
                         match(&instruction, m_Sqrt(m_Value()));
    return divides ? costs.division : costs.simple;
  }

  /// Returns how many vector registers the widened `instruction` works on. For a conversion or a
  /// comparison, the operand may fill more registers than the result.
  unsigned registersOf(const Instruction &instruction) const {
    unsigned bits =
        registersFor(instruction, divergence) ? instruction.getType()->getScalarSizeInBits() : 0;
    if (isa<CastInst, CmpInst>(instruction) &&
        divergence.shapeOf(instruction.getOperand(0)).isVarying())
      bits = std::max(bits, instruction.getOperand(0)->getType()->getScalarSizeInBits());
    return std::max(1U, divideCeil(bits * width, target.vectorBits));
  }

  /// Returns the cycles that a gang spends on `plan`, given that the scalar instruction takes
  /// `scalar` cycles. A run-time test is assumed to pass, or to pass half the time if it is
  /// doubtful.
  double costOf(const AccessPlan &plan, double scalar) const {
    const double cost = costOf(plan, plan.method, scalar);
    return plan.isDoubtful() ? (cost + costOf(plan, *plan.fallback, scalar)) / 2 : cost;
  }

  double costOf(const AccessPlan &plan, Method method, double scalar) const {
    const Access &access = plan.access;
    const double vectorAccess = costs.vectorFactor * costs.access,
                 vectorOperation = costs.vectorFactor * costs.simple;
    auto registers = [&](size_t elements) {
      return divideCeil(elements * access.bytes * 8, target.vectorBits);
    };
    const unsigned runs = plan.runs ? width / plan.runs->length() : 0;
    const double test = plan.fallback ? vectorOperation * registers(width) : 0;
    const double transposition =
        vectorOperation * registers(width) * access.fields * Log2_32_Ceil(access.fields);
    switch (method) {
    case Method::Once:
      return costs.vectorFactor * scalar;
    case Method::LaneLoop:
      return width * (scalar + costs.laneLoop);
    case Method::FewLanes:
      return plan.lanes.size() * access.fields * costs.stridedLane;
    case Method::Strided:
      return width * costs.stridedLane + transposition;
    case Method::Broadcast:
      return test + runs * access.fields * vectorAccess;
    case Method::Contiguous:
      return test + registers(width) * vectorAccess;
    case Method::Shuffled:
      return test + runs * registers(plan.runs->owners.size()) * (vectorAccess + costs.simple);
    case Method::Table:
    case Method::Window:
      return test + vectorOperation * width / lanesInWindow(access, target) *
                        ((plan.table ? 1 : 8) +
                         access.fields * divideCeil(8 * plan.windowBytes, target.vectorBits));
    case Method::Gather:
    case Method::Indexed:
      // Computing the addresses takes a vector multiplication and addition, which scalar addressing
      // modes do for free.
      return 2 * vectorOperation + transposition +
             std::max(width, costs.leastGatheredLanes) *
                 (access.isStore ? costs.scatteredLane : costs.gatheredLane);
    }
    llvm_unreachable("every method has a cost");
  }
};

} // namespace

RegionCost estimateCost(const Divergence &divergence, const Target &target, raw_ostream *log) {
  const RegionCost cost = CostModel{divergence, target, log}.run();
  if (log)
    *log << formatv("cycles for a thread: {0:f1} as scalars, {1:f1} as vectors\n",
                    cost.scalarCycles, cost.vectorCycles);
  return cost;
}

} // namespace cucc::codegen

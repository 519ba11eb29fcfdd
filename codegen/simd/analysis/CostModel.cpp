// The price of a region is the sum of its instructions' prices, each weighted by how often its
// block runs. A gang pays for a block whenever any of its lanes needs it, so divergence counts
// against vectors. So do gathers, and work that is done lane by lane. The prices come from the
// target, and that of an access is the price of its AccessPlan.

#include "codegen/simd/analysis/CostModel.h"

#include "codegen/ir/Vectors.h"
#include "codegen/simd/analysis/Dependence.h"
#include "codegen/simd/analysis/FullMasks.h"
#include "codegen/simd/analysis/RegisterPressure.h"
#include "codegen/simd/kernel/Instructions.h"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/IR/ProfDataUtils.h>
#include <llvm/Support/FormatVariadic.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {
namespace {

using Method = AccessPlan::Method;

/// The iterations that a loop is assumed to make if ScalarEvolution cannot count them.
constexpr unsigned kAssumedIterations = 12;
/// If lanes leave a loop when their data tells them to, the gang makes this many times the
/// iterations of its average lane.
constexpr double kSlowestLaneFactor = 1.7;
/// A branch weight this many times below the other comes from __builtin_expect.
constexpr uint64_t kUnlikelyOdds = 1000;
/// An access takes as long as this many operations, and a gather as long as this many accesses.
constexpr unsigned kOperationsPerAccess = 8;

unsigned iterationsOf(const Loop &loop, const Inductions &inductions) {
  if (const unsigned exact = inductions.evolution.getSmallConstantTripCount(&loop))
    return exact;
  const unsigned bound = inductions.maxIterations(loop);
  return bound ? std::min(bound, kAssumedIterations) : kAssumedIterations;
}

} // namespace

CostModel::CostModel(const Divergence &divergence, const Target &target, raw_ostream *log)
    : divergence(divergence), flow(divergence.flow), target(target), costs(target.costs),
      rankValues(flow.region), inductions(flow) {
  for (BasicBlock *block : flow.order) {
    const Execution execution = executions[block] = executionOf(*block);
    for (Instruction &instruction : *block) {
      const double scalar = scalarCost(instruction);
      const auto *call = dyn_cast<CallInst>(&instruction);
      bool loopsOverLanes =
          call && !isElementwise(*call) && !isPrefetch(*call) && !divergence.isUniform(call);
      double gang = costs.vectorFactor * scalar * registersOf(instruction);
      if (isAccess(instruction)) {
        gang = 0;
        for (const AccessPlan &plan :
             planAccess(instruction, execution.mask, divergence, rankValues, target)) {
          loopsOverLanes = plan.method == Method::LaneLoop;
          const double cycles = costOf(plan, scalar);
          gang += cycles;
          if (log)
            *log << instruction << formatv(": {0}; {1:f1} cycles\n", plan, cycles);
        }
      }
      // A loop over lanes skips the inactive ones, so it runs as often as the scalar code.
      scalarCycles += execution.byThread * scalar;
      vectorCycles += loopsOverLanes ? execution.byThread * (scalar + costs.laneLoop)
                                     : execution.byGang * gang / divergence.width;
    }
  }
  if (log)
    *log << formatv("cycles for a thread: {0:f1} as scalars, {1:f1} as vectors\n", scalarCycles,
                    vectorCycles);
}

CostModel::Execution CostModel::executionOf(BasicBlock &block) {
  if (block.isEntryBlock())
    return {1, 1,
            ConstantInt::getTrue(
                FixedVectorType::get(Type::getInt1Ty(block.getContext()), divergence.width))};
  // The exits of a loop run as often as its preheader.
  BasicBlock *parent = flow.parent(&block);
  const Loop *left = flow.loops.getLoopFor(parent);
  Execution execution =
      executions.at(left && !left->contains(&block) ? left->getLoopPreheader() : parent);

  Constant *lanes = nullptr;
  const auto *branch = dyn_cast<BranchInst>(parent->getTerminator());
  if (branch && branch->isConditional() && block.getSinglePredecessor() == parent) {
    const bool holds = branch->getSuccessor(0) == &block;
    narrow(execution, branch->getCondition(), holds);
    if (uint64_t ifTrue = 0, ifFalse = 0;
        extractBranchWeights(*branch, ifTrue, ifFalse) &&
        (holds ? ifTrue * kUnlikelyOdds < ifFalse : ifFalse * kUnlikelyOdds < ifTrue))
      execution.byThread = execution.byGang = 0;
    lanes = rankValues.inEveryGang(branch->getCondition(), divergence.width);
    if (lanes && !holds)
      lanes = ConstantExpr::getNot(lanes);
  }
  if (divergence.isPartial(&block) && !isMostlyFull(block, divergence, rankValues))
    execution.mask = lanes && execution.mask
                         ? ConstantFoldBinaryOpOperands(Instruction::And, lanes, execution.mask,
                                                        block.getDataLayout())
                         : nullptr;
  // Half the threads take a branch on data, unless it only skips a loop that has no iterations.
  const bool entersLoop =
      block.getSingleSuccessor() && flow.loops.isLoopHeader(block.getSingleSuccessor());
  if (divergence.isPartial(&block) && branchesOnData(parent) && !entersLoop)
    execution.byThread /= 2;

  if (flow.loops.isLoopHeader(&block)) {
    const Loop &loop = *flow.loops.getLoopFor(&block);
    const unsigned iterations = iterationsOf(loop, inductions);
    execution.byThread *= iterations;
    execution.byGang *= iterations;
    if (divergence.isDivergent(&loop) && !isMostlyFull(loop, divergence)) {
      execution.mask = nullptr;
      if (any_of(loop.blocks(), [&](const BasicBlock *each) {
            return loop.isLoopExiting(each) && branchesOnData(each);
          }))
        execution.byGang *= kSlowestLaneFactor;
    }
  }
  return execution;
}

/// Accounts for a condition on the rank, such as `lane == 0`, which few threads but many gangs
/// pass.
void CostModel::narrow(Execution &execution, Value *condition, bool holds) {
  Value *left = nullptr, *right = nullptr;
  const ArrayRef<APInt> outcomes = rankValues.of(condition);
  if (!outcomes.empty()) {
    auto passes = [&](const APInt &outcome) { return outcome.isOne() == holds; };
    const size_t width = divergence.width, gangs = divideCeil(outcomes.size(), width);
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
bool CostModel::dependsOnData(const Value *value) const {
  if (!divergence.shapeOf(value).isVarying())
    return false;
  const Dependence dependence(flow.region, value);
  return dependence.isOn(Dependence::kUnknown) ||
         any_of(dependence.slice(), [&](const Value *each) {
           return divergence.shapeOf(each).isVarying() && !isPure(*cast<Instruction>(each));
         });
}

bool CostModel::branchesOnData(const BasicBlock *block) const {
  const auto *branch = dyn_cast<BranchInst>(block->getTerminator());
  return branch && branch->isConditional() && dependsOnData(branch->getCondition());
}

/// Whether `instruction` is a load in a loop, from anywhere in memory, that a branch waits for.
/// Scalar code suffers the cache misses of such loads one by one, but a gather overlaps them.
bool CostModel::stallsBranch(const Instruction &instruction) const {
  const Loop *loop = flow.loops.getLoopFor(instruction.getParent());
  if (!isa<LoadInst>(instruction) || !loop || none_of(instruction.users(), IsaPred<CmpInst>))
    return false;
  const Value *pointer = getLoadStorePointerOperand(&instruction);
  return !isBlockPrivate(pointer) && !loop->isLoopInvariant(pointer) && dependsOnData(pointer);
}

double CostModel::scalarCost(const Instruction &instruction) const {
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
    return costs.libraryCall;
  const bool divides = instruction.getOpcode() == Instruction::FDiv ||
                       (instruction.isIntDivRem() && !isa<Constant>(instruction.getOperand(1))) ||
                       match(&instruction, m_Sqrt(m_Value()));
  return divides ? costs.division : costs.simple;
}

/// The vector registers that the gang's form of `instruction` works on. A conversion or a
/// comparison works on as many as the wider of its types fills.
unsigned CostModel::registersOf(const Instruction &instruction) const {
  unsigned bits = 1;
  if (registersFor(instruction, divergence) || isa<FCmpInst>(instruction))
    bits = instruction.getType()->getScalarSizeInBits();
  if (isa<CastInst, CmpInst>(instruction) &&
      divergence.shapeOf(instruction.getOperand(0)).isVarying())
    bits = std::max(bits, instruction.getOperand(0)->getType()->getScalarSizeInBits());
  return divideCeil(std::max(bits, 1U) * divergence.width, target.vectorBits);
}

/// The cycles of a gang, given those of the `scalar` instruction. A test at run time is assumed to
/// pass.
double CostModel::costOf(const AccessPlan &plan, double scalar) const {
  const Access &access = plan.access;
  const unsigned width = divergence.width;
  const double vectorAccess = costs.vectorFactor * costs.access,
               vectorOperation = costs.vectorFactor * costs.simple;
  auto registers = [&](size_t elements) {
    return divideCeil(elements * access.bytes * 8, target.vectorBits);
  };
  const unsigned runs = plan.runs ? width / plan.runs->length() : 0;
  const double test = plan.fallback ? vectorOperation * registers(width) : 0;
  const double transposition = vectorOperation * registers(width) * access.fields *
                               (access.fields > 1 ? Log2_32_Ceil(access.fields) : 0);
  switch (plan.method) {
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
  case Method::Gather:
  case Method::Indexed:
    // Their indices take a multiplication and an addition, which scalar addressing has for free.
    return 2 * vectorOperation + transposition +
           std::max(width, costs.leastGatheredLanes) *
               (access.isStore ? costs.scatteredLane : costs.gatheredLane);
  }
}

bool CostModel::isBoundByLatency() const {
  unsigned operations = 0, accesses = 0;
  for (const Instruction &instruction : instructions(flow.function)) {
    if (stallsBranch(instruction))
      return true;
    if (!flow.loops.empty() && !flow.loops.getLoopFor(instruction.getParent()))
      continue;
    if (const Value *pointer = getLoadStorePointerOperand(&instruction))
      accesses += divergence.shapeOf(pointer).isVarying() ? kOperationsPerAccess : 1;
    else
      operations += registersFor(instruction, divergence) > 0 && !isa<PHINode>(instruction);
  }
  return operations >= kOperationsPerAccess * accesses;
}

} // namespace cucc::codegen

// Shapes are found as an optimistic fixed point. A loop's phis start with the shape of their first
// value, and are weakened until nothing changes. When a branch turns out to diverge, the phis where
// its paths meet become varying.
//
// A load from one address gives all threads one value only if no write can come between their
// reads. In a race-free program, an intervening write is possible only if the thread has made an
// acquire since the last barrier, as when it takes a lock. The lanes of one gang read at the same
// moment anyway, unless some have stopped to spin.

#include "codegen/simd/analysis/Divergence.h"

#include "codegen/ir/CallGraphEffects.h"
#include "codegen/ir/Editing.h"
#include "codegen/ir/Primitives.h"
#include "codegen/ir/Vectors.h"
#include "codegen/simd/kernel/Instructions.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Support/KnownBits.h>

using namespace llvm;

namespace cucc::codegen {

static unsigned trailingZeros(const Value *value, const DataLayout &layout) {
  if (!value->getType()->isIntegerTy() || isa<UndefValue>(value))
    return 0;
  return computeKnownBits(value, layout).countMinTrailingZeros();
}

static bool acquires(const Instruction &instruction) {
  const auto *call = dyn_cast<CallInst>(&instruction);
  return (ownEffects(instruction) & (kAcquires | kSpins)) ||
         (call && call->hasFnAttr(kAcquiresAttribute));
}

/// Whether no thread writes what `load` reads, while its function runs.
static bool readsConstant(const Region &region, const LoadInst &load) {
  const Value *pointer = load.getPointerOperand();
  return isReadOnlyInKernel(pointer) || region.pointsInto(pointer, Role::StateIn);
}

Divergence::Divergence(const ControlFlow &flow, unsigned width)
    : flow(flow), width(width), rank(flow.region.rank()) {
  for (Instruction &instruction : instructions(flow.function)) {
    spins |= isSpin(primitiveOf(&instruction));
    if (width == kWholeBlock && acquires(instruction))
      markStaggered(instruction, reconvergesBlock);
  }
  shapes[rank] = {width, 1, Log2_32(width)};
  const DataLayout &layout = flow.function.getDataLayout();
  for (bool changed = true; changed;) {
    changed = false;
    for (BasicBlock *block : flow.order) {
      for (const Instruction &instruction : *block) {
        if (instruction.getType()->isVoidTy())
          continue;
        Shape shape = compute(instruction);
        if (shape.isConstantOver(2))
          shape.zeros = trailingZeros(&instruction, layout);
        // Division keeps a stride only if the lanes differ below the sign bit, so no more trailing
        // zeros than that are claimed.
        if (shape.stride != 0 && instruction.getType()->isIntegerTy())
          shape.zeros = std::min(shape.zeros, instruction.getType()->getIntegerBitWidth() - 1);
        auto [known, isNew] = shapes.try_emplace(&instruction, shape);
        if (!isNew && isa<PHINode>(instruction))
          shape = meet(shape, known->second);
        changed |= std::exchange(known->second, shape) != shape;
        changed |= isNew && isa<PHINode>(instruction);
      }
      const Value *condition = conditionOf(block);
      if (condition && !isUniform(condition) && !divergentBranches.contains(block)) {
        markDivergent(block);
        changed = true;
      }
    }
  }
}

Shape Divergence::shapeOf(const Value *value) const {
  if (const auto known = shapes.find(value); known != shapes.end())
    return known->second;
  return {width, 0, trailingZeros(value, flow.function.getDataLayout())};
}

Constant *Divergence::allLanes() const {
  return ConstantInt::getTrue(FixedVectorType::get(Type::getInt1Ty(rank->getContext()), width));
}

Shape Divergence::compute(const Instruction &instruction) const {
  if (const auto *phi = dyn_cast<PHINode>(&instruction))
    return ofPhi(*phi);
  if (isPure(instruction))
    return transfer(instruction, rank, [&](const Value *operand) { return shapeOf(operand); });
  if (const auto *call = dyn_cast<CallInst>(&instruction))
    return ofCall(*call);
  const auto *load = dyn_cast<LoadInst>(&instruction);
  if (!load || (width == kWholeBlock && !load->isSimple()) ||
      (staggered.contains(load) && !readsConstant(flow.region, *load)))
    return {};
  const Shape address = shapeOf(load->getPointerOperand());
  if (const auto *array = dyn_cast<GlobalVariable>(getUnderlyingObject(load->getPointerOperand()));
      array && address.stride != 0 && load->getType()->isIntOrPtrTy())
    return likelyShapeIn(*array).within(width);
  // A load with no vector form runs only for the active lanes, so inactive lanes would not get the
  // value of their run.
  return address.isConstantOver(hasVectorForm(*load) ? 2 : width) ? Shape{address.run} : Shape();
}

unsigned Divergence::lanesArrivingTogether(const BasicBlock *join) const {
  unsigned lanes = width;
  for (const BasicBlock *branch : joins.at(join)) {
    const Shape condition = shapeOf(conditionOf(branch));
    lanes = std::min(lanes, condition.isConstantOver(2) ? condition.run : 1);
  }
  return lanes;
}

Shape Divergence::ofPhi(const PHINode &phi) const {
  // A shorter run of lanes is not worth a test at run time.
  constexpr unsigned kShortestRow = 8;
  const bool divergent = isDivergentJoin(phi.getParent());
  // If whole rows or warps take the same edge, each row or warp keeps the shape of its incoming
  // value. That is only a guess, since inactive lanes hold values from other edges.
  const unsigned together = divergent ? lanesArrivingTogether(phi.getParent()) : 1;
  const bool byRows = together >= kShortestRow && width != kWholeBlock;
  std::optional<Shape> result;
  for (const Value *incoming : phi.incoming_values()) {
    if (isa<Instruction>(incoming) && !shapes.contains(incoming))
      continue;
    const Shape shape = shapeOf(incoming);
    result = (divergent && !byRows ? mix : meet)(result.value_or(shape), shape);
  }
  if (result && byRows)
    return meet(*result, {together, result->stride, 0, Certainty::Guess});
  return result.value_or(Shape());
}

Shape Divergence::ofCall(const CallInst &call) const {
  auto uniformIf = [&](bool uniform) {
    return uniform ? Shape{std::min(width, abi::kWarpSize)} : Shape();
  };
  auto inWarp = [&](unsigned argument) {
    return shapeOf(call.getArgOperand(argument)).isConstantOver(std::min(width, abi::kWarpSize));
  };
  switch (primitiveOf(&call)) {
  case Primitive::SyncBlockCount:
  case Primitive::SharedArena:
  case Primitive::DynamicSharedBytes:
    return {width};
  case Primitive::ActiveMask:
    return uniformIf(true);
  case Primitive::Ballot: {
    // Lanes that pass the same mask, as those of a cooperative group do, get the same result.
    const Shape mask = shapeOf(call.getArgOperand(0));
    return mask.isConstantOver(2) ? Shape{std::min(mask.run, abi::kWarpSize)} : Shape();
  }
  case Primitive::Reduce:
    return uniformIf(inWarp(0));
  case Primitive::Shuffle:
    return uniformIf(inWarp(1) || inWarp(2));
  default:
    return {};
  }
}

void Divergence::markDivergent(BasicBlock *branch) {
  const BranchPaths &paths = divergentBranches[branch] = flow.pathsFrom(branch);
  divergentLoops.insert_range(paths.loops);
  // A block that all these paths go through has all the lanes again, so the blocks that it
  // dominates are not affected by this branch.
  auto isAffected = [&](BasicBlock *block) {
    return flow.dominators.dominates(flow.parent(block), branch);
  };
  for (BasicBlock *block : make_filter_range(paths.blocks, isAffected)) {
    partial.insert(block);
    if (!block->getSinglePredecessor())
      joins[block].push_back(branch);
  }
  for (Loop *loop : paths.loops) {
    SmallVector<BasicBlock *> exits;
    loop->getExitBlocks(exits);
    for (BasicBlock *exit : exits)
      joins[exit].push_back(branch);
  }
  if (paths.join)
    joins[paths.join].push_back(branch);
  // Lanes that stop to spin fall behind the rest of their gang.
  if (!spins || width == kWholeBlock)
    return;
  for (BasicBlock *block : flow.pathsOfLiveLanes(branch).allBlocks())
    for (Instruction &instruction : *block)
      if (spinsOnMemory(instruction))
        markStaggered(instruction, reconvergesWarp);
}

void Divergence::markStaggered(Instruction &start, bool (*meet)(const Instruction &)) {
  walkForward(*start.getNextNode(),
              [&](Instruction &next) { return !meet(next) && staggered.insert(&next).second; });
}

void Divergence::print(raw_ostream &stream) const {
  for (const BasicBlock *block : flow.order) {
    stream << block->getName() << ":" << (isPartial(block) ? " partial" : "");
    if (flow.loops.isLoopHeader(block) && isDivergent(flow.loops.getLoopFor(block)))
      stream << " divergent loop";
    stream << "\n";
    for (const Instruction &instruction : *block) {
      if (!instruction.hasName())
        continue;
      stream << "  %" << instruction.getName() << ": ";
      if (isUniform(&instruction))
        stream << "uniform\n";
      else
        stream << shapeOf(&instruction) << "\n";
    }
  }
}

} // namespace cucc::codegen

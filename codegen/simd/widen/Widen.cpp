// Turns a region's code for one thread into code for a gang. This file handles control flow, and
// the functions in WidenInstruction.h handle the instructions in the blocks.
//
// Blocks are emitted along the dominator tree, in program order. Each block is guarded by a test of
// whether any lane has reached it:
//
//        A              A;  mB = m & c;  mC = m & !c
//       / \             if (any(mB)) { B; x = blend(mB, xB, x) }
//      B   C     =>     if (any(mC)) { C; x = blend(mC, xC, x) }
//       \ /             D, with A's mask again
//        D
//
// An edge only records, in variables, the lanes that take it and the values of its target's phis.
// Where the gang cannot diverge, the record is a scalar flag and the mask is the parent's, and LLVM
// later threads the tests back into the original branches. A loop repeats while any lane takes its
// back edge. A lane that leaves it has its results blended into the exit's phis.
//
// A value is used only below its definition in the tree, so a subtree can be emitted twice. That
// gives the code behind a bounds check a copy without masks.

#include "codegen/simd/widen/Widen.h"

#include "codegen/ir/MemoryOperands.h"
#include "codegen/ir/Primitives.h"
#include "codegen/simd/analysis/FullMasks.h"
#include "codegen/simd/kernel/Instructions.h"
#include "codegen/simd/widen/LaneLoop.h"
#include "codegen/simd/widen/Routines.h"
#include "codegen/simd/widen/WidenInstruction.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/SaveAndRestore.h>

#include <map>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// To bound the time to compile, unmasked copies may have as many instructions as the region itself
/// and kSpareBudget more, but no more than kMaxBudget.
constexpr unsigned kSpareBudget = 200, kMaxBudget = 4000;
/// Mask registers make masks cheap, so with them a compact region has only this budget.
constexpr unsigned kCompactBudget = 150;
/// Register allocation takes more than linear time in the size of a function. So a compact region
/// stays a function of its own, if it has this many instructions to repay the call.
constexpr unsigned kLeastSeparate = 100;
/// A block this short costs less than the test that would skip it.
constexpr unsigned kMaxUntested = 8;

Value *widenInstruction(Gang &gang, Instruction &instruction) {
  const Primitive primitive = primitiveOf(&instruction);
  if (isCollective(primitive) || primitive == Primitive::ActiveMask)
    return widenCollective(gang, cast<CallInst>(instruction));
  if (pointerOf(instruction))
    return widenAccess(gang, instruction);
  if (isPrefetch(instruction))
    return widenPrefetch(gang, cast<CallInst>(instruction));
  const bool runsOnce = isa<FenceInst>(instruction) || primitive == Primitive::EndWait ||
                        (!instruction.getType()->isVoidTy() && gang.isUniform(&instruction));
  if (!runsOnce)
    return isPure(instruction) ? widenArithmetic(gang, instruction) : replicate(gang, instruction);
  Instruction *copy =
      gang.clone(instruction, [&](Value *operand) { return gang.lane(operand, 0); });
  // With uniform operands, the copy computes just what an active lane would, so the flags hold.
  if (copy->getOpcode() == instruction.getOpcode() &&
      all_of(instruction.operands(), [&](Value *operand) { return gang.isUniform(operand); }))
    copy->copyIRFlags(&instruction);
  return copy;
}

class Widener {
public:
  Widener(const Divergence &divergence, const Target &target, Function &wide)
      : gang(divergence, target, wide), builder(gang.builder), divergence(divergence),
        flow(divergence.flow) {
    if (flow.region.variant != Region::Variant::Edge)
      budget =
          std::min(flow.function.getInstructionCount() + kSpareBudget,
                   flow.region.isCompact && target.hasMaskRegisters ? kCompactBudget : kMaxBudget);
    for (BasicBlock *block : drop_begin(flow.order))
      nodes[flow.parent(block)].children.push_back(block);
    for (BasicBlock *block : reverse(flow.order)) {
      Node &node = nodes[block];
      node.size = block->size();
      node.gainsUnmasked = any_of(*block, [&](Instruction &each) { return gainsUnmasked(each); });
      node.hasEffects = any_of(*block, std::mem_fn(&Instruction::mayHaveSideEffects));
      postponeUnlikelyChild(block, node.children);
      for (BasicBlock *child : node.children) {
        node.hasEffects |= nodes[child].hasEffects;
        node.size += nodes[child].size;
        node.gainsUnmasked |= nodes[child].gainsUnmasked;
      }
    }
  }

  void run() {
    emitBlock(flow.order.front());
    builder.CreateRetVoid();
  }

private:
  /// A block in the tree of ControlFlow::parent.
  struct Node {
    SmallVector<BasicBlock *> children;
    unsigned size = 0;          ///< The instructions in the subtree.
    bool gainsUnmasked = false; ///< Whether any of them is quicker without a mask.
    bool hasEffects = false;    ///< Whether any of them has a side effect.
    /// The mask or flag of the arrivals at the block, if it is known at compile time.
    Constant *knownArrivals = nullptr;
  };

  /// If the likely arm of a branch runs first, it holds no results of the other in registers, and
  /// need not blend its own with them.
  void postponeUnlikelyChild(BasicBlock *block, MutableArrayRef<BasicBlock *> children) {
    if (children.size() < 2 || !flow.isUnlikely(children[0]) || flow.isUnlikely(children[1]) ||
        children[1]->getSinglePredecessor() != block)
      return;
    if (!nodes[children[0]].hasEffects && !nodes[children[1]].hasEffects)
      std::swap(children[0], children[1]);
  }

  // The variables in which edges leave their records.

  /// Whether edges record a mask for `block`, and not just a flag. For the header of a loop, only
  /// the back edge is recorded.
  bool hasOwnMask(BasicBlock *block) const {
    return flow.loops.isLoopHeader(block) ? divergence.isDivergent(flow.loops.getLoopFor(block))
                                          : divergence.isPartial(block);
  }

  AllocaInst *variableOf(Value *key, Type *type) {
    AllocaInst *&variable = variables[key];
    if (!variable)
      variable = gang.variable(type);
    return variable;
  }

  AllocaInst *arrivalsAt(BasicBlock *block) {
    return variableOf(block, hasOwnMask(block) ? gang.mask->getType() : builder.getInt1Ty());
  }

  AllocaInst *valueOf(PHINode &phi) {
    return variableOf(&phi, gang.isUniform(&phi) ? phi.getType() : gang.wideType(phi.getType()));
  }

  void clearArrivals(BasicBlock *block) {
    AllocaInst *arrivals = arrivalsAt(block);
    builder.CreateStore(Constant::getNullValue(arrivals->getAllocatedType()), arrivals);
  }

  /// Selects the children of `block` that lie after its loop if `afterLoop` is set, and the other
  /// children if not. Clears their records and returns them.
  SmallVector<BasicBlock *> resetChildren(BasicBlock *block, bool afterLoop) {
    const Loop *loop = flow.loops.getLoopFor(block);
    const auto children = filter_to_vector(nodes[block].children, [&](BasicBlock *child) {
      return afterLoop == (loop && !loop->contains(child));
    });
    for (BasicBlock *child : children) {
      clearArrivals(child);
      for (PHINode &phi : child->phis())
        builder.CreateStore(PoisonValue::get(valueOf(phi)->getAllocatedType()), valueOf(phi));
    }
    return children;
  }

  /// `taken` is a flag if the branch is uniform, and otherwise the lanes that take the edge.
  void emitEdge(BasicBlock *from, BasicBlock *to, Value *taken) {
    const bool isFlag = !taken->getType()->isVectorTy();
    Value *lanes = taken;
    if (isFlag)
      lanes = builder.CreateSelect(taken, gang.mask, Constant::getNullValue(gang.mask->getType()));
    for (PHINode &phi : to->phis()) {
      Value *incoming = phi.getIncomingValueForBlock(from);
      Value *value = gang.isUniform(&phi) ? gang.lane(incoming, 0) : gang.wide(incoming);
      // Only a divergent join needs a blend. Otherwise all lanes come by one edge, whose store
      // overwrites the stores of earlier edges that were not taken.
      if (divergence.isDivergentJoin(to))
        value = gang.blend(lanes, value, gang.read(valueOf(phi)));
      builder.CreateStore(value, valueOf(phi));
    }
    const Loop *loop = flow.loops.getLoopFor(to);
    if (flow.loops.isLoopHeader(to) && !loop->contains(from))
      return;
    Value *arriving = lanes;
    if (!hasOwnMask(to))
      arriving = isFlag ? taken : builder.getTrue();
    builder.CreateStore(builder.CreateOr(gang.read(arrivalsAt(to)), arriving), arrivalsAt(to));
    if (to->getSinglePredecessor() && loop == flow.loops.getLoopFor(from))
      nodes[to].knownArrivals = dyn_cast<Constant>(arriving);
  }

  void emitEdges(BasicBlock *block) {
    auto *branch = dyn_cast<BranchInst>(block->getTerminator());
    if (!branch)
      return;
    if (branch->isUnconditional())
      return emitEdge(block, branch->getSuccessor(0), builder.getTrue());
    Value *condition = branch->getCondition();
    const bool isUniform = gang.isUniform(condition);
    Value *test =
        isUniform ? nullptr : gang.divergence.rankValues.inEveryGang(condition, gang.width);
    if (!test)
      test = gang.mapped(condition);
    const Loop *loop = flow.loops.getLoopFor(block);
    for (const auto &[to, when] :
         zip(successors(block), std::array{test, builder.CreateNot(test)})) {
      // If all the remaining lanes take an exit at the same time, a real branch avoids running the
      // exit's blends in every iteration.
      if (isUniform && loop && !loop->contains(to) && divergence.isDivergent(loop))
        gang.emitIf(when, [&] { emitEdge(block, to, builder.getTrue()); });
      else
        emitEdge(block, to, isUniform ? when : gang.activeWhere(when));
    }
  }

  // Emitting the tree of blocks.

  /// Emits `block` and its subtree, up to the end of an iteration if it is in a loop.
  void emitBlock(BasicBlock *block) {
    const auto children = resetChildren(block, /*afterLoop=*/false);
    for (Instruction &instruction : drop_end(*block)) {
      auto *phi = dyn_cast<PHINode>(&instruction);
      gang.define(&instruction,
                  phi ? gang.read(valueOf(*phi)) : widenInstruction(gang, instruction));
    }
    emitEdges(block);
    BasicBlock *join = children.empty() ? nullptr : flow.pathsFrom(block).join;
    for (BasicBlock *child : children)
      emitChild(child, child == join);
  }

  /// Emits `block` for the lanes that have arrived. If `isJoin` is set, every lane of its parent
  /// has arrived.
  void emitChild(BasicBlock *block, bool isJoin) {
    if (flow.loops.isLoopHeader(block))
      return emitLoop(*flow.loops.getLoopFor(block));
    auto body = [&] { emitBlock(block); };
    if (isJoin && !hasOwnMask(block))
      return body();
    Value *arrived = nodes[block].knownArrivals;
    if (!arrived)
      arrived = gang.read(arrivalsAt(block));
    if (!hasOwnMask(block))
      gang.emitIf(arrived, body);
    else if (canRunWithNoLanes(block))
      emitUnderMask(arrived, body);
    else if (flow.isUnlikely(block) && !flow.isUnlikely(flow.parent(block)))
      gang.emitIfRarely(gang.any(arrived), [&] { emitUnderMask(arrived, body); });
    else if (isMostlyFull(*block, divergence) && affordUnmaskedCopy(block))
      gang.emitIf(gang.all(arrived), body, [&] { emitIfAny(arrived, body); });
    else
      emitIfAny(arrived, body);
  }

  void emitLoop(const Loop &loop) {
    BasicBlock *header = loop.getHeader();
    const auto exits = resetChildren(header, /*afterLoop=*/true);
    // Emits one iteration, and returns the mask or flag that records the back edge.
    auto iterate = [&] {
      clearArrivals(header);
      emitBlock(header);
      return gang.read(arrivalsAt(header));
    };
    auto whileAny = [&] {
      builder.CreateStore(gang.mask, arrivalsAt(header));
      gang.emitLoop(header->getName(), [&] {
        const SaveAndRestore masked(gang.mask, gang.read(arrivalsAt(header)));
        return gang.any(iterate());
      });
    };
    if (!divergence.isDivergent(&loop)) {
      gang.emitLoop(header->getName(), iterate);
    } else if (gainsUnmasked(loop) && isMostlyFull(loop, divergence) &&
               affordUnmaskedCopy(header)) {
      gang.emitLoop(header->getName(), [&] { return gang.all(iterate()); });
      emitIfAny(gang.read(arrivalsAt(header)), whileAny);
    } else {
      whileAny();
    }
    for (BasicBlock *exit : exits)
      emitChild(exit, exit == loop.getUniqueExitBlock());
  }

  void emitUnderMask(Value *lanes, function_ref<void()> body) {
    const SaveAndRestore masked(gang.mask, lanes);
    body();
  }

  void emitIfAny(Value *lanes, function_ref<void()> body) {
    gang.emitIf(gang.any(lanes), [&] { emitUnderMask(lanes, body); });
  }

  // Heuristics, which affect only speed.

  /// Whether `instruction` is faster without a mask. Masked accesses are cheap with mask registers,
  /// but on some CPUs they do not trigger the hardware prefetcher.
  bool gainsUnmasked(const Instruction &instruction) const {
    const Value *pointer = getLoadStorePointerOperand(&instruction);
    if (!pointer || gang.isUniform(pointer))
      return false;
    const Shape shape = divergence.shapeOf(pointer);
    const int64_t bytes =
        gang.layout.getTypeStoreSize(getLoadStoreType(&instruction)->getScalarType());
    return !gang.target.hasMaskRegisters || flow.loops.getLoopFor(instruction.getParent()) ||
           (!shape.isVarying() && (shape.stride != bytes || !isBlockPrivate(pointer)));
  }

  bool gainsUnmasked(const Loop &loop) const {
    auto isStream = [&](const Instruction &access) {
      const Value *pointer = getLoadStorePointerOperand(&access);
      return pointer && divergence.shapeOf(pointer).stride != 0 && !isBlockPrivate(pointer);
    };
    return !gang.target.hasMaskRegisters ||
           any_of(loop.blocks(), [&](BasicBlock *block) { return any_of(*block, isStream); });
  }

  /// Returns whether an unmasked copy of `block`'s subtree is worthwhile and fits the budget. If
  /// so, charges the copy to the budget.
  bool affordUnmaskedCopy(BasicBlock *block) {
    const Node &node = nodes[block];
    if (!isFull(gang.mask) || !node.gainsUnmasked || node.size > budget)
      return false;
    budget -= node.size;
    return true;
  }

  bool canRunWithNoLanes(BasicBlock *block) {
    return block->size() <= kMaxUntested && nodes[block].children.empty() &&
           all_of(*block, [](Instruction &each) {
             return isa<PHINode>(each) || each.isTerminator() ||
                    (isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst,
                         GetElementPtrInst, MinMaxIntrinsic>(each) &&
                     !each.isIntDivRem() && each.getOpcode() != Instruction::FRem &&
                     !each.getType()->isVectorTy());
           });
  }

  Gang gang;
  IRBuilder<> &builder;
  const Divergence &divergence;
  const ControlFlow &flow;
  unsigned budget = 0;
  std::map<BasicBlock *, Node> nodes;
  DenseMap<Value *, AllocaInst *> variables;
};

void widenRegion(Region &region, const Target &target) {
  Function &scalar = region.function();
  Function *wide = Function::Create(scalar.getFunctionType(), scalar.getLinkage(),
                                    scalar.getName() + ".gang", &region.module());
  wide->setAttributes(scalar.getAttributes());
  Widener(Divergence(normalisedFlow(region), region.width), target, *wide).run();
  scalar.replaceAllUsesWith(wide);
  scalar.eraseFromParent();
}

} // namespace

void widen(SimdKernel &kernel) {
  for (Region &region : kernel.regions()) {
    if (region.isCompact && region.function().getInstructionCount() >= kLeastSeparate)
      region.function().addFnAttr(kSeparateAttribute);
    if (region.width > 1)
      widenRegion(region, kernel.target());
    kernel.remove(region);
  }
  inlineCheapRoutines(kernel.module());
}

} // namespace cucc::codegen

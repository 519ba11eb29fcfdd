// Control flow for a gang. Blocks are emitted along the dominator tree, in program order, each
// under a test of whether any lane has come to it:
//
//        A              A;  mB = m & c;  mC = m & !c
//       / \             if (any(mB)) { B; x = blend(mB, xB, x) }
//      B   C     =>     if (any(mC)) { C; x = blend(mC, xC, x) }
//       \ /             D, with A's mask again
//        D
//
// An edge does nothing but record, in variables, the lanes that take it and the values of its
// target's phis. Where the gang cannot diverge, the record is a scalar flag and the mask is the
// parent's, and LLVM threads the tests back into the original branches. A loop goes round while any
// lane takes its back edge; a lane that leaves has its results blended into the exit's phis.
//
// Values are only used below their definitions in the tree, so a subtree can be emitted twice. That
// gives the code under a bounds check a second form without masks.

#include "codegen/simd/widen/Widen.h"

#include "codegen/ir/Primitives.h"
#include "codegen/simd/kernel/Instructions.h"
#include "codegen/simd/kernel/NormaliseLoops.h"
#include "codegen/simd/widen/Gang.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/IR/ProfDataUtils.h>

#include <map>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {
namespace {

/// The instructions that may be emitted a second time, over and above the region's own number.
constexpr unsigned kSpareBudget = 200, kMaxBudget = 4000;
/// A block this short costs less than the test that would skip it.
constexpr unsigned kMaxUntested = 8;

Value *widenInstruction(Gang &gang, Instruction &instruction) {
  const Primitive primitive = primitiveOf(&instruction);
  if (isCollective(primitive) || primitive == Primitive::ActiveMask)
    return widenCollective(gang, cast<CallInst>(instruction));
  if (isa<FenceInst>(instruction) || primitive == Primitive::EndWait ||
      (!instruction.getType()->isVoidTy() && gang.isUniform(&instruction))) {
    Instruction *copy =
        gang.clone(instruction, [&](Value *operand) { return gang.lane(operand, 0); });
    if (copy->getOpcode() == instruction.getOpcode() &&
        all_of(instruction.operands(), [&](Value *operand) { return gang.isUniform(operand); }))
      copy->copyIRFlags(&instruction);
    return copy;
  }
  if (isPure(instruction))
    return widenArithmetic(gang, instruction);
  if (auto *load = dyn_cast<LoadInst>(&instruction))
    return widenLoad(gang, *load);
  if (auto *update = dyn_cast<AtomicRMWInst>(&instruction))
    return widenAtomicUpdate(gang, *update);
  if (auto *store = dyn_cast<StoreInst>(&instruction))
    widenStore(gang, *store);
  else if (isPrefetch(instruction))
    widenPrefetch(gang, cast<CallInst>(instruction));
  else
    return replicate(gang, instruction);
  return nullptr;
}

class Widener {
public:
  Widener(const Divergence &divergence, const Target &target, Function &wide)
      : gang(divergence, target, wide), builder(gang.builder), divergence(divergence),
        flow(divergence.flow),
        budget(std::min(flow.function.getInstructionCount() + kSpareBudget, kMaxBudget)) {
    if (flow.region.variant == Region::Variant::Edge)
      budget = 0;
    for (BasicBlock *block : drop_begin(flow.order))
      children[flow.parent(block)].push_back(block);
    for (BasicBlock *block : reverse(flow.order)) {
      Subtree &subtree = subtrees[block];
      subtree.size += block->size();
      subtree.gainsUnmasked |= any_of(*block, [&](Instruction &each) { return suffersMask(each); });
      if (const Subtree own = subtree; !block->isEntryBlock()) {
        Subtree &parent = subtrees[flow.parent(block)];
        parent.size += own.size;
        parent.gainsUnmasked |= own.gainsUnmasked;
      }
    }
  }

  void run() {
    emitNode(flow.order.front());
    builder.CreateRetVoid();
  }

private:
  struct Subtree {
    unsigned size = 0;
    bool gainsUnmasked = false;
  };

  /// Masked loads are cheap with mask registers, but some CPUs prefetch nothing after them.
  bool suffersMask(const Instruction &instruction) const {
    const Value *pointer = getLoadStorePointerOperand(&instruction);
    if (!pointer || gang.isUniform(pointer))
      return false;
    const Shape shape = divergence.shapeOf(pointer);
    const int64_t bytes =
        gang.layout.getTypeStoreSize(getLoadStoreType(&instruction)->getScalarType());
    return !gang.target.hasMaskRegisters() ||
           (!shape.isVarying() && (shape.stride != bytes || !isBlockPrivate(pointer))) ||
           flow.loops.getLoopFor(instruction.getParent());
  }

  bool isBackEdge(BasicBlock *from, BasicBlock *to) const {
    return flow.loops.isLoopHeader(to) && flow.loops.getLoopFor(to)->contains(from);
  }

  /// Whether edges record lanes for `block`, and not just a flag. For a header: the back edge.
  bool hasOwnMask(BasicBlock *block) const {
    return flow.loops.isLoopHeader(block) ? divergence.isDivergent(flow.loops.getLoopFor(block))
                                          : divergence.isPartial(block);
  }

  AllocaInst *arrivals(BasicBlock *block) {
    AllocaInst *&variable = variables[block];
    if (!variable)
      variable = gang.variable(hasOwnMask(block) ? gang.mask->getType() : builder.getInt1Ty());
    return variable;
  }

  AllocaInst *variableOf(PHINode &phi) {
    AllocaInst *&variable = variables[&phi];
    if (!variable)
      variable = gang.variable(gang.isUniform(&phi) ? phi.getType() : gang.wideType(phi.getType()));
    return variable;
  }

  Value *read(AllocaInst *variable) {
    return builder.CreateLoad(variable->getAllocatedType(), variable);
  }

  void clearArrivals(BasicBlock *block) {
    builder.CreateStore(Constant::getNullValue(arrivals(block)->getAllocatedType()),
                        arrivals(block));
  }

  void reset(BasicBlock *block) {
    clearArrivals(block);
    for (PHINode &phi : block->phis())
      builder.CreateStore(PoisonValue::get(variableOf(phi)->getAllocatedType()), variableOf(phi));
  }

  /// `taken` is a scalar if the branch is uniform, and else the lanes that take the edge.
  void emitEdge(BasicBlock *from, BasicBlock *to, Value *taken) {
    const bool uniform = !taken->getType()->isVectorTy();
    Value *lanes = taken;
    if (uniform)
      lanes = builder.CreateSelect(taken, gang.mask, Constant::getNullValue(gang.mask->getType()));
    // A value left by an edge that is not taken is overwritten by the one that is.
    const bool blends = divergence.isDivergentJoin(to);
    for (PHINode &phi : to->phis()) {
      Value *incoming = phi.getIncomingValueForBlock(from);
      Value *value = gang.isUniform(&phi) ? gang.uniform(incoming) : gang.wide(incoming);
      if (blends)
        value = gang.select(lanes, value, read(variableOf(phi)));
      builder.CreateStore(value, variableOf(phi));
    }
    if (flow.loops.isLoopHeader(to) && !isBackEdge(from, to))
      return;
    Value *arriving = hasOwnMask(to) ? lanes : uniform ? taken : builder.getTrue();
    builder.CreateStore(builder.CreateOr(read(arrivals(to)), arriving), arrivals(to));
    knownArrivals[to] = to->getSinglePredecessor() && flow.parent(to) == from &&
                                flow.loops.getLoopFor(to) == flow.loops.getLoopFor(from)
                            ? dyn_cast<Constant>(arriving)
                            : nullptr;
  }

  void emitEdges(BasicBlock *block) {
    auto *branch = dyn_cast<BranchInst>(block->getTerminator());
    if (!branch)
      return;
    if (branch->isUnconditional())
      return emitEdge(block, branch->getSuccessor(0), builder.getTrue());
    Value *condition = branch->getCondition();
    const bool uniform = gang.isUniform(condition);
    Value *test =
        uniform ? gang.uniform(condition) : gang.rankValues.inEveryGang(condition, gang.width);
    if (!test)
      test = gang.wide(condition);
    const Loop *loop = flow.loops.getLoopFor(block);
    for (const auto &[to, when] :
         zip(successors(block), std::array{test, builder.CreateNot(test)})) {
      // A bound that ends a divergent loop for all lanes is not worth blending on every trip.
      if (uniform && loop && !loop->contains(to) && divergence.isDivergent(loop))
        emitIf(when, [&] { emitEdge(block, to, builder.getTrue()); });
      else
        emitEdge(block, to, uniform ? when : gang.onAnd(when));
    }
  }

  auto childrenOf(BasicBlock *block, bool afterLoop) {
    const Loop *loop = flow.loops.getLoopFor(block);
    return to_vector(make_filter_range(children[block], [=](BasicBlock *child) {
      return afterLoop == (loop && !loop->contains(child));
    }));
  }

  void emitBody(BasicBlock *block) {
    const auto inside = childrenOf(block, false);
    for (BasicBlock *child : inside)
      reset(child);
    for (PHINode &phi : block->phis())
      gang.define(&phi, read(variableOf(phi)));
    for (Instruction &instruction :
         make_range(block->getFirstNonPHIIt(), block->getTerminator()->getIterator()))
      gang.define(&instruction, widenInstruction(gang, instruction));
    emitEdges(block);
    BasicBlock *certain = inside.empty() ? nullptr : flow.pathsFrom(block).join;
    for (BasicBlock *child : inside)
      emitChild(child, child == certain);
  }

  /// Goes round with the current mask, or with that of the back edge, until `repeat` is false.
  void emitTrips(BasicBlock *header, bool tracksMask, function_ref<Value *(Value *)> repeat) {
    if (tracksMask)
      builder.CreateStore(gang.mask, arrivals(header));
    BasicBlock *top = gang.newBlock(header->getName()), *done = gang.newBlock("loop_done");
    builder.CreateBr(top);
    gang.continueIn(top);
    Value *outer = gang.mask;
    if (tracksMask)
      gang.mask = read(arrivals(header));
    clearArrivals(header);
    emitBody(header);
    builder.CreateCondBr(repeat(read(arrivals(header))), top, done);
    gang.continueIn(done);
    gang.mask = outer;
  }

  void emitLoop(BasicBlock *header) {
    const Loop &loop = *flow.loops.getLoopFor(header);
    const auto after = childrenOf(header, true);
    for (BasicBlock *child : after)
      reset(child);
    auto whileAny = [&] { emitTrips(header, true, [&](Value *lanes) { return gang.any(lanes); }); };
    if (!divergence.isDivergent(&loop)) {
      emitTrips(header, false, [](Value *flag) { return flag; });
    } else if (staysFull(loop) && spend(header)) {
      emitTrips(header, false, [&](Value *lanes) { return gang.all(lanes); });
      emitIfAny(read(arrivals(header)), whileAny);
    } else {
      whileAny();
    }
    for (BasicBlock *child : after)
      emitChild(child, child == loop.getUniqueExitBlock());
  }

  void emitNode(BasicBlock *block) {
    if (flow.loops.isLoopHeader(block))
      emitLoop(block);
    else
      emitBody(block);
  }

  void emitIf(Value *condition, function_ref<void()> body) {
    gang.emitIfElse(condition, [&] { return body(), nullptr; }, [] { return nullptr; }, false);
  }

  void emitWith(Value *lanes, function_ref<void()> body) {
    Value *outer = std::exchange(gang.mask, lanes);
    body();
    gang.mask = outer;
  }

  void emitIfAny(Value *lanes, function_ref<void()> body) {
    emitIf(gang.any(lanes), [&] { emitWith(lanes, body); });
  }

  /// Whether `condition` is of the kind that nearly all gangs agree on, such as a bounds check.
  bool isMostlyUniform(Value *condition) const {
    Value *left = nullptr, *right = nullptr;
    if (gang.isUniform(condition))
      return true;
    if (match(condition, m_LogicalOp(m_Value(left), m_Value(right))))
      return isMostlyUniform(left) && isMostlyUniform(right);
    const auto *comparison = dyn_cast<ICmpInst>(condition);
    return comparison && !comparison->isEquality() &&
           none_of(comparison->operands(),
                   [&](Value *operand) { return divergence.shapeOf(operand).isVarying(); });
  }

  bool staysFull(const Loop &loop) const {
    SmallVector<BasicBlock *> exiting;
    loop.getExitingBlocks(exiting);
    auto streams = [&](const Instruction &access) {
      const Value *pointer = getLoadStorePointerOperand(&access);
      return pointer && divergence.shapeOf(pointer).stride != 0 && !isBlockPrivate(pointer);
    };
    return loop.isInnermost() &&
           (!gang.target.hasMaskRegisters() ||
            any_of(loop.blocks(), [&](BasicBlock *block) { return any_of(*block, streams); })) &&
           all_of(exiting, [&](BasicBlock *block) {
             return isMostlyUniform(cast<BranchInst>(block->getTerminator())->getCondition());
           });
  }

  bool isMostlyFull(BasicBlock *block) {
    BasicBlock *from = block->getSinglePredecessor();
    auto *branch = from ? dyn_cast<BranchInst>(from->getTerminator()) : nullptr;
    if (!branch || !branch->isConditional() || divergence.isDivergentJoin(block) ||
        gang.rankValues.inEveryGang(branch->getCondition(), gang.width))
      return false;
    uint64_t weights[2];
    if (const bool second = branch->getSuccessor(1) == block;
        extractBranchWeights(*branch, weights[0], weights[1]))
      return weights[second] > weights[!second];
    return isMostlyUniform(branch->getCondition());
  }

  /// Takes a second copy of `block`'s subtree out of the budget, if that is worth it.
  bool spend(BasicBlock *block) {
    const Subtree subtree = subtrees.at(block);
    if (!Gang::isFull(gang.mask) || !subtree.gainsUnmasked || subtree.size > budget)
      return false;
    budget -= subtree.size;
    return true;
  }

  bool canRunWithNoLanes(BasicBlock *block) {
    return block->size() <= kMaxUntested && children[block].empty() &&
           all_of(*block, [](Instruction &each) {
             return isa<PHINode>(each) || each.isTerminator() ||
                    (isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst,
                         GetElementPtrInst, MinMaxIntrinsic>(each) &&
                     !each.isIntDivRem() && each.getOpcode() != Instruction::FRem &&
                     !each.getType()->isVectorTy());
           });
  }

  void emitChild(BasicBlock *block, bool certain) {
    auto body = [&] { emitNode(block); };
    if (flow.loops.isLoopHeader(block) || (certain && !hasOwnMask(block)))
      return body();
    Value *arrived = knownArrivals.lookup(block);
    if (!arrived)
      arrived = read(arrivals(block));
    if (!hasOwnMask(block))
      return emitIf(arrived, body);
    if (canRunWithNoLanes(block))
      return emitWith(arrived, body);
    if (!isMostlyFull(block) || !spend(block))
      return emitIfAny(arrived, body);
    gang.emitIfElse(
        gang.all(arrived), [&] { return body(), nullptr; },
        [&] { return emitIfAny(arrived, body), nullptr; });
  }

  Gang gang;
  IRBuilder<> &builder;
  const Divergence &divergence;
  const ControlFlow &flow;
  unsigned budget;
  std::map<BasicBlock *, SmallVector<BasicBlock *>> children;
  DenseMap<BasicBlock *, Subtree> subtrees;
  DenseMap<Value *, AllocaInst *> variables;
  DenseMap<BasicBlock *, Constant *> knownArrivals;
};

} // namespace

Function *widen(Region &region, const Target &target) {
  const Function &scalar = region.function();
  Function *wide = Function::Create(scalar.getFunctionType(), scalar.getLinkage(),
                                    scalar.getName() + ".gang", &region.module());
  wide->setAttributes(scalar.getAttributes());
  Argument *gang = wide->getArg(region.rank()->getArgNo());
  gang->removeAttr(Attribute::Range);
  gang->setName("gang");
  normaliseLoops(region);
  const ControlFlow flow(region);
  const Divergence divergence(flow, region.width);
  Widener(divergence, target, *wide).run();
  return wide;
}

} // namespace cucc::codegen

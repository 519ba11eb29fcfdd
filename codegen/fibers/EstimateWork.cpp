// SIMD code cannot take a block over from fibers if its threads update memory and then wait for
// each other. Such a kernel must be compiled before a long launch starts. So it gets a function
// that works out the length of a launch from the bounds of its loops:
//
//   for (i = tid; i < n; i += stride) { 20 instructions }    =>    return 20 * (n - tid) / stride;
//
// The function has no branches and cannot fault. Its result is a guess, and changes only speed.

#include "codegen/fibers/EstimateWork.h"

#include "codegen/ir/BuiltinVariables.h"
#include "codegen/ir/Globals.h"
#include "codegen/ir/MemoryOperands.h"
#include "codegen/ir/Parameters.h"
#include "codegen/ir/Primitives.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {
namespace {

/// Bounds each search, and so the size of the function.
constexpr unsigned kMaxDepth = 24;

class Estimator {
public:
  Estimator(Function &kernel, const DominatorTree &dominators, const LoopInfo &loops,
            Function &estimate)
      : dominators(dominators), loops(loops), builtins(estimate.getArg(1)),
        builder(BasicBlock::Create(kernel.getContext(), "", &estimate)),
        arguments(loadArguments(builder, kernel, estimate.getArg(0))) {}

  void run() { builder.CreateRet(workOf(loops.getTopLevelLoops(), 0)); }

private:
  Value *number(double value) { return ConstantFP::get(builder.getFloatTy(), value); }

  Value *workOf(ArrayRef<Loop *> siblings, double besides) {
    Value *sum = number(besides);
    for (const Loop *loop : siblings) {
      Value *iteration = workOf(loop->getSubLoops(), ownInstructions(*loop));
      Value *work = builder.CreateFMul(iterations(*loop), iteration);
      sum = builder.CreateFAdd(sum, builder.CreateSelect(isEntered(*loop), work, number(0)));
    }
    return sum;
  }

  double ownInstructions(const Loop &loop) const {
    constexpr double kPerSuspension = 40, kChanceOfBranch = 0.25;
    double sum = 0;
    for (const BasicBlock *block : loop.blocks()) {
      if (loops.getLoopFor(block) != &loop)
        continue;
      const BasicBlock *latch = loop.getLoopLatch();
      const double chance = latch && dominators.dominates(block, latch) ? 1 : kChanceOfBranch;
      for (const Instruction &each : *block)
        sum += chance * (hasProperty(primitiveOf(&each), Property::Suspends) ? kPerSuspension : 1);
    }
    return sum;
  }

  Value *isEntered(const Loop &loop) {
    Value *all = builder.getTrue();
    const DomTreeNode *node = dominators[loop.getHeader()]->getIDom();
    for (unsigned depth = 0; node && depth < kMaxDepth; node = node->getIDom(), ++depth) {
      const BasicBlock *block = node->getBlock();
      const auto *branch = dyn_cast<BranchInst>(block->getTerminator());
      if (!branch || !branch->isConditional() || loops.getLoopFor(block) != loop.getParentLoop())
        continue;
      for (const unsigned side : {0, 1})
        if (dominators.dominates({block, branch->getSuccessor(side)}, loop.getHeader()))
          if (Value *condition = evaluate(branch->getCondition()))
            all = builder.CreateAnd(side ? builder.CreateNot(condition) : condition, all);
    }
    return all;
  }

  Value *iterations(const Loop &loop) {
    constexpr double kIfUnknown = 4;
    SmallVector<BasicBlock *> exiting;
    loop.getExitingBlocks(exiting);
    SmallVector<Value *> tests;
    for (BasicBlock *block : exiting)
      if (auto *branch = dyn_cast<BranchInst>(block->getTerminator()))
        tests.push_back(branch->getCondition());
    Value *least = nullptr;
    for (size_t next = 0; next < std::min<size_t>(tests.size(), kMaxDepth); ++next) {
      if (Value *left = nullptr, *right = nullptr;
          match(tests[next], m_LogicalOp(m_Value(left), m_Value(right))))
        tests.append({left, right});
      if (auto *test = dyn_cast<ICmpInst>(tests[next]))
        for (const unsigned side : {0, 1})
          if (Value *count = stepsToBound(loop, *test, side))
            least = least ? builder.CreateMinNum(least, count) : count;
    }
    return least ? builder.CreateMaxNum(least, number(1)) : number(kIfUnknown);
  }

  /// Returns how many iterations take the operand `side` of `test` to the other, or null.
  Value *stepsToBound(const Loop &loop, const ICmpInst &test, unsigned side) {
    const auto measure = [&](Value *integer, bool isUnsigned) -> Value * {
      Value *value = evaluate(integer);
      return !value       ? nullptr
             : isUnsigned ? builder.CreateUIToFP(value, builder.getFloatTy())
                          : builder.CreateSIToFP(value, builder.getFloatTy());
    };
    Value *counter = test.getOperand(side);
    match(counter, m_ZExtOrSExt(m_Value(counter)));
    Value *step = stepOf(loop, counter);
    auto *ticket = dyn_cast<AtomicRMWInst>(counter);
    if (ticket && ticket->getOperation() == AtomicRMWInst::Add)
      step = ticket->getValOperand();
    Value *stride = step ? measure(step, false) : nullptr;
    Value *bound = stride ? measure(test.getOperand(1 - side), test.isUnsigned()) : nullptr;
    if (!bound)
      return nullptr;
    // All threads draw tickets from one counter.
    if (ticket)
      return builder.CreateFDiv(bound, builder.CreateFMul(stride, threadsInRow()));
    Value *start = measure(counter, test.isUnsigned());
    return start ? builder.CreateFDiv(builder.CreateFSub(bound, start), stride) : nullptr;
  }

  /// Returns what each iteration adds to `counter`, or null.
  static Value *stepOf(const Loop &loop, Value *counter) {
    if (!loop.getLoopLatch())
      return nullptr;
    for (PHINode &phi : loop.getHeader()->phis()) {
      Value *next = phi.getIncomingValueForBlock(loop.getLoopLatch()), *step = nullptr;
      if (match(next, m_c_Add(m_Specific(&phi), m_Value(step))) &&
          (counter == &phi || counter == next ||
           match(counter, m_AddLike(m_Specific(&phi), m_Constant()))))
        return step;
    }
    return nullptr;
  }

  Value *builtin(StringRef name, int64_t offset, Type *type) {
    const size_t index = find(kBuiltinVariables, name) - kBuiltinVariables.begin();
    return loadFrom(builtins, index * sizeof(abi::Dim3) + offset, type);
  }

  Value *threadsInRow() {
    const auto size = [&](StringRef name) {
      return builder.CreateUIToFP(builtin(name, 0, builder.getInt32Ty()), builder.getFloatTy());
    };
    Value *block = size("blockDim");
    return builder.CreateFMul(block, size("gridDim"));
  }

  Value *loadFrom(Value *base, int64_t offset, Type *type) {
    return builder.CreateAlignedLoad(type, builder.CreatePtrAdd(base, builder.getInt64(offset)),
                                     Align(1));
  }

  /// Emits the value that an integer has the first time that it is computed, or returns null.
  Value *evaluate(Value *value, unsigned depth = 0) {
    // Wider arithmetic would call library functions.
    if (!value->getType()->isIntegerTy() || value->getType()->getIntegerBitWidth() > 64 ||
        depth > kMaxDepth)
      return nullptr;
    if (isa<ConstantInt>(value))
      return value;
    if (const auto *parameter = dyn_cast<Argument>(value))
      return arguments[parameter->getArgNo()];
    auto *instruction = dyn_cast<Instruction>(value);
    if (const auto [known, isNew] = values.try_emplace(value); !isNew || !instruction)
      return known->second;
    Value *result =
        isa<LoadInst>(value) ? read(*cast<LoadInst>(value)) : compute(*instruction, depth + 1);
    return values[value] = result;
  }

  Value *read(LoadInst &load) {
    int64_t offset = 0;
    Value *base =
        GetPointerBaseWithConstantOffset(load.getPointerOperand(), offset, load.getDataLayout());
    const auto fits = [&](uint64_t bytes) {
      return offset >= 0 && uint64_t(offset + bytesOf(load)) <= bytes;
    };
    if (const Argument *structure = fieldReadBy(load).first)
      return fits(structure->getDereferenceableBytes())
                 ? loadFrom(arguments[structure->getArgNo()], offset, load.getType())
                 : nullptr;
    auto *variable = dyn_cast<GlobalVariable>(base);
    if (variable && isBuiltinVariable(*variable) && fits(sizeof(abi::Dim3)))
      return builtin(variable->getName(), offset, load.getType());
    if (variable && !variable->isDeclaration() && !isShared(*variable) && fits(sizeOf(*variable)))
      return loadFrom(variable, offset, load.getType());
    return nullptr;
  }

  Value *compute(Instruction &instruction, unsigned depth) {
    if (auto *phi = dyn_cast<PHINode>(&instruction)) {
      for (const Use &incoming : phi->incoming_values())
        if (!dominators.dominates(phi->getParent(), phi->getIncomingBlock(incoming)))
          if (Value *first = evaluate(incoming, depth))
            return first;
      return nullptr;
    }
    if (!isa<BinaryOperator, CastInst, ICmpInst, SelectInst, FreezeInst, MinMaxIntrinsic>(
            instruction))
      return nullptr;
    SmallVector<Value *, 3> operands;
    for (Value *operand : instruction.operands())
      if (!operands.emplace_back(isa<Function>(operand) ? operand : evaluate(operand, depth)))
        return nullptr;
    if (instruction.isIntDivRem())
      operands[1] =
          builder.CreateBinaryIntrinsic(Intrinsic::smax, builder.CreateFreeze(operands[1]),
                                        ConstantInt::get(instruction.getType(), 1));
    Instruction *copy = builder.Insert(instruction.clone());
    for (const auto [index, operand] : enumerate(operands))
      copy->setOperand(index, operand);
    copy->dropPoisonGeneratingAnnotations();
    copy->dropUBImplyingAttrsAndMetadata();
    copy->setDebugLoc({});
    return copy;
  }

  const DominatorTree &dominators;
  const LoopInfo &loops;
  Value *builtins;
  IRBuilder<> builder;
  SmallVector<Value *> arguments;
  DenseMap<Value *, Value *> values;
};

/// Whether a thread that is still in a loop may have had an effect outside its block.
bool mayActBeforeLoopsEnd(const LoopInfo &loops) {
  df_iterator_default_set<BasicBlock *> seen;
  for (const Loop *loop : loops)
    for (BasicBlock *block : inverse_depth_first_ext(loop->getHeader(), seen))
      if (any_of(*block, mayActOutsideBlock))
        return true;
  return false;
}

} // namespace

Function *addWorkEstimate(Function &kernel, Effects effects) {
  if (!(effects & kMaySuspend))
    return nullptr;
  const DominatorTree dominators(kernel);
  const LoopInfo loops(dominators);
  // A block that may wait for others is never taken over.
  const bool waits =
      effects & (kSpins | kLeavesTheUnit) || !callsWith(Property::SpansBlocks, kernel).empty();
  if (loops.empty() || !(waits || mayActBeforeLoopsEnd(loops)))
    return nullptr;
  IRBuilder<> builder(kernel.getContext());
  Function *estimate = Function::Create(
      FunctionType::get(builder.getFloatTy(), {builder.getPtrTy(), builder.getPtrTy()}, false),
      GlobalValue::InternalLinkage, "cucc.estimate", kernel.getParent());
  estimate->setDoesNotThrow();
  Estimator(kernel, dominators, loops, *estimate).run();
  return estimate;
}

} // namespace cucc::codegen

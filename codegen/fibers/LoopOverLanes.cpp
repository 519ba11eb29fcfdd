// Calling a kernel once for each thread, and switching stacks at each barrier, costs many times the
// work of a typical thread. This pass puts the loop over threads into the kernel, and turns each
// suspension into a jump to the next lane:
//
//                                  while (warp = next_lanes())
//                                    for (lane : warp->lanesToRun)
//                                      switch (warp->resumePoints[lane]) {
//   a = x[i];                          case 0: a = x[i];  frame.a[lane] = a;
//   b = shuffle(mask, a, 5);   =>              warp->suspensions[lane] = {Shuffle, mask, a, 5};
//                                              warp->resumePoints[lane] = 1;  continue;
//                                      case 1: b = warp->suspensions[lane].value;
//   y[i] = a + b;                              y[i] = frame.a[lane] + b; ...
//                                      }
//
// No code is copied, so compile time hardly grows. Every resume point follows the dispatch
// directly. So a value crosses a suspension exactly if its definition no longer dominates its use.

#include "codegen/fibers/LoopOverLanes.h"

#include "codegen/fibers/BindContext.h"
#include "codegen/fibers/ChooseStackless.h"
#include "codegen/fibers/StackSlots.h"
#include "codegen/ir/BlockOrder.h"
#include "codegen/ir/BuiltinVariables.h"
#include "codegen/ir/Editing.h"
#include "codegen/ir/Parameters.h"
#include "codegen/ir/Primitives.h"
#include "codegen/ir/Suspensions.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

#include <cstddef>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// Loads a built-in variable or a parameter again, which is cheaper than keeping it in the frame.
Value *reload(IRBuilder<> &builder, Instruction &value, function_ref<Value *()> slot) {
  if (auto *load = dyn_cast<LoadInst>(&value); load && load->isSimple()) {
    int64_t offset = 0;
    Value *base =
        GetPointerBaseWithConstantOffset(load->getPointerOperand(), offset, load->getDataLayout());
    if (const auto *variable = dyn_cast<GlobalVariable>(base);
        (variable && isBuiltinVariable(*variable)) || fieldReadBy(*load).first)
      return builder.CreateAlignedLoad(
          load->getType(), builder.CreatePtrAdd(base, builder.getInt64(offset)), load->getAlign());
  }
  return builder.CreateLoad(value.getType(), slot());
}

class LaneLoop {
public:
  explicit LaneLoop(Function &kernel) : kernel(kernel), builder(kernel.getContext()) {}

  /// Returns the address of the running lane's abi::Thread.
  Value *build() {
    for (CallInst *exit : reverse(callsWith(Property::EndsThread, kernel)))
      replaceWithReturn(*exit);
    EliminateUnreachableBlocks(kernel);
    const SmallVector<CallInst *> suspensions = callsWith(Property::Suspends, kernel);
    const SmallVector<ReturnInst *> returns = instructionsOf<ReturnInst>(kernel);
    // The new entry block keeps only the variables.
    BasicBlock &entry = kernel.getEntryBlock();
    for (AllocaInst *variable : reverse(instructionsOf<AllocaInst>(kernel)))
      variable->moveBefore(entry.begin());
    BasicBlock *start = entry.splitBasicBlock(entry.getFirstNonPHIOrDbgOrAlloca(), "start");
    if (suspensions.empty()) {
      addLoops();
      builder.CreateBr(start);
    } else {
      addResumePoints(suspensions, *start);
    }
    for (ReturnInst *end : returns) {
      builder.SetInsertPoint(end);
      stopLane({abi::Suspension::Exit});
    }
    kernel.removeFnAttr(Attribute::NoReturn);
    kernel.removeFnAttr(Attribute::Memory);
    return thread;
  }

private:
  using Case = std::pair<int32_t, BasicBlock *>;

  static void replaceWithReturn(CallInst &exit) {
    changeToUnreachable(exit.getNextNode());
    ReplaceInstWithInst(exit.getNextNode(), ReturnInst::Create(exit.getContext()));
    exit.eraseFromParent();
  }

  BasicBlock *addBlock(const Twine &name) {
    return BasicBlock::Create(kernel.getContext(), name, &kernel);
  }

  Value *field(size_t offset) {
    return builder.CreateInBoundsPtrAdd(warp, builder.getInt64(offset));
  }

  /// The running lane's element of the array at `offset` from `base`.
  Value *element(Value *base, size_t offset, uint64_t bytes) {
    Value *own = builder.CreateGEP(ArrayType::get(builder.getInt8Ty(), bytes), base, lane);
    return builder.CreatePtrAdd(own, builder.getInt64(offset));
  }
  Value *suspensionValue() {
    return element(warp, offsetof(abi::Warp, suspensions.values), sizeof(uint64_t));
  }
  Value *resumePoint() { return element(warp, offsetof(abi::Warp, resumePoints), sizeof(int32_t)); }

  /// Adds the loops over warps and lanes, and leaves the builder where a lane begins to run.
  void addLoops() {
    BasicBlock *nextWarp = addBlock("next_warp"), *firstLane = addBlock("first_lane"),
               *runLane = addBlock("run_lane");
    nextLane = addBlock("next_lane");
    done = addBlock("done");
    kernel.getEntryBlock().getTerminator()->setSuccessor(0, nextWarp);
    builder.SetInsertPoint(nextWarp);
    if (DISubprogram *scope = kernel.getSubprogram())
      builder.SetCurrentDebugLocation(
          DILocation::get(kernel.getContext(), scope->getLine(), 0, scope));
    warp = callPrimitive(builder, Primitive::NextLanes, builder.getInt32(0));
    builder.CreateCondBr(builder.CreateIsNull(warp), done, firstLane);
    builder.SetInsertPoint(done);
    builder.CreateRetVoid();

    Type *word = builder.getInt32Ty(), *pointer = builder.getPtrTy();
    builder.SetInsertPoint(firstLane);
    Value *all = builder.CreateLoad(word, field(offsetof(abi::Warp, lanesToRun)));
    frame = builder.CreateLoad(pointer, field(offsetof(abi::Warp, frame)), "frame");
    builder.CreateBr(runLane);

    builder.SetInsertPoint(runLane);
    PHINode *lanes = builder.CreatePHI(word, 2, "lanes");
    builder.SetInsertPoint(nextLane);
    Value *rest = builder.CreateAnd(lanes, builder.CreateSub(lanes, builder.getInt32(1)));
    builder.CreateCondBr(builder.CreateIsNull(rest), nextWarp, runLane,
                         MDBuilder(kernel.getContext()).createBranchWeights(1, abi::kWarpSize));
    lanes->addIncoming(all, firstLane);
    lanes->addIncoming(rest, nextLane);

    builder.SetInsertPoint(runLane);
    lane =
        builder.CreateZExt(builder.CreateBinaryIntrinsic(Intrinsic::cttz, lanes, builder.getTrue()),
                           builder.getInt64Ty(), "lane");
    thread = element(builder.CreateLoad(pointer, field(offsetof(abi::Warp, threads))), 0,
                     sizeof(abi::Thread));
    builder.CreateStore(thread, addressOfRunningThread(builder));
    // The handler of a fault names the thread that was stored.
    builder.CreateFence(AtomicOrdering::SequentiallyConsistent, SyncScope::SingleThread);
  }

  /// Ends the builder's block, whose lane stops with `suspension`.
  void stopLane(const EncodedSuspension &suspension) {
    builder.CreateStore(builder.getInt8(uint8_t(suspension.kind)),
                        element(warp, offsetof(abi::Warp, suspensions.kinds), 1));
    if (suspension.mask)
      builder.CreateStore(suspension.mask,
                          element(warp, offsetof(abi::Warp, suspensions.masks), sizeof(uint32_t)));
    if (suspension.value)
      builder.CreateStore(suspension.value, suspensionValue());
    ReplaceInstWithInst(builder.GetInsertBlock()->getTerminator(), BranchInst::Create(nextLane));
  }

  void addResumePoints(ArrayRef<CallInst *> suspensions, BasicBlock &start) {
    // A value that a loop computes is then stored once, after the loop.
    DominatorTree dominators(kernel);
    const LoopInfo loops = simplifiedLoops(dominators);
    for (Loop *loop : loops)
      formLCSSARecursively(*loop, dominators, &loops, nullptr);

    SmallPtrSet<BasicBlock *, 16> resumes;
    for (CallInst *call : reverse(suspensions))
      resumes.insert(call->getParent()->splitBasicBlock(call, "resume"));
    Places places;
    unsigned position = 0;
    for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&kernel))
      places[block] = {block, position += resumes.contains(block)};
    StackSlots slots(places);

    addLoops();
    BasicBlock *dispatch = builder.GetInsertBlock();
    SmallVector<Case, 0> cases{{0, &start}};
    for (const auto [index, call] : enumerate(suspensions))
      addResumePoint(*call, index + 1, cases);
    sort(cases, less_first());
    builder.SetInsertPoint(dispatch);
    builder.SetCurrentDebugLocation(warp->getDebugLoc());
    addDispatch(builder.CreateLoad(builder.getInt32Ty(), resumePoint()), cases);

    dominators.recalculate(kernel);
    loadBeforeLoops(places, LoopInfo(dominators), *dispatch);
    slots.passValues(
        [&](BasicBlock *from, BasicBlock *to) { return !dominators.dominates(from, to); }, reload);
    warp->setArgOperand(0, builder.getInt32(moveVariablesToFrame()));
  }

  /// The back end's time grows with the cube of a switch's size, so many cases are first halved.
  void addDispatch(Value *point, ArrayRef<Case> cases) {
    constexpr size_t kMaxCases = 64;
    if (cases.size() <= kMaxCases) {
      SwitchInst *choice = builder.CreateSwitch(point, done);
      for (const auto &[number, block] : cases)
        choice->addCase(builder.getInt32(number), block);
      return;
    }
    const ArrayRef<Case> lower = cases.take_front(cases.size() / 2),
                         upper = cases.drop_front(lower.size());
    BasicBlock *below = addBlock("below"), *above = addBlock("above");
    builder.CreateCondBr(builder.CreateICmpSLT(point, builder.getInt32(upper.front().first)), below,
                         above);
    builder.SetInsertPoint(below);
    addDispatch(point, lower);
    builder.SetInsertPoint(above);
    addDispatch(point, upper);
  }

  /// `call` is the first instruction of its block.
  void addResumePoint(CallInst &call, int32_t point, SmallVectorImpl<Case> &cases) {
    BasicBlock *resume = call.getParent();
    builder.SetInsertPoint(resume->getSinglePredecessor()->getTerminator());
    builder.CreateStore(builder.getInt32(point), resumePoint());
    if (primitiveOf(&call) == Primitive::RunMatrixSteps)
      builder.CreateStore(call.getArgOperand(1), field(offsetof(abi::Warp, matrixSteps)));
    stopLane(encodeSuspension(builder, call));

    cases.emplace_back(point, resume);
    builder.SetInsertPoint(&call);
    if (!call.use_empty())
      call.replaceAllUsesWith(builder.CreateLoad(call.getType(), suspensionValue()));
    if (call.getDebugLoc()) {
      builder.SetInsertPoint(addBlock("report_place"));
      cases.emplace_back(-point, builder.GetInsertBlock());
      callPrimitive(builder, Primitive::ReportPlace)->addFnAttr(Attribute::NoMerge);
      builder.CreateBr(done);
    }
    call.eraseFromParent();
  }

  /// Makes each loop of a lane that has no suspension load its values before it starts.
  static void loadBeforeLoops(Places &places, const LoopInfo &loops, BasicBlock &dispatch) {
    for (const Loop *loop : *loops.getLoopFor(&dispatch))
      if (BasicBlock *before = loop->getLoopPredecessor(); places.contains(before))
        for (BasicBlock *block : loop->blocks())
          places[block].loader = before;
  }

  /// Gives each variable an array in the frame, with an element for each lane. Returns the size of
  /// the frame.
  uint64_t moveVariablesToFrame() {
    uint64_t frameBytes = 0;
    for (AllocaInst *variable : instructionsOf<AllocaInst>(kernel)) {
      const uint64_t offset = alignTo(frameBytes, variable->getAlign()),
                     bytes = alignTo(*variable->getAllocationSize(kernel.getDataLayout()),
                                     variable->getAlign());
      frameBytes = offset + abi::kWarpSize * bytes;
      // A phi needs the same value on all its edges from one block.
      SmallDenseMap<Instruction *, Value *> addresses;
      for (Use &use : make_early_inc_range(variable->uses())) {
        if (auto *marker = dyn_cast<LifetimeIntrinsic>(use.getUser())) {
          marker->eraseFromParent();
          continue;
        }
        Value *&address = addresses[pointOf(use)];
        builder.SetInsertPoint(pointOf(use));
        if (!address)
          address = element(frame, offset, bytes);
        use.set(address);
      }
      variable->eraseFromParent();
    }
    return alignTo(frameBytes, abi::kFrameAlignment);
  }

  Function &kernel;
  IRBuilder<> builder;
  CallInst *warp = nullptr;
  Value *lane = nullptr, *thread = nullptr, *frame = nullptr;
  BasicBlock *nextLane = nullptr, *done = nullptr;
};

} // namespace

void loopOverLanes(Module &module) {
  DenseMap<Function *, Value *> threads;
  for (Function &kernel : definedFunctions(module))
    if (kernel.hasFnAttribute(kStacklessAttribute))
      threads[&kernel] = LaneLoop(kernel).build();
  // The other built-in variables are the same for all lanes, so bind-context can bind them.
  static_assert(offsetof(abi::Thread, index) == 0);
  if (GlobalVariable *index = module.getNamedGlobal("threadIdx"); index && !threads.empty())
    bindVariable(*index, [&](IRBuilder<> &builder) {
      return threads.lookup_or(builder.GetInsertBlock()->getParent(), index);
    });
}

} // namespace cucc::codegen

// At a barrier, all threads must have finished one piece of code before any starts the next. So
// each piece becomes a region of its own, which runs for all threads in turn:
//
//   A; barrier; B;      =>      for each thread { A; save }   for each thread { restore; B }
//
// A region is all the code that can run from one resume point until the next, so a barrier may be
// anywhere: in a loop, in a branch, or past an early exit. A spin is a resume point too, which
// gives the block's other threads their turn. LiveValues.cpp carries values from one region to the
// next, and Schedulers.cpp emits the code that calls the regions.
//
// The code after one spin contains all the later spins up to the next barrier. With many spins,
// separate regions would grow quadratically in size, so the spins share one region with a switch at
// its top.

#include "codegen/simd/regions/SplitAtBarriers.h"

#include "codegen/ir/Editing.h"
#include "codegen/simd/analysis/Barriers.h"
#include "codegen/simd/kernel/Arrivals.h"
#include "codegen/simd/kernel/Instructions.h"
#include "codegen/simd/kernel/Scratch.h"
#include "codegen/simd/regions/LiveValues.h"
#include "codegen/simd/regions/Schedulers.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// Lowers the counting of __syncthreads_count. Threads add their votes to the first of two words.
/// When the block passes the barrier, it moves the sum to the second word, which the threads read.
GlobalVariable *lowerVotes(Module &module) {
  GlobalVariable *votes = nullptr;
  for (CallInst *call : callsTo(Primitive::SyncBlockCount, module)) {
    IRBuilder<> builder(call);
    Type *word = builder.getInt32Ty();
    if (!votes)
      votes = createScratch(module, ArrayType::get(word, 2), "votes");
    Value *vote = builder.CreateZExt(builder.CreateIsNotNull(call->getArgOperand(0)), word);
    builder.CreateAtomicRMW(AtomicRMWInst::Add, votes, vote, {}, AtomicOrdering::Monotonic);
    builder.SetInsertPoint(call->getNextNode());
    call->replaceAllUsesWith(builder.CreateLoad(word, builder.CreateConstGEP1_32(word, votes, 1)));
  }
  return votes;
}

ResumePoint isolate(CallInst *call) {
  BasicBlock *before = call->getParent();
  before->splitBasicBlock(call->getNextNode(), "resumed");
  return {primitiveOf(call), before, before->splitBasicBlock(before->getTerminator(), "resume")};
}

/// Removes enough dead code to reveal whether the region still depends on the rank.
void removeDeadCode(Function &function) {
  for (bool changed = true; changed;) {
    changed = false;
    for (BasicBlock &block : function)
      for (PHINode &phi : make_early_inc_range(block.phis()))
        if (Value *value = phi.hasConstantValue(); value && !isa<UndefValue>(value)) {
          replaceAndErase(phi, value);
          changed = true;
        }
  }
  dropUnchangedSaves(function);
  for (BasicBlock *block : post_order(&function))
    for (Instruction &instruction : make_early_inc_range(reverse(*block)))
      if (isInstructionTriviallyDead(&instruction))
        instruction.eraseFromParent();
}

/// Whether running `region` once does all that running it for every thread would.
bool isSameForAllThreads(const Region &region) {
  return region.rank()->use_empty() &&
         none_of(instructions(region.function()), [](Instruction &each) {
           const auto *call = dyn_cast<CallInst>(&each);
           return each.isAtomic() || each.isVolatile() || (call && call->mayHaveSideEffects());
         });
}

class Splitter {
public:
  /// Replaces `calls` by resume points, and saves the values that are live across them.
  Splitter(SimdKernel &kernel, Region &whole, ArrayRef<CallInst *> calls)
      : kernel(kernel), whole(whole), thread(whole.function()), builder(thread.getContext()),
        votes(lowerVotes(kernel.module())), points(map_to_vector(calls, isolate)),
        state(kernel.module()) {
    const ControlFlow flow = normalisedFlow(whole);
    const Divergence divergence(flow, Divergence::kWholeBlock);
    const Barriers barriers(divergence);
    together = barriers.areConvergent() && all_of(make_pointee_range(calls), reconvergesBlock);
    for (CallInst *call : calls)
      call->eraseFromParent();
    scheduler = together ? scheduleTogether(builder, whole, state, barriers.someExitEarly())
                         : scheduleApart(builder, whole, state, points.size() + 1);
    saveLiveValues(points, divergence, barriers.areConvergent(), state);
  }

  void run() {
    for (const auto &[index, point] : enumerate(points)) {
      continuationAfter[point.before] = index + 1;
      builder.SetInsertPoint(point.before->getTerminator());
      scheduler->suspend(index + 1, point.kind);
      ReplaceInstWithInst(point.before->getTerminator(), ReturnInst::Create(thread.getContext()));
    }
    SmallVector<Continuation> continuations{extract(0, Primitive::None, &thread.getEntryBlock())};
    Region *shared = spinsShouldShare() ? extractSpins() : nullptr;
    for (const auto &[index, point] : enumerate(points))
      continuations.push_back(
          shared && isSpin(point.kind)
              ? Continuation{point.kind, shared, {}, true, /*sharesRegion=*/true}
              : extract(index + 1, point.kind, point.after));
    emitBlockFunction(continuations);
    kernel.remove(whole);
  }

private:
  /// Separate regions give better code, so spins share a region only if the code is large and
  /// sharing more than halves it.
  bool spinsShouldShare() const {
    constexpr size_t kSmall = 600;
    size_t separate = 0, together = 0;
    SmallPtrSet<BasicBlock *, 32> counted;
    for (const ResumePoint &point : points)
      if (isSpin(point.kind))
        for (BasicBlock *block : depth_first(point.after)) {
          separate += block->size();
          together += counted.insert(block).second ? block->size() : 0;
        }
    return separate > kSmall && separate > 2 * together;
  }

  /// Makes a thread return at once unless `takesPart` holds. Returns the basic block with that
  /// return.
  BasicBlock *skipUnless(Value *takesPart, MDNode *weights = nullptr) {
    BasicBlock *start = builder.GetInsertBlock();
    BasicBlock *body = start->splitBasicBlock(builder.GetInsertPoint(), "takes_part");
    BasicBlock *skip = BasicBlock::Create(builder.getContext(), "skip", start->getParent());
    ReturnInst::Create(builder.getContext(), skip);
    start->getTerminator()->eraseFromParent();
    IRBuilder<>(start).CreateCondBr(takesPart, body, skip, weights);
    return skip;
  }

  Region *extractSpins() {
    BasicBlock *start = BasicBlock::Create(thread.getContext(), "resume_spin", &thread);
    builder.SetInsertPoint(start);
    const auto [current, takesPart] = scheduler->current();
    SwitchInst *choice = builder.CreateSwitch(current, start);
    builder.SetInsertPoint(choice);
    skipped = skipUnless(takesPart);
    choice->setDefaultDest(skipped);
    for (const auto &[index, point] : enumerate(points))
      if (isSpin(point.kind))
        choice->addCase(builder.getInt32(index + 1), point.after);
    return extract(0, Primitive::Spin, start).region;
  }

  Region &addRegion() {
    SmallVector<Type *> types(thread.getFunctionType()->params());
    types.append(2, state.in->getType());
    Function *function = Function::Create(FunctionType::get(thread.getReturnType(), types, false),
                                          thread.getLinkage(), "region", thread.getParent());
    function->setAttributes(thread.getAttributes());
    Region &region = kernel.addLike(whole, *function);
    for (const Role role : {Role::StateIn, Role::StateOut}) {
      region.parameters.push_back({role});
      function->addParamAttr(region.parameters.size() - 1, Attribute::NoAlias);
    }
    region.rank()->setName("rank");
    return region;
  }

  /// Copies all the code that is reachable from `start` into a new region. If `index` is 0, every
  /// thread enters the region.
  Continuation extract(unsigned index, Primitive kind, BasicBlock *start) {
    Region &region = addRegion();
    Function &function = region.function();
    Continuation continuation{kind, &region};
    ValueToValueMapTy copies;
    for (const auto &[parameter, copy] : zip(thread.args(), function.args()))
      copies[&parameter] = &copy;
    SmallVector<BasicBlock *> blocks, exits;
    for (BasicBlock *block : depth_first(start)) {
      copies[block] = blocks.emplace_back(CloneBasicBlock(block, copies, "", &function));
      if (const unsigned next = continuationAfter.lookup(block))
        continuation.successors.push_back(next);
      else if (isa<ReturnInst>(block->getTerminator()) && block != skipped)
        exits.push_back(blocks.back());
    }
    for (BasicBlock *block : blocks)
      for (PHINode &phi : block->phis())
        phi.removeIncomingValueIf(
            [&](unsigned i) { return !copies.count(phi.getIncomingBlock(i)); });
    remapInstructionsInBlocks(blocks, copies);
    continuation.mayExit = !exits.empty();
    removeDeadCode(function);

    if (together && isSameForAllThreads(region)) {
      region.rankCount = 1;
    } else {
      for (BasicBlock *exit : exits) {
        builder.SetInsertPoint(exit->getTerminator());
        scheduler->exit(continuation);
      }
      builder.SetInsertPoint(&function.front().front());
      if (Value *takesPart = scheduler->takesPart(index, kind))
        skipUnless(takesPart, MDBuilder(thread.getContext()).createLikelyBranchWeights());
    }
    for (BasicBlock &block : make_early_inc_range(function))
      MergeBlockIntoPredecessor(&block);
    const SmallDenseMap<Value *, Value *> parameters{{whole.rank(), region.rank()},
                                                     {state.in, region.parameter(Role::StateIn)},
                                                     {state.out, region.parameter(Role::StateOut)}};
    for (Instruction &instruction : instructions(function))
      for (Use &operand : instruction.operands())
        if (Value *parameter = parameters.lookup(operand))
          operand = parameter;
    return continuation;
  }

  /// Replaces the body of `whole` by the code that runs its continuations for one block.
  void emitBlockFunction(ArrayRef<Continuation> continuations) {
    thread.dropAllReferences();
    thread.setName("block");
    builder.SetInsertPoint(BasicBlock::Create(thread.getContext(), "start", &thread));
    for (Value **structure : {&state.in, &state.out}) {
      cast<GlobalVariable>(*structure)->eraseFromParent();
      AllocaInst *memory = builder.CreateAlloca(ArrayType::get(builder.getInt8Ty(), state.bytes()));
      memory->setAlignment(BlockState::kAlignment);
      *structure = memory;
    }
    SmallVector<Value *> arguments(make_pointer_range(thread.args()));
    arguments[whole.rank()->getArgNo()] = builder.getInt32(0);
    arguments.append({state.in, state.out});
    auto countVotes = [&] {
      if (!votes)
        return;
      Type *word = builder.getInt32Ty();
      builder.CreateStore(builder.CreateLoad(word, votes),
                          builder.CreateConstGEP1_32(word, votes, 1));
      builder.CreateStore(builder.getInt32(0), votes);
    };
    countVotes();
    scheduler->drive(
        continuations,
        [&](const Continuation &each) { builder.CreateCall(&each.region->function(), arguments); },
        countVotes);
    builder.CreateRetVoid();
  }

  SimdKernel &kernel;
  Region &whole;    ///< The region being split.
  Function &thread; ///< Its function.
  IRBuilder<> builder;
  GlobalVariable *votes;
  SmallVector<ResumePoint> points;
  BlockState state;
  bool together; ///< Whether all threads that have not exited stop at the same point.
  std::unique_ptr<Scheduler> scheduler;
  DenseMap<BasicBlock *, unsigned> continuationAfter;
  BasicBlock *skipped = nullptr; ///< The shared region's exit for threads that skip it.
};

} // namespace

void splitAtBarriers(SimdKernel &kernel) {
  for (Region &region : kernel.regions()) {
    const SmallVector<CallInst *> calls =
        callsWith(Property::BlockBarrier | Property::Spins | Property::Yields, region.function());
    if (calls.empty())
      continue;
    const bool waitsOnMemory = any_of(make_pointee_range(calls), spinsOnMemory);
    const bool spins = any_of(calls, [](CallInst *call) { return isSpin(primitiveOf(call)); });
    Splitter(kernel, region, calls).run();
    if (spins)
      resumeOnArrival(kernel.module(), waitsOnMemory);
  }
}

} // namespace cucc::codegen

// A barrier is where all threads must have finished one piece of code before any starts the next,
// so each piece becomes a function of its own, to be run for all threads in turn:
//
//   A; barrier; B;      =>      for each thread: { A; save }   for each thread: { restore; B }
//
// A region is all that can run from one resume point before the next, so a barrier may be anywhere:
// in a loop, in a branch, or past an early exit. A spin is a resume point too, which gives the
// other threads of the block their turn. The region after a spin holds all the waits up to the next
// barrier, so where there are many, one function with an entry for each serves them all.

#include "codegen/simd/regions/SplitAtBarriers.h"

#include "codegen/simd/analysis/Form.h"
#include "codegen/simd/prepare/NamedBarriers.h"
#include "codegen/simd/regions/Regions.h"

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

SmallVector<CallInst *> resumeCalls(Function &thread) {
  SmallVector<CallInst *> calls;
  for (Instruction &instruction : instructions(thread))
    if (const Primitive kind = primitiveOf(&instruction);
        isBlockBarrier(kind) || isSpin(kind) || kind == Primitive::CatchUp)
      calls.push_back(cast<CallInst>(&instruction));
  return calls;
}

/// Threads add their votes to the first word, which a release moves to the second.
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

class Splitter {
public:
  Splitter(Function &thread, ArrayRef<ResumePoint> points, Control &control, Scheduler &scheduler)
      : thread(thread), points(points), control(control), scheduler(scheduler) {
    for (const auto &[index, point] : enumerate(points))
      regionAfter[point.before] = index + 1;
  }

  SmallVector<Region> extractRegions() {
    for (const auto &[index, point] : enumerate(points)) {
      IRBuilder<> builder(point.before->getTerminator());
      scheduler.suspend(builder, index + 1, point.kind);
      ReplaceInstWithInst(point.before->getTerminator(), ReturnInst::Create(thread.getContext()));
    }
    SmallVector<Region> regions{extract(0, Primitive::None, &thread.getEntryBlock())};
    Function *shared = spinsShouldShare() ? extractSpins() : nullptr;
    for (const auto &[index, point] : enumerate(points))
      regions.push_back(shared && isSpin(point.kind)
                            ? Region{point.kind, shared, {}, true, /*sharesFunction=*/true}
                            : extract(index + 1, point.kind, point.after));
    return regions;
  }

private:
  /// Separate functions make for better code, so they stay unless they would be much larger.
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

  Function *extractSpins() {
    LLVMContext &context = thread.getContext();
    BasicBlock *start = BasicBlock::Create(context, "resume_spin", &thread),
               *dispatch = BasicBlock::Create(context, "takes_part", &thread),
               *skip = BasicBlock::Create(context, "skip", &thread);
    IRBuilder<> builder(start);
    const auto [region, takesPart] = scheduler.sharedRegion(builder);
    builder.CreateCondBr(takesPart, dispatch, skip);
    builder.SetInsertPoint(dispatch);
    SwitchInst *choice = builder.CreateSwitch(region, skip);
    for (const auto &[index, point] : enumerate(points))
      if (isSpin(point.kind))
        choice->addCase(builder.getInt32(index + 1), point.after);
    ReturnInst::Create(context, skip);
    skipped = skip;
    return extract(std::nullopt, Primitive::Spin, start).function;
  }

  Function *createRegionFunction() {
    SmallVector<Type *> types(thread.getFunctionType()->params());
    types.append(2, control.in->getType());
    Function *function = Function::Create(FunctionType::get(thread.getReturnType(), types, false),
                                          thread.getLinkage(), "region", thread.getParent());
    function->setAttributes(thread.getAttributes());
    for (const auto &[structure, role] : zip(drop_begin(function->args(), thread.arg_size()),
                                             std::array{kControlIn, kControlOut})) {
      structure.addAttr(Attribute::NoAlias);
      structure.addAttr(Attribute::get(thread.getContext(), role));
    }
    rankOf(*function)->setName("rank");
    return function;
  }

  static void simplify(Function &function) {
    for (bool changed = true; changed;) {
      changed = false;
      for (BasicBlock &block : function)
        for (PHINode &phi : make_early_inc_range(block.phis()))
          if (Value *value = phi.hasConstantValue(); value && !isa<UndefValue>(value)) {
            phi.replaceAllUsesWith(value);
            phi.eraseFromParent();
            changed = true;
          }
    }
    dropUnchangedSaves(function);
    for (BasicBlock *block : post_order(&function))
      for (Instruction &instruction : make_early_inc_range(reverse(*block)))
        if (isInstructionTriviallyDead(&instruction))
          instruction.eraseFromParent();
  }

  /// Whether running `function` once does all that running it for every thread would.
  static bool isSameForAllThreads(Function &function) {
    return rankOf(function)->use_empty() && none_of(instructions(function), [](Instruction &each) {
             const auto *call = dyn_cast<CallInst>(&each);
             return each.isAtomic() || each.isVolatile() || (call && call->mayHaveSideEffects());
           });
  }

  void skipOtherThreads(Function &function, unsigned index, Primitive kind) {
    BasicBlock *start = &function.getEntryBlock();
    IRBuilder<> builder(&start->front());
    Value *takesPart = scheduler.takesPart(builder, index, kind);
    if (!takesPart)
      return;
    BasicBlock *body = start->splitBasicBlock(builder.GetInsertPoint(), "takes_part");
    BasicBlock *skip = BasicBlock::Create(thread.getContext(), "skip", &function);
    ReturnInst::Create(thread.getContext(), skip);
    start->getTerminator()->eraseFromParent();
    builder.SetInsertPoint(start);
    builder.CreateCondBr(takesPart, body, skip,
                         MDBuilder(thread.getContext()).createLikelyBranchWeights());
  }

  /// Without an `index`, `start` itself skips the threads that take no part.
  Region extract(std::optional<unsigned> index, Primitive kind, BasicBlock *start) {
    Region region{kind, createRegionFunction(), {}};
    Function &function = *region.function;
    ValueToValueMapTy copies;
    for (const auto &[parameter, copy] : zip(thread.args(), function.args()))
      copies[&parameter] = &copy;
    SmallVector<BasicBlock *> blocks, exits;
    for (BasicBlock *block : depth_first(start)) {
      copies[block] = blocks.emplace_back(CloneBasicBlock(block, copies, "", &function));
      if (const unsigned next = regionAfter.lookup(block))
        region.successors.push_back(next);
      else if (isa<ReturnInst>(block->getTerminator()) && block != skipped)
        exits.push_back(blocks.back());
    }
    for (BasicBlock *block : blocks)
      for (PHINode &phi : block->phis())
        phi.removeIncomingValueIf(
            [&](unsigned i) { return !copies.count(phi.getIncomingBlock(i)); });
    remapInstructionsInBlocks(blocks, copies);
    region.mayExit = !exits.empty();
    simplify(function);

    if (scheduler.keepsThreadsTogether() && isSameForAllThreads(function)) {
      function.addFnAttr(kRanksAttribute, "1");
    } else {
      for (BasicBlock *exit : exits) {
        IRBuilder<> builder(exit->getTerminator());
        scheduler.exit(builder, region);
      }
      if (index)
        skipOtherThreads(function, *index, kind);
    }
    for (BasicBlock &block : make_early_inc_range(function))
      MergeBlockIntoPredecessor(&block);
    for (const auto &[offset, structure] : enumerate(std::array{control.in, control.out}))
      structure->replaceUsesWithIf(function.getArg(thread.arg_size() + offset), [&](Use &use) {
        return cast<Instruction>(use.getUser())->getFunction() == &function;
      });
    return region;
  }

  Function &thread;
  ArrayRef<ResumePoint> points;
  Control &control;
  Scheduler &scheduler;
  DenseMap<BasicBlock *, unsigned> regionAfter;
  BasicBlock *skipped = nullptr; ///< Returns, but is no exit.
};

/// Turns `thread` into the function that runs one block.
void drive(Function &thread, ArrayRef<Region> regions, Control &control, Scheduler &scheduler,
           GlobalVariable *votes) {
  thread.dropAllReferences();
  thread.setName("block");
  thread.removeFnAttr(kRanksAttribute);
  IRBuilder<> builder(BasicBlock::Create(thread.getContext(), "start", &thread));
  for (Value **structure : {&control.in, &control.out}) {
    cast<GlobalVariable>(*structure)->eraseFromParent();
    AllocaInst *memory = builder.CreateAlloca(ArrayType::get(builder.getInt8Ty(), control.bytes()));
    memory->setAlignment(Align(8));
    *structure = memory;
  }
  SmallVector<Value *> arguments(make_pointer_range(thread.args()));
  arguments.front() = builder.getInt32(0);
  arguments.append({control.in, control.out});
  auto countVotes = [&] {
    if (!votes)
      return;
    Type *word = builder.getInt32Ty();
    builder.CreateStore(builder.CreateLoad(word, votes),
                        builder.CreateConstGEP1_32(word, votes, 1));
    builder.CreateStore(builder.getInt32(0), votes);
  };
  countVotes();
  scheduler.drive(
      builder, regions,
      [&](const Region &region) { builder.CreateCall(region.function, arguments); }, countVotes);
  builder.CreateRetVoid();
}

void split(Function &thread) {
  const SmallVector<CallInst *> calls = resumeCalls(thread);
  if (calls.empty())
    return;
  GlobalVariable *votes = lowerVotes(*thread.getParent());
  const SmallVector<ResumePoint> points = map_to_vector(calls, isolate);
  const Flow flow(thread);
  const Divergence divergence(flow, Divergence::kWholeBlock);
  const Barriers barriers(divergence);
  const bool waitsOnMemory = any_of(calls, [](CallInst *call) {
    return isSpin(primitiveOf(call)) && !call->hasFnAttr(kAtBarrierAttribute);
  });
  for (CallInst *call : calls)
    call->eraseFromParent();

  Control control(*thread.getParent());
  const bool spins = any_of(points, [](const auto &point) { return !isBlockBarrier(point.kind); });
  const std::unique_ptr<Scheduler> scheduler =
      barriers.areConvergent() && !spins
          ? scheduleTogether(thread, control, barriers.someExitEarly())
          : scheduleApart(thread, control, points.size() + 1);
  saveLiveValues(points, divergence, barriers.areConvergent(), control);
  const SmallVector<Region> regions =
      Splitter(thread, points, control, *scheduler).extractRegions();
  drive(thread, regions, control, *scheduler, votes);
  if (spins)
    guardStalls(*thread.getParent(), waitsOnMemory);
}

} // namespace

void splitAtBarriers(Module &module) {
  for (Function *thread : threadFunctions(module))
    split(*thread);
}

} // namespace cucc::codegen

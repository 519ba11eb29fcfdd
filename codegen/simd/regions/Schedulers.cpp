// After splitting, scalar code around the regions decides which region runs next, and for which
// threads.
//
// Usually all threads stop at the same barrier. The order of regions is then a state machine for
// the whole block, which mirrors the kernel's own control flow. The class Together emits this form.
// If threads may spin, or wait at different barriers, each thread has its own status and the block
// works in rounds. The class Apart emits that form.

#include "codegen/simd/regions/Schedulers.h"

#include "codegen/simd/kernel/Scratch.h"

using namespace llvm;

namespace cucc::codegen {
namespace {

constexpr uint32_t kExited = ~0U;

/// The helpers that both schedulers use to emit code.
class SchedulerBase : public Scheduler {
protected:
  SchedulerBase(IRBuilder<> &builder, const Region &thread, BlockState &state)
      : builder(builder), thread(thread), state(state) {}

  BasicBlock *newBlock(const Twine &name) {
    return BasicBlock::Create(builder.getContext(), name, builder.GetInsertBlock()->getParent());
  }

  void emitIf(Value *condition, function_ref<void()> body) {
    BasicBlock *then = newBlock("then"), *next = newBlock("next");
    builder.CreateCondBr(condition, then, next);
    builder.SetInsertPoint(then);
    body();
    builder.CreateBr(next);
    builder.SetInsertPoint(next);
  }

  unsigned addWord() { return state.addField(builder.getInt32Ty()); }
  Value *read(Value *copy, unsigned field) const {
    return builder.CreateLoad(builder.getInt32Ty(), BlockState::address(builder, copy, field));
  }
  void write(unsigned field, Value *value) const {
    builder.CreateStore(value, BlockState::address(builder, state.out, field));
  }
  void set(unsigned field, uint32_t value) const { write(field, builder.getInt32(value)); }
  /// Lets the next region read what the last one wrote.
  void publish() const {
    builder.CreateMemCpy(state.in, BlockState::kAlignment, state.out, BlockState::kAlignment,
                         state.bytes());
  }
  void createStatuses() { statuses = createThreadArray(thread, builder.getInt32Ty(), "state"); }
  void setStatus(Value *status) const {
    builder.CreateStore(status, threadElement(builder, thread, statuses));
  }
  Value *hasStatus(Value *status) const {
    return builder.CreateICmpEQ(
        builder.CreateLoad(builder.getInt32Ty(), threadElement(builder, thread, statuses)), status);
  }

  IRBuilder<> &builder;
  const Region &thread;
  BlockState &state;
  GlobalVariable *statuses = nullptr;
};

/// The scheduler for convergent barriers. Every thread that does not exit writes the same next
/// continuation to the block's state. Threads have a status only if some may exit early, and a
/// thread's status is 0 until it exits.
class Together final : public SchedulerBase {
public:
  Together(IRBuilder<> &builder, const Region &thread, BlockState &state, bool someExitEarly)
      : SchedulerBase(builder, thread, state), next(addWord()), someExited(addWord()) {
    if (someExitEarly)
      createStatuses();
  }

  void suspend(unsigned index, Primitive) override { set(next, index); }
  void exit(const Continuation &from) override {
    if (!statuses || from.successors.empty())
      return;
    setStatus(builder.getInt32(kExited));
    set(someExited, 1);
  }
  Value *takesPart(unsigned index, Primitive) override {
    if (!statuses || index == 0)
      return nullptr;
    // With this hint, version-whole-blocks makes a variant for blocks with no exited thread.
    Value *none = builder.getInt32(0);
    Value *exited = builder.CreateIntrinsic(Intrinsic::expect, none->getType(),
                                            {read(state.in, someExited), none});
    Value *allThere = builder.CreateIsNull(exited);
    return builder.CreateOr(allThere, hasStatus(none));
  }
  std::pair<Value *, Value *> current() override {
    reportFatalInternalError("only continuations that resume from spins share a region");
  }

  void drive(ArrayRef<Continuation> continuations, function_ref<void(const Continuation &)> run,
             function_ref<void()> countVotes) override {
    if (statuses) {
      set(someExited, 0);
      builder.CreateMemSet(statuses, builder.getInt8(0),
                           statuses->getDataLayout().getTypeAllocSize(statuses->getValueType()),
                           statuses->getAlign());
    }
    const auto blocks =
        map_to_vector(continuations, [&](const Continuation &) { return newBlock("region"); });
    BasicBlock *done = newBlock("done");
    builder.CreateBr(blocks.front());
    for (const auto &[continuation, block] : zip(continuations, blocks)) {
      builder.SetInsertPoint(block);
      if (continuation.after == Primitive::SyncGrid)
        callPrimitive(builder, Primitive::SyncGrid);
      if (continuation.after == Primitive::SyncBlockCount)
        countVotes();
      publish();
      set(next, kExited);
      run(continuation);
      ArrayRef<unsigned> successors = continuation.successors;
      BasicBlock *otherwise =
          continuation.mayExit || successors.empty() ? done : blocks[successors.consume_back()];
      SwitchInst *choice = builder.CreateSwitch(read(state.out, next), otherwise);
      for (const unsigned successor : successors)
        choice->addCase(builder.getInt32(successor), blocks[successor]);
    }
    builder.SetInsertPoint(done);
  }

private:
  // Fields of the block's state.
  unsigned next, someExited;
};

/// The general scheduler. It reruns spinning threads until none spins, and then releases the
/// threads that wait at barriers. A thread's status is twice the index of its continuation. At a
/// barrier, the low bit holds the parity of the number of releases so far, so that a thread that
/// has just arrived does not resume with the threads being released.
class Apart final : public SchedulerBase {
public:
  Apart(IRBuilder<> &builder, const Region &thread, BlockState &state, unsigned continuations)
      : SchedulerBase(builder, thread, state), parity(addWord()), running(addWord()) {
    createStatuses();
    for (unsigned index = 0; index < continuations; ++index)
      pending.push_back(addWord());
  }

  void suspend(unsigned index, Primitive kind) override {
    setStatus(statusAt(index, kind, 0));
    set(pending[index], 1);
  }
  void exit(const Continuation &) override { setStatus(builder.getInt32(kExited)); }
  Value *takesPart(unsigned index, Primitive kind) override {
    return index == 0 ? nullptr : hasStatus(statusAt(index, kind, 1));
  }
  std::pair<Value *, Value *> current() override {
    Value *number = read(state.in, running);
    return {number, hasStatus(builder.CreateShl(number, 1))};
  }

  void drive(ArrayRef<Continuation> continuations, function_ref<void(const Continuation &)> run,
             function_ref<void()> countVotes) override {
    auto isPending = [&](function_ref<bool(Primitive)> ofKind) {
      Value *any = builder.getInt32(0);
      for (const auto &[continuation, field] : zip(continuations, pending))
        if (ofKind(continuation.after))
          any = builder.CreateOr(any, read(state.out, field));
      return builder.CreateIsNotNull(any);
    };
    auto runPending = [&](function_ref<bool(Primitive)> ofKind) {
      publish();
      auto ofThatKind = make_filter_range(seq(continuations.size()), [&](size_t index) {
        return ofKind(continuations[index].after);
      });
      for (const size_t index : ofThatKind)
        set(pending[index], 0);
      SmallVector<size_t> sharing;
      for (const size_t index : ofThatKind)
        if (continuations[index].sharesRegion)
          sharing.push_back(index);
        else
          emitIf(builder.CreateIsNotNull(read(state.in, pending[index])),
                 [&] { run(continuations[index]); });
      if (!sharing.empty())
        forEachPending(sharing, [&] { run(continuations[sharing.front()]); });
    };
    auto is = [](Primitive wanted) { return [=](Primitive kind) { return kind == wanted; }; };
    auto canGoOn = [](Primitive kind) {
      return hasProperty(kind, Property::Spins | Property::Yields);
    };

    // run the start; then repeat:
    //   if some thread spins:              yield to other blocks, and run the threads that spin
    //   else if some are at a barrier:     release them
    //   else:                              the block is done
    builder.CreateMemSet(state.out, builder.getInt8(0), state.bytes(), BlockState::kAlignment);
    publish();
    run(continuations.front());
    BasicBlock *round = newBlock("round"), *spinning = newBlock("spinning"),
               *stopped = newBlock("stopped"), *waiting = newBlock("waiting"),
               *done = newBlock("done");
    builder.CreateBr(round);
    builder.SetInsertPoint(round);
    builder.CreateCondBr(isPending(canGoOn), spinning, stopped);

    builder.SetInsertPoint(spinning);
    // The block tells the runtime that it is idle only if all its spinning threads are idle.
    Value *spins = isPending(is(Primitive::Spin));
    Value *waits = isPending(is(Primitive::Wait));
    emitIf(spins, [&] { callPrimitive(builder, Primitive::Spin); });
    emitIf(builder.CreateAnd(waits, builder.CreateNot(spins)),
           [&] { callPrimitive(builder, Primitive::Wait); });
    runPending(canGoOn);
    builder.CreateBr(round);

    builder.SetInsertPoint(stopped);
    builder.CreateCondBr(isPending(isBlockBarrier), waiting, done);
    builder.SetInsertPoint(waiting);
    emitIf(isPending(is(Primitive::SyncGrid)),
           [&] { callPrimitive(builder, Primitive::SyncGrid); });
    countVotes();
    write(parity, builder.CreateXor(read(state.out, parity), 1));
    runPending(isBlockBarrier);
    builder.CreateBr(round);
    builder.SetInsertPoint(done);
  }

private:
  /// Emits `body` once, in a loop that makes each pending continuation of `indices` the current
  /// continuation in turn.
  void forEachPending(ArrayRef<size_t> indices, function_ref<void()> body) {
    Value *none = builder.getInt32(0),
          *currentField = BlockState::address(builder, state.in, running);
    builder.CreateStore(none, currentField);
    BasicBlock *choose = newBlock("choose"), *found = newBlock("found"),
               *done = newBlock("none_pending");
    builder.CreateBr(choose);
    builder.SetInsertPoint(choose);
    Value *last = read(state.in, running), *next = none;
    for (const size_t index : reverse(indices)) {
      Value *number = builder.getInt32(index);
      Value *isPending = builder.CreateIsNotNull(read(state.in, pending[index]));
      next = builder.CreateSelect(builder.CreateAnd(isPending, builder.CreateICmpUGT(number, last)),
                                  number, next);
    }
    builder.CreateCondBr(builder.CreateIsNull(next), done, found);
    builder.SetInsertPoint(found);
    builder.CreateStore(next, currentField);
    body();
    builder.CreateBr(choose);
    builder.SetInsertPoint(done);
  }

  Value *statusAt(unsigned index, Primitive kind, unsigned releasesAgo) const {
    if (!isBlockBarrier(kind))
      return builder.getInt32(2 * index);
    return builder.CreateXor(read(state.in, parity), 2 * index + releasesAgo);
  }

  // Fields of the block's state.
  unsigned parity, running;
  SmallVector<unsigned> pending; ///< For each continuation, whether some thread waits to run it.
};

} // namespace

std::unique_ptr<Scheduler> scheduleTogether(IRBuilder<> &builder, const Region &thread,
                                            BlockState &state, bool someExitEarly) {
  return std::make_unique<Together>(builder, thread, state, someExitEarly);
}

std::unique_ptr<Scheduler> scheduleApart(IRBuilder<> &builder, const Region &thread,
                                         BlockState &state, unsigned continuations) {
  return std::make_unique<Apart>(builder, thread, state, continuations);
}

} // namespace cucc::codegen

// After splitting, scalar code around the regions decides which runs next, and for which threads.
//
// Usually all threads stop at the same barrier. Then the order of regions is a state machine for
// the whole block, and mirrors the kernel's own control flow: that is Together. If threads may
// spin, or wait at different barriers, each has its own status, and the block goes round in rounds:
// that is Apart.

#include "codegen/simd/regions/Schedulers.h"
#include "codegen/simd/kernel/Scratch.h"

using namespace llvm;

namespace cucc::codegen {
namespace {

constexpr uint32_t kExited = ~0U;

BasicBlock *newBlock(IRBuilder<> &builder, const Twine &name) {
  return BasicBlock::Create(builder.getContext(), name, builder.GetInsertBlock()->getParent());
}

void emitIf(IRBuilder<> &builder, Value *condition, function_ref<void()> body) {
  BasicBlock *then = newBlock(builder, "then"), *next = newBlock(builder, "next");
  builder.CreateCondBr(condition, then, next);
  builder.SetInsertPoint(then);
  body();
  builder.CreateBr(next);
  builder.SetInsertPoint(next);
}

class SchedulerBase : public Scheduler {
protected:
  explicit SchedulerBase(BlockState &state) : state(state) {}

  unsigned addWord() { return state.addField(Type::getInt32Ty(state.in->getContext())); }
  static Value *read(IRBuilder<> &builder, Value *structure, unsigned field) {
    return builder.CreateLoad(builder.getInt32Ty(), BlockState::address(builder, structure, field));
  }
  void write(IRBuilder<> &builder, unsigned field, Value *value) const {
    builder.CreateStore(value, BlockState::address(builder, state.out, field));
  }
  /// Lets the next region read what the last one wrote.
  void publish(IRBuilder<> &builder) const {
    builder.CreateMemCpy(state.in, BlockState::kAlignment, state.out, BlockState::kAlignment,
                         state.bytes());
  }
  void createStatuses(const Region &thread) {
    statuses = createThreadArray(thread, Type::getInt32Ty(thread.module().getContext()), "state");
  }
  void setStatus(IRBuilder<> &builder, const Region &in, Value *status) const {
    builder.CreateStore(status, threadElement(builder, in, statuses));
  }
  Value *hasStatus(IRBuilder<> &builder, const Region &in, Value *status) const {
    return builder.CreateICmpEQ(
        builder.CreateLoad(builder.getInt32Ty(), threadElement(builder, in, statuses)), status);
  }

  BlockState &state;
  GlobalVariable *statuses = nullptr;
};

/// Every thread that does not exit names the same next continuation, in the block's state. Threads
/// have a status only if some exit early: it is 0 until they do.
class Together final : public SchedulerBase {
public:
  Together(const Region &thread, BlockState &state, bool someExitEarly)
      : SchedulerBase(state), next(addWord()), someExited(addWord()) {
    if (someExitEarly)
      createStatuses(thread);
  }

  void suspend(IRBuilder<> &builder, const Region &, unsigned index, Primitive) override {
    write(builder, next, builder.getInt32(index));
  }
  void exit(IRBuilder<> &builder, const Continuation &from) override {
    if (!statuses || from.successors.empty())
      return;
    setStatus(builder, *from.region, builder.getInt32(kExited));
    write(builder, someExited, builder.getInt32(1));
  }
  Value *takesPart(IRBuilder<> &builder, const Region &in, unsigned index, Primitive) override {
    if (!statuses || index == 0)
      return nullptr;
    // With this hint, version-whole-blocks makes a variant for blocks in which no thread has
    // exited.
    Value *none = builder.getInt32(0);
    Value *exited = builder.CreateIntrinsic(Intrinsic::expect, none->getType(),
                                            {read(builder, state.in, someExited), none});
    Value *allThere = builder.CreateIsNull(exited);
    return builder.CreateOr(allThere, hasStatus(builder, in, none));
  }
  std::pair<Value *, Value *> current(IRBuilder<> &, const Region &) override {
    reportFatalInternalError("only continuations that resume from spins share a region");
  }
  bool keepsThreadsTogether() const override { return true; }

  void drive(IRBuilder<> &builder, ArrayRef<Continuation> continuations,
             function_ref<void(const Continuation &)> run,
             function_ref<void()> countVotes) override {
    if (statuses) {
      write(builder, someExited, builder.getInt32(0));
      builder.CreateMemSet(statuses, builder.getInt8(0),
                           statuses->getDataLayout().getTypeAllocSize(statuses->getValueType()),
                           statuses->getAlign());
    }
    const auto blocks = map_to_vector(
        continuations, [&](const Continuation &) { return newBlock(builder, "region"); });
    BasicBlock *done = newBlock(builder, "done");
    builder.CreateBr(blocks.front());
    for (const auto &[continuation, block] : zip(continuations, blocks)) {
      builder.SetInsertPoint(block);
      if (continuation.after == Primitive::SyncGrid)
        callPrimitive(builder, Primitive::SyncGrid);
      if (continuation.after == Primitive::SyncBlockCount)
        countVotes();
      publish(builder);
      write(builder, next, builder.getInt32(kExited));
      run(continuation);
      ArrayRef<unsigned> successors = continuation.successors;
      BasicBlock *otherwise =
          continuation.mayExit || successors.empty() ? done : blocks[successors.consume_back()];
      SwitchInst *choice = builder.CreateSwitch(read(builder, state.out, next), otherwise);
      for (const unsigned successor : successors)
        choice->addCase(builder.getInt32(successor), blocks[successor]);
    }
    builder.SetInsertPoint(done);
  }

private:
  unsigned next, someExited;
};

/// Threads that spin are run again until none spins, and then those at barriers are released. A
/// thread's status is twice the index of its continuation. At a barrier, the parity of the number
/// of releases is added, so that a thread that has just arrived does not go on with those being
/// released.
class Apart final : public SchedulerBase {
public:
  Apart(const Region &thread, BlockState &state, unsigned continuations)
      : SchedulerBase(state), parity(addWord()), running(addWord()) {
    createStatuses(thread);
    for (unsigned index = 0; index < continuations; ++index)
      pending.push_back(addWord());
  }

  void suspend(IRBuilder<> &builder, const Region &in, unsigned index, Primitive kind) override {
    setStatus(builder, in, statusAt(builder, index, kind, 0));
    write(builder, pending[index], builder.getInt32(1));
  }
  void exit(IRBuilder<> &builder, const Continuation &from) override {
    setStatus(builder, *from.region, builder.getInt32(kExited));
  }
  Value *takesPart(IRBuilder<> &builder, const Region &in, unsigned index,
                   Primitive kind) override {
    return index == 0 ? nullptr : hasStatus(builder, in, statusAt(builder, index, kind, 1));
  }
  std::pair<Value *, Value *> current(IRBuilder<> &builder, const Region &in) override {
    Value *number = read(builder, state.in, running);
    return {number, hasStatus(builder, in, builder.CreateShl(number, 1))};
  }
  bool keepsThreadsTogether() const override { return false; }

  void drive(IRBuilder<> &builder, ArrayRef<Continuation> continuations,
             function_ref<void(const Continuation &)> run,
             function_ref<void()> countVotes) override {
    auto isPending = [&](function_ref<bool(Primitive)> ofKind) {
      Value *any = builder.getInt32(0);
      for (const auto &[continuation, field] : zip(continuations, pending))
        if (ofKind(continuation.after))
          any = builder.CreateOr(any, read(builder, state.out, field));
      return builder.CreateIsNotNull(any);
    };
    auto runPending = [&](function_ref<bool(Primitive)> ofKind) {
      publish(builder);
      auto ofThatKind = make_filter_range(seq(continuations.size()), [&](size_t index) {
        return ofKind(continuations[index].after);
      });
      for (const size_t index : ofThatKind)
        write(builder, pending[index], builder.getInt32(0));
      SmallVector<size_t> sharing;
      for (const size_t index : ofThatKind)
        if (continuations[index].sharesRegion)
          sharing.push_back(index);
        else
          emitIf(builder, builder.CreateIsNotNull(read(builder, state.in, pending[index])),
                 [&] { run(continuations[index]); });
      if (!sharing.empty())
        forEachPending(builder, sharing, [&] { run(continuations[sharing.front()]); });
    };
    auto canGoOn = [](Primitive kind) {
      return hasProperty(kind, Property::Spins | Property::Yields);
    };

    builder.CreateMemSet(state.out, builder.getInt8(0), state.bytes(), BlockState::kAlignment);
    publish(builder);
    run(continuations.front());
    BasicBlock *round = newBlock(builder, "round"), *spinning = newBlock(builder, "spinning"),
               *stopped = newBlock(builder, "stopped"), *waiting = newBlock(builder, "waiting"),
               *done = newBlock(builder, "done");
    builder.CreateBr(round);
    builder.SetInsertPoint(round);
    builder.CreateCondBr(isPending(canGoOn), spinning, stopped);

    builder.SetInsertPoint(spinning);
    // The block tells the runtime that it is idle only if all its spinning threads are.
    Value *spins = isPending([](Primitive kind) { return kind == Primitive::Spin; });
    Value *waits = isPending([](Primitive kind) { return kind == Primitive::Wait; });
    emitIf(builder, spins, [&] { callPrimitive(builder, Primitive::Spin); });
    emitIf(builder, builder.CreateAnd(waits, builder.CreateNot(spins)),
           [&] { callPrimitive(builder, Primitive::Wait); });
    runPending(canGoOn);
    builder.CreateBr(round);

    builder.SetInsertPoint(stopped);
    builder.CreateCondBr(isPending(isBlockBarrier), waiting, done);
    builder.SetInsertPoint(waiting);
    emitIf(builder, isPending([](Primitive kind) { return kind == Primitive::SyncGrid; }),
           [&] { callPrimitive(builder, Primitive::SyncGrid); });
    countVotes();
    write(builder, parity, builder.CreateXor(read(builder, state.out, parity), 1));
    runPending(isBlockBarrier);
    builder.CreateBr(round);
    builder.SetInsertPoint(done);
  }

private:
  /// Emits `body` once, in a loop that makes each pending continuation of `indices` the current
  /// one.
  void forEachPending(IRBuilder<> &builder, ArrayRef<size_t> indices, function_ref<void()> body) {
    Value *none = builder.getInt32(0),
          *currentField = BlockState::address(builder, state.in, running);
    builder.CreateStore(none, currentField);
    BasicBlock *choose = newBlock(builder, "choose"), *found = newBlock(builder, "found"),
               *done = newBlock(builder, "none_pending");
    builder.CreateBr(choose);
    builder.SetInsertPoint(choose);
    Value *last = read(builder, state.in, running), *next = none;
    for (const size_t index : reverse(indices)) {
      Value *number = builder.getInt32(index);
      Value *isPending = builder.CreateIsNotNull(read(builder, state.in, pending[index]));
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

  Value *statusAt(IRBuilder<> &builder, unsigned index, Primitive kind,
                  unsigned releasesAgo) const {
    if (!isBlockBarrier(kind))
      return builder.getInt32(2 * index);
    return builder.CreateXor(read(builder, state.in, parity), 2 * index + releasesAgo);
  }

  unsigned parity, running;
  SmallVector<unsigned> pending; ///< For each continuation, whether some thread waits to run it.
};

} // namespace

std::unique_ptr<Scheduler> scheduleTogether(const Region &thread, BlockState &state,
                                            bool someExitEarly) {
  return std::make_unique<Together>(thread, state, someExitEarly);
}

std::unique_ptr<Scheduler> scheduleApart(const Region &thread, BlockState &state,
                                         unsigned continuations) {
  return std::make_unique<Apart>(thread, state, continuations);
}

} // namespace cucc::codegen

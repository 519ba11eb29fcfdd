// The code that runs a block's regions in turn. It is ordinary scalar code around the gang loops.

#include "codegen/simd/analysis/Form.h"
#include "codegen/simd/regions/Regions.h"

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
  explicit SchedulerBase(Control &control) : control(control) {}

  unsigned addWord() { return control.addField(Type::getInt32Ty(control.in->getContext())); }
  static Value *read(IRBuilder<> &builder, Value *structure, unsigned field) {
    return builder.CreateLoad(builder.getInt32Ty(), Control::address(builder, structure, field));
  }
  void write(IRBuilder<> &builder, unsigned field, Value *value) const {
    builder.CreateStore(value, Control::address(builder, control.out, field));
  }
  void publish(IRBuilder<> &builder) const {
    builder.CreateMemCpy(control.in, Align(8), control.out, Align(8), control.bytes());
  }
  void createStates(Function &thread) {
    states = createThreadArray(thread, Type::getInt32Ty(thread.getContext()), "state");
  }
  void setState(IRBuilder<> &builder, Value *state) const {
    builder.CreateStore(state, threadElement(builder, states));
  }
  Value *hasState(IRBuilder<> &builder, Value *state) const {
    return builder.CreateICmpEQ(
        builder.CreateLoad(builder.getInt32Ty(), threadElement(builder, states)), state);
  }

  Control &control;
  GlobalVariable *states = nullptr;
};

/// Every thread that goes on names the same next region. A thread's state is 0 until it exits.
class Together final : public SchedulerBase {
public:
  Together(Function &thread, Control &control, bool someExitEarly)
      : SchedulerBase(control), next(addWord()), someExited(addWord()) {
    if (someExitEarly)
      createStates(thread);
  }

  void suspend(IRBuilder<> &builder, unsigned region, Primitive) override {
    write(builder, next, builder.getInt32(region));
  }
  void exit(IRBuilder<> &builder, const Region &from) override {
    if (!states || from.successors.empty())
      return;
    setState(builder, builder.getInt32(kExited));
    write(builder, someExited, builder.getInt32(1));
  }
  Value *takesPart(IRBuilder<> &builder, unsigned region, Primitive) override {
    if (!states || region == 0)
      return nullptr;
    // The hint gives the region a form for blocks in which all threads are still there.
    Value *none = builder.getInt32(0);
    Value *exited = builder.CreateIntrinsic(Intrinsic::expect, none->getType(),
                                            {read(builder, control.in, someExited), none});
    Value *allThere = builder.CreateIsNull(exited);
    return builder.CreateOr(allThere, hasState(builder, none));
  }
  std::pair<Value *, Value *> sharedRegion(IRBuilder<> &) override {
    reportFatalInternalError("only regions that resume from spins share a function");
  }
  bool keepsThreadsTogether() const override { return true; }

  void drive(IRBuilder<> &builder, ArrayRef<Region> regions, function_ref<void(const Region &)> run,
             function_ref<void()> release) override {
    if (states) {
      write(builder, someExited, builder.getInt32(0));
      builder.CreateMemSet(states, builder.getInt8(0),
                           states->getDataLayout().getTypeAllocSize(states->getValueType()),
                           states->getAlign());
    }
    const auto blocks =
        map_to_vector(regions, [&](const Region &) { return newBlock(builder, "region"); });
    BasicBlock *done = newBlock(builder, "done");
    builder.CreateBr(blocks.front());
    for (const auto &[region, block] : zip(regions, blocks)) {
      builder.SetInsertPoint(block);
      if (region.after == Primitive::SyncGrid)
        callPrimitive(builder, Primitive::SyncGrid);
      if (region.after == Primitive::SyncBlockCount)
        release();
      publish(builder);
      write(builder, next, builder.getInt32(kExited));
      run(region);
      ArrayRef<unsigned> successors = region.successors;
      BasicBlock *otherwise =
          region.mayExit || successors.empty() ? done : blocks[successors.consume_back()];
      SwitchInst *choice = builder.CreateSwitch(read(builder, control.out, next), otherwise);
      for (const unsigned successor : successors)
        choice->addCase(builder.getInt32(successor), blocks[successor]);
    }
    builder.SetInsertPoint(done);
  }

private:
  unsigned next, someExited;
};

/// Threads that spin are run again until none does, and then those at barriers are released. A
/// thread's state is twice its next region, plus, at a barrier, the parity of the releases so far:
/// one that has just arrived must not go on with those that are being released.
class Apart final : public SchedulerBase {
public:
  Apart(Function &thread, Control &control, unsigned regions)
      : SchedulerBase(control), parity(addWord()), current(addWord()) {
    createStates(thread);
    for (unsigned region = 0; region < regions; ++region)
      pending.push_back(addWord());
  }

  void suspend(IRBuilder<> &builder, unsigned region, Primitive kind) override {
    setState(builder, stateAt(builder, region, kind, 0));
    write(builder, pending[region], builder.getInt32(1));
  }
  void exit(IRBuilder<> &builder, const Region &) override {
    setState(builder, builder.getInt32(kExited));
  }
  Value *takesPart(IRBuilder<> &builder, unsigned region, Primitive kind) override {
    return region == 0 ? nullptr : hasState(builder, stateAt(builder, region, kind, 1));
  }
  std::pair<Value *, Value *> sharedRegion(IRBuilder<> &builder) override {
    Value *region = read(builder, control.in, current);
    return {region, hasState(builder, builder.CreateShl(region, 1))};
  }
  bool keepsThreadsTogether() const override { return false; }

  void drive(IRBuilder<> &builder, ArrayRef<Region> regions, function_ref<void(const Region &)> run,
             function_ref<void()> release) override {
    auto isPending = [&](function_ref<bool(Primitive)> ofKind) {
      Value *any = builder.getInt32(0);
      for (const auto &[region, field] : zip(regions, pending))
        if (ofKind(region.after))
          any = builder.CreateOr(any, read(builder, control.out, field));
      return builder.CreateIsNotNull(any);
    };
    auto runPending = [&](function_ref<bool(Primitive)> ofKind) {
      publish(builder);
      auto ofThatKind = make_filter_range(
          seq(regions.size()), [&](size_t index) { return ofKind(regions[index].after); });
      for (const size_t index : ofThatKind)
        write(builder, pending[index], builder.getInt32(0));
      SmallVector<size_t> sharing;
      for (const size_t index : ofThatKind)
        if (regions[index].sharesFunction)
          sharing.push_back(index);
        else
          emitIf(builder, builder.CreateIsNotNull(read(builder, control.in, pending[index])),
                 [&] { run(regions[index]); });
      if (!sharing.empty())
        forEachPending(builder, sharing, [&] { run(regions[sharing.front()]); });
    };
    auto canGoOn = [](Primitive kind) { return isSpin(kind) || kind == Primitive::CatchUp; };

    builder.CreateMemSet(control.out, builder.getInt8(0), control.bytes(), Align(8));
    publish(builder);
    run(regions.front());
    BasicBlock *round = newBlock(builder, "round"), *spinning = newBlock(builder, "spinning"),
               *stopped = newBlock(builder, "stopped"), *waiting = newBlock(builder, "waiting"),
               *done = newBlock(builder, "done");
    builder.CreateBr(round);
    builder.SetInsertPoint(round);
    builder.CreateCondBr(isPending(canGoOn), spinning, stopped);

    builder.SetInsertPoint(spinning);
    // The block waits idly only if all its threads do.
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
    release();
    write(builder, parity, builder.CreateXor(read(builder, control.out, parity), 1));
    runPending(isBlockBarrier);
    builder.CreateBr(round);
    builder.SetInsertPoint(done);
  }

private:
  /// Emits `body` once, in a loop that makes each pending region of `indices` the current one.
  void forEachPending(IRBuilder<> &builder, ArrayRef<size_t> indices, function_ref<void()> body) {
    Value *none = builder.getInt32(0),
          *currentField = Control::address(builder, control.in, current);
    builder.CreateStore(none, currentField);
    BasicBlock *choose = newBlock(builder, "choose"), *found = newBlock(builder, "found"),
               *done = newBlock(builder, "none_pending");
    builder.CreateBr(choose);
    builder.SetInsertPoint(choose);
    Value *last = read(builder, control.in, current), *next = none;
    for (const size_t index : reverse(indices)) {
      Value *region = builder.getInt32(index);
      Value *isPending = builder.CreateIsNotNull(read(builder, control.in, pending[index]));
      next = builder.CreateSelect(builder.CreateAnd(isPending, builder.CreateICmpUGT(region, last)),
                                  region, next);
    }
    builder.CreateCondBr(builder.CreateIsNull(next), done, found);
    builder.SetInsertPoint(found);
    builder.CreateStore(next, currentField);
    body();
    builder.CreateBr(choose);
    builder.SetInsertPoint(done);
  }

  Value *stateAt(IRBuilder<> &builder, unsigned region, Primitive kind,
                 unsigned releasesAgo) const {
    if (!isBlockBarrier(kind))
      return builder.getInt32(2 * region);
    return builder.CreateXor(read(builder, control.in, parity), 2 * region + releasesAgo);
  }

  unsigned parity, current;
  SmallVector<unsigned> pending; ///< For each region, whether some thread waits to run it.
};

} // namespace

std::unique_ptr<Scheduler> scheduleTogether(Function &thread, Control &control,
                                            bool someExitEarly) {
  return std::make_unique<Together>(thread, control, someExitEarly);
}

std::unique_ptr<Scheduler> scheduleApart(Function &thread, Control &control, unsigned regions) {
  return std::make_unique<Apart>(thread, control, regions);
}

} // namespace cucc::codegen

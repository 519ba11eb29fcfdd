// Correct kernels read memory that nobody wrote: the rest of a partial tile, an unused field,
// padding. They also shuffle from lanes that are absent. They are correct because they discard
// these values. So each value that may be undefined gets a shadow, its origin, and the read is
// reported only when an undefined value decides a branch or an address, or leaves the thread for
// global memory or a call. Shared memory and shuffles carry origins along. An origin identifies the
// read that gave the value, and is 0 if the value is defined.
//
// A word may also be written only in part. So between a load and the masks and shifts that take it
// apart, an integer has a second shadow: which of its bits are undefined.

#include "codegen/sanitizer/TrackUndefined.h"

#include "codegen/ir/Editing.h"
#include "codegen/ir/Primitives.h"
#include "codegen/sanitizer/Tables.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

using checks::kParts;

class Tracker {
public:
  Tracker(Function &function, const Permits &permits)
      : function(function), permits(permits), builder(function.getContext()),
        defined(builder.getInt32(0)) {}

  void run() {
    for (Instruction *instruction : reachableInstructions(function)) {
      builder.SetInsertPoint(instruction);
      if (Value *origin = track(*instruction); origin != defined)
        origins[instruction] = origin;
    }
    for (const auto &[choice, origin] : phis)
      for (const auto &[value, block] : zip(choice->incoming_values(), choice->blocks()))
        origin->addIncoming(originOf(value), block);
    for (CallInst *shuffle : shuffles)
      shuffle->eraseFromParent();
    // Each report is made only for an undefined value. This comes last, because it splits blocks.
    for (CallInst *report : reports) {
      builder.SetInsertPoint(report);
      enterIfUnlikely(builder, builder.CreateIsNotNull(report->getArgOperand(0)));
      report->moveBefore(builder.GetInsertPoint());
    }
  }

private:
  Value *originOf(Value *value) const { return origins.lookup_or(value, defined); }

  Value *either(Value *a, Value *b) {
    if (a == defined || a == b)
      return b;
    return b == defined ? a : builder.CreateBinaryIntrinsic(Intrinsic::umax, a, b);
  }

  Value *ofOperands(Instruction &instruction) {
    Value *origin = defined;
    for (Value *operand : instruction.operands())
      origin = either(origin, originOf(operand));
    return origin;
  }

  void report(StringRef name, ArrayRef<Value *> arguments) {
    if (arguments.front() != defined)
      reports.push_back(callCheck(builder, name, builder.getVoidTy(), arguments));
  }

  /// Emits the code that computes the origin of `instruction`'s result, and returns the origin.
  Value *track(Instruction &instruction) {
    if (auto *choice = dyn_cast<PHINode>(&instruction))
      return phis.emplace_back(choice, builder.CreatePHI(defined->getType(), 2)).second;
    if (auto *choice = dyn_cast<SelectInst>(&instruction);
        choice && !choice->getCondition()->getType()->isVectorTy())
      return trackSelect(*choice);
    if (auto *load = dyn_cast<LoadInst>(&instruction))
      return either(originOf(load->getPointerOperand()),
                    ofMemory(load->getPointerOperand(), sizeOf(load)));
    if (auto *store = dyn_cast<StoreInst>(&instruction)) {
      Value *value = store->getValueOperand(), *to = store->getPointerOperand();
      Value *bytes = builder.getInt64(sizeOf(value));
      if (!isa<LoadInst>(value) || !trackWholeCopy(to, getLoadStorePointerOperand(value), bytes))
        trackStore(originOf(value), to, bytes);
      return defined;
    }
    if (auto *call = dyn_cast<CallInst>(&instruction))
      return trackCall(*call);
    if (auto *update = dyn_cast<AtomicRMWInst>(&instruction);
        update && permits.lookup(update->getPointerOperand()).flags & checks::kSetsBits)
      return trackSetBits(*update);
    if (Value *bits = trackBits(instruction)) {
      undefinedBits[&instruction] = bits;
      return builder.CreateSelect(builder.CreateIsNull(bits), defined, ofOperands(instruction));
    }
    if (instruction.getOpcode() == Instruction::And || instruction.getOpcode() == Instruction::Or)
      return trackLogic(instruction);
    Value *origin = ofOperands(instruction);
    if (!instruction.isTerminator() && !instruction.isAtomic())
      return origin;
    report("use", origin);
    return defined;
  }

  /// The call that says which bytes of `value` are undefined, if it is an integer that was loaded.
  CallInst *permitOfLoaded(Value *value) const {
    auto *load = dyn_cast<LoadInst>(value);
    if (!load || !load->getType()->isIntegerTy(8 * sizeOf(load)) || sizeOf(load) > 8)
      return nullptr;
    const auto [call, bytes, flags] = permits.lookup(load->getPointerOperand());
    const auto *size = dyn_cast_if_present<ConstantInt>(bytes);
    return size && size->equalsInt(sizeOf(load)) ? call : nullptr;
  }

  bool knowsBitsOf(Value *value) const {
    return undefinedBits.contains(value) || permitOfLoaded(value);
  }

  Value *undefinedBitsOf(Value *value) {
    if (Value *known = undefinedBits.lookup(value))
      return known;
    Type *type = value->getType();
    CallInst *permit = permitOfLoaded(value);
    if (!permit)
      return builder.CreateSExt(builder.CreateIsNotNull(originOf(value)), type);
    // The permit has a bit for each byte, which is spread over that byte's 8 bits.
    Value *parts = builder.CreateLShr(builder.CreateExtractValue(permit, 1), kParts);
    Value *bits = builder.getInt64(0);
    for (uint64_t byte = 0; byte < sizeOf(value); ++byte)
      bits =
          builder.CreateOr(builder.CreateShl(builder.CreateAnd(parts, 1 << byte), 7 * byte), bits);
    return builder.CreateTrunc(builder.CreateMul(bits, builder.getInt64(0xff)), type);
  }

  /// Returns the undefined bits of the result if `instruction` only moves or masks the bits of a
  /// loaded value, and otherwise null.
  Value *trackBits(Instruction &instruction) {
    if (!instruction.getType()->isIntegerTy() ||
        none_of(instruction.operand_values(), [&](Value *value) { return knowsBitsOf(value); }))
      return nullptr;
    Value *left = instruction.getOperand(0);
    if (isa<TruncInst, ZExtInst, SExtInst>(instruction))
      return builder.CreateCast(cast<CastInst>(instruction).getOpcode(), undefinedBitsOf(left),
                                instruction.getType());
    if (!instruction.isShift() && !instruction.isBitwiseLogicOp())
      return nullptr;
    Value *right = instruction.getOperand(1);
    Value *ofLeft = undefinedBitsOf(left), *ofRight = undefinedBitsOf(right);
    if (instruction.isShift())
      return builder.CreateOr(
          builder.CreateFreeze(
              builder.CreateBinOp(cast<BinaryOperator>(instruction).getOpcode(), ofLeft, right)),
          builder.CreateSExt(builder.CreateIsNotNull(ofRight), instruction.getType()));
    Value *bits = builder.CreateOr(ofLeft, ofRight);
    if (instruction.getOpcode() == Instruction::Xor)
      return bits;
    // A bit that is defined decides an `and` if it is 0, and an `or` if it is 1.
    for (auto [operand, undefined] : {std::pair(left, ofLeft), std::pair(right, ofRight)}) {
      Value *undecided = builder.CreateFreeze(operand);
      if (instruction.getOpcode() == Instruction::Or)
        undecided = builder.CreateNot(undecided);
      bits = builder.CreateAnd(bits, builder.CreateOr(undecided, undefined));
    }
    return bits;
  }

  Value *trackSetBits(AtomicRMWInst &update) {
    report("use", ofOperands(update));
    Value *pointer = update.getPointerOperand(), *origin = ofMemory(pointer, sizeOf(&update));
    Value *bits = update.getValOperand();
    if (update.getOperation() == AtomicRMWInst::And)
      bits = builder.CreateNot(bits);
    report("set_bits", {origin, pointer, builder.getInt64(sizeOf(&update)),
                        builder.CreateZExtOrTrunc(bits, builder.getInt64Ty())});
    return origin;
  }

  Value *trackSelect(SelectInst &choice) {
    Value *ifTrue = originOf(choice.getTrueValue()), *ifFalse = originOf(choice.getFalseValue());
    // These are `a && b` and `a || b`, whose operands the optimiser may have exchanged.
    if (choice.getFalseValue() == builder.getFalse())
      return unlessDecided(choice.getCondition(), choice.getTrueValue(), builder.getFalse());
    if (choice.getTrueValue() == builder.getTrue())
      return unlessDecided(choice.getCondition(), choice.getFalseValue(), builder.getTrue());
    return either(originOf(choice.getCondition()),
                  ifTrue == ifFalse ? ifTrue
                                    : builder.CreateSelect(choice.getCondition(), ifTrue, ifFalse));
  }

  Value *trackLogic(Instruction &logic) {
    Type *type = logic.getType();
    if (type->isVectorTy())
      return ofOperands(logic);
    return unlessDecided(logic.getOperand(0), logic.getOperand(1),
                         logic.getOpcode() == Instruction::And ? Constant::getNullValue(type)
                                                               : Constant::getAllOnesValue(type));
  }

  /// Returns the origin of an `and` or `or`. The result is defined if either operand is defined and
  /// equals `decisive`.
  Value *unlessDecided(Value *a, Value *b, Constant *decisive) {
    Value *origin = either(originOf(a), originOf(b));
    for (Value *operand : {a, b})
      if (origin != defined && !isa<Constant>(operand))
        origin = builder.CreateSelect(
            builder.CreateAnd(builder.CreateICmpEQ(builder.CreateFreeze(operand), decisive),
                              builder.CreateIsNull(originOf(operand))),
            defined, origin);
    return origin;
  }

  uint64_t sizeOf(const Value *value) const {
    return function.getDataLayout().getTypeStoreSize(value->getType());
  }

  /// Returns the origin of the `bytes` bytes at `pointer`. If `bytes` is 0, returns the origin of
  /// the whole range that the pointer's permit covers.
  Value *ofMemory(Value *pointer, uint64_t bytes, int64_t offset = 0) {
    int64_t more = 0;
    pointer = GetPointerBaseWithConstantOffset(pointer, more, function.getDataLayout());
    offset += more;
    const auto [call, permitted, flags] = permits.lookup(pointer);
    if (!call)
      return ofMemoryAtPhi(pointer, bytes, offset);
    if (!(flags & checks::kReads) || flags & checks::kIgnoresValue)
      return defined;
    Value *undefined = builder.CreateExtractValue(call, 1);
    Value *origin = builder.CreateTrunc(undefined, defined->getType());
    if (!(flags & checks::kAggregate))
      return origin;
    uint64_t parts = 1;
    if (const auto *size = dyn_cast<ConstantInt>(permitted); size && bytes) {
      const uint64_t unit = divideCeil(std::max<uint64_t>(size->getZExtValue(), 1), kParts);
      parts =
          maskTrailingOnes<uint64_t>(std::min<uint64_t>(divideCeil(offset + bytes, unit), kParts)) &
          ~maskTrailingOnes<uint64_t>(std::min<uint64_t>(offset / unit, kParts - 1));
    }
    Value *mask = builder.getInt64(parts << kParts);
    return builder.CreateSelect(builder.CreateICmpEQ(builder.CreateAnd(undefined, mask), mask),
                                origin, defined);
  }

  /// Implements ofMemory for a phi of pointers. The optimiser merges the loads that end the arms of
  /// a branch into one load from a phi.
  Value *ofMemoryAtPhi(Value *pointer, uint64_t bytes, int64_t offset) {
    auto *choice = dyn_cast<PHINode>(pointer);
    if (!choice || !visiting.insert(choice).second)
      return defined;
    const IRBuilderBase::InsertPointGuard guard(builder);
    builder.SetInsertPoint(choice);
    PHINode *origin = builder.CreatePHI(defined->getType(), 2);
    for (const auto &[value, block] : zip(choice->incoming_values(), choice->blocks())) {
      builder.SetInsertPoint(block->getTerminator());
      const int known = origin->getBasicBlockIndex(block);
      origin->addIncoming(
          known < 0 ? ofMemory(value, bytes, offset) : origin->getIncomingValue(known), block);
    }
    visiting.erase(choice);
    if (origin->hasConstantValue() != defined)
      return origin;
    origin->eraseFromParent();
    return defined;
  }

  /// Tracks a copy of a whole aggregate, in which each part keeps its state. Returns false if the
  /// copy is of any other kind.
  bool trackWholeCopy(Value *to, Value *from, Value *bytes) {
    const auto [call, permitted, flags] = permits.lookup(from);
    if (!(flags & checks::kAggregate) || !(flags & checks::kReads) || permitted != bytes)
      return false;
    Value *undefined = builder.CreateExtractValue(call, 1);
    report("copied",
           {builder.CreateTrunc(undefined, defined->getType()), to, bytes,
            builder.CreateTrunc(builder.CreateLShr(undefined, kParts), defined->getType())});
    return true;
  }

  void trackStore(Value *origin, Value *pointer, Value *bytes) {
    int64_t offset = 0;
    const uint32_t flags =
        permits.lookup(GetPointerBaseWithConstantOffset(pointer, offset, function.getDataLayout()))
            .flags;
    report("stored", {origin, pointer, builder.CreateZExt(bytes, builder.getInt64Ty()),
                      builder.getInt32(flags & checks::kAggregate && offset)});
  }

  Value *trackCall(CallInst &call) {
    if (auto *copy = dyn_cast<MemTransferInst>(&call)) {
      const auto *bytes = dyn_cast<ConstantInt>(copy->getLength());
      if (!trackWholeCopy(copy->getDest(), copy->getSource(), copy->getLength()))
        trackStore(ofMemory(copy->getSource(), bytes ? bytes->getZExtValue() : 0), copy->getDest(),
                   copy->getLength());
      return defined;
    }
    if (primitiveOf(&call) == Primitive::Shuffle)
      return trackShuffle(call);
    // Programs leave the rows and columns that they do not need undefined, and a result does not
    // say which of them it came from.
    if (isMatrixOperation(primitiveOf(&call)))
      return defined;
    if (const auto *intrinsic = dyn_cast<IntrinsicInst>(&call);
        intrinsic && intrinsic->isAssumeLikeIntrinsic())
      return defined;
    Value *origin = ofOperands(call);
    if (call.doesNotAccessMemory())
      return origin;
    report("use", origin);
    return defined;
  }

  Value *trackShuffle(CallInst &call) {
    SmallVector<Value *> arguments(call.args());
    arguments.push_back(originOf(arguments[1]));
    Value *pair = callCheck(builder, "shuffle", builder.getInt64Ty(), arguments);
    Value *value = builder.CreateTrunc(pair, call.getType());
    call.replaceAllUsesWith(value);
    shuffles.push_back(&call);
    Value *origin = either(builder.CreateTrunc(builder.CreateLShr(pair, 32), defined->getType()),
                           originOf(arguments[2]));
    origins[value] = origin;
    return defined;
  }

  Function &function;
  const Permits &permits;
  IRBuilder<> builder;
  Value *const defined;
  DenseMap<Value *, Value *> origins, undefinedBits;
  SmallVector<std::pair<PHINode *, PHINode *>> phis;
  SmallVector<CallInst *> shuffles, reports;
  SmallPtrSet<PHINode *, 4> visiting; ///< The pointers that ofMemoryAtPhi is visiting.
};

} // namespace

void trackUndefined(Function &function, const Permits &permits) {
  Tracker(function, permits).run();
}

} // namespace cucc::codegen

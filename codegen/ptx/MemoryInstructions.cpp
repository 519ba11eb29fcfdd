// Loads, stores, atomics and fences. Cache hints change no result, and are dropped.

#include "codegen/ptx/Opcodes.h"

#include <llvm/ADT/StringSwitch.h>

using namespace llvm;

namespace cucc::ptx {
namespace {

constexpr StringLiteral kScopes = "cta gpu sys", kCacheLevels = "L1:: L2::";

/// The properties of an ld or st instruction, as given by its modifiers.
struct Access {
  StringRef space;
  DataType type;
  unsigned count;
  bool isVolatile;
  AtomicOrdering ordering;

  unsigned bits() const { return type.bits * count; }
  Align alignmentOf(unsigned index) const {
    return commonAlignment(Align(bits() / 8), index * type.bits / 8);
  }
  /// Whether other threads may access the location at the same time. If so, a vector is loaded or
  /// stored in a single access, which CUB's scans rely on.
  bool isConcurrent() const { return isVolatile || ordering != AtomicOrdering::NotAtomic; }

  template <class LoadOrStore> void mark(LoadOrStore *access) const {
    access->setVolatile(isVolatile);
    bool wouldTear = ordering == AtomicOrdering::NotAtomic && bits() > 64;
    access->setAtomic(wouldTear ? AtomicOrdering::Monotonic : ordering);
  }
};

} // namespace

static AtomicOrdering takeOrdering(Operation &op, StringRef choices, AtomicOrdering otherwise) {
  return StringSwitch<AtomicOrdering>(op.modifier(choices))
      .Case("acquire", AtomicOrdering::Acquire)
      .Case("release", AtomicOrdering::Release)
      .Case("acq_rel", AtomicOrdering::AcquireRelease)
      .Case("sc", AtomicOrdering::SequentiallyConsistent)
      .Case("", otherwise)
      .Default(AtomicOrdering::Monotonic);
}

static void ignoreCacheHints(Operation &op) {
  if (op.has("L2::cache_hint"))
    op.source(op.operandCount() - 1, kB64);
  op.ignore(kCacheLevels);
}

static Access takeAccess(Operation &op, StringRef orderings) {
  op.allowWiderRegisters();
  op.ignore(kScopes);
  op.ignore("weak mmio nc ca cs lu wb wt");
  ignoreCacheHints(op);
  StringRef vector = op.modifier("v2 v4");
  Access access{op.modifier("global shared shared::cta local const param param::"),
                op.type("b8 b16 b32 b64 b128 u8 u16 u32 u64 s8 s16 s32 s64 f32 f64"),
                vector.empty() ? 1u : vector.back() - '0', op.has("volatile"),
                takeOrdering(op, orderings, AtomicOrdering::NotAtomic)};
  if (access.bits() > 128) {
    op.fail("a vector has at most 128 bits");
    access.count = 1;
  }
  return access;
}

static Value *elementPointer(Operation &op, Value *pointer, const Access &access, unsigned index) {
  return op.builder.CreateConstInBoundsGEP1_32(op.lower(access.type), pointer, index);
}

void load(Operation &op) {
  // .cg and .cv bypass the L1 cache, so programs poll with them. They are treated as relaxed atomic
  // loads.
  Access access = takeAccess(op, "relaxed acquire cg cv");
  op.ignore("cg cv");
  Value *pointer = op.address(1, access.space);
  Values values;
  if (access.isConcurrent()) {
    Type *type = access.count == 1 ? op.lower(access.type) : op.builder.getIntNTy(access.bits());
    LoadInst *whole = op.builder.CreateAlignedLoad(type, pointer, access.alignmentOf(0));
    access.mark(whole);
    for (unsigned i = 0; i < access.count; ++i)
      values.push_back(access.count == 1 ? whole : op.field(whole, access.type.bits, i));
  } else {
    for (unsigned i = 0; i < access.count; ++i)
      values.push_back(op.builder.CreateAlignedLoad(
          op.lower(access.type), elementPointer(op, pointer, access, i), access.alignmentOf(i)));
  }
  op.writeVector(op.operand(0), values, access.type);
}

void store(Operation &op) {
  Access access = takeAccess(op, "relaxed release cg");
  Value *pointer = op.address(0, access.space);
  Values values = op.sources(1, access.count, access.type);
  if (access.isConcurrent())
    return access.mark(
        op.builder.CreateAlignedStore(op.pack(values), pointer, access.alignmentOf(0)));
  for (auto [index, value] : enumerate(values))
    op.builder.CreateAlignedStore(value, elementPointer(op, pointer, access, index),
                                  access.alignmentOf(index));
}

AtomicRMWInst::BinOp atomicOpcode(StringRef name, DataType type) {
  return StringSwitch<AtomicRMWInst::BinOp>(name)
      .Case("and", AtomicRMWInst::And)
      .Case("or", AtomicRMWInst::Or)
      .Case("xor", AtomicRMWInst::Xor)
      .Case("add", type.isFloatingPoint() ? AtomicRMWInst::FAdd : AtomicRMWInst::Add)
      .Case("inc", AtomicRMWInst::UIncWrap)
      .Case("dec", AtomicRMWInst::UDecWrap)
      .Case("min", type.isSigned() ? AtomicRMWInst::Min : AtomicRMWInst::UMin)
      .Case("max", type.isSigned() ? AtomicRMWInst::Max : AtomicRMWInst::UMax)
      .Default(AtomicRMWInst::Xchg);
}

void atomic(Operation &op) {
  IRBuilder<> &builder = op.builder;
  op.ignore(kScopes);
  op.ignore("noftz");
  ignoreCacheHints(op);
  unsigned first = op.opcode == "atom" ? 1 : 0;
  StringRef name = op.requiredModifier("add and or xor inc dec min max exch cas");
  DataType type = op.type(name == "add"   ? "u32 s32 u64 s64 f32 f64 f16 f16x2"
                          : name == "cas" ? "b16 b32 b64"
                                          : "b32 b64 u32 u64 s32 s64");
  // Programs build locks from cas and exch without fences, so by default no code may move across
  // them.
  AtomicOrdering ordering =
      takeOrdering(op, "relaxed acquire release acq_rel",
                   name == "cas" || name == "exch" ? AtomicOrdering::SequentiallyConsistent
                                                   : AtomicOrdering::Monotonic);
  Value *pointer = op.address(first, op.modifier("global shared shared::cta"));
  Value *value = op.source(first + 1, type), *old = nullptr;
  Align alignment(type.bits / 8);
  if (name == "cas") {
    old = builder.CreateExtractValue(
        builder.CreateAtomicCmpXchg(pointer, value, op.source(first + 2, type), alignment, ordering,
                                    AtomicCmpXchgInst::getStrongestFailureOrdering(ordering)),
        0);
  } else if (type.isFloatingPoint() && type.name != "f64") {
    // The library's addition is relaxed. It is a locked instruction, which the CPU never reorders,
    // so only the compiler needs fences.
    auto keepOrder = [&] {
      if (ordering != AtomicOrdering::Monotonic)
        builder.CreateFence(ordering, SyncScope::SingleThread);
    };
    keepOrder();
    old = op.callLibrary("atomic_add_" + type.name, type, {pointer, value});
    keepOrder();
  } else {
    old = builder.CreateAtomicRMW(atomicOpcode(name, type), pointer, value, alignment, ordering);
  }
  if (first)
    op.define(old, type);
}

void fence(Operation &op) {
  op.ignore("proxy alias");
  bool inBlock = op.modifier("cta gl gpu sys") == "cta";
  AtomicOrdering ordering =
      takeOrdering(op, "sc acq_rel acquire release",
                   op.opcode == "fence" ? AtomicOrdering::AcquireRelease
                                        : AtomicOrdering::SequentiallyConsistent);
  op.builder.CreateFence(ordering, inBlock ? SyncScope::SingleThread : SyncScope::System);
}

// The translation of cp.async copies synchronously, so there is nothing to commit or to wait for.
void copyAsync(Operation &op) {
  IRBuilder<> &builder = op.builder;
  op.requiredModifier("async");
  if (op.has("commit_group wait_all"))
    return;
  if (op.has("wait_group")) {
    op.source(0, kU32);
    return;
  }
  if (op.has("mbarrier")) {
    op.requiredModifier("arrive");
    op.type("b64");
    Value *barrier = op.address(0, op.modifier("shared shared::cta"));
    // Without .noinc, the instruction raises the pending count and then arrives. The two steps
    // cancel out, so nothing is emitted.
    if (op.has("noinc"))
      op.callLibrary("mbarrier_arrive", kB64, {barrier, builder.getInt32(1)});
    return;
  }

  op.requiredModifier("ca cg");
  unsigned operands = op.operandCount() - op.peek("L2::cache_hint");
  ignoreCacheHints(op);
  Value *to = op.address(0, op.requiredModifier("shared shared::cta"));
  Value *from = op.address(1, op.requiredModifier("global"));
  uint64_t bytes = op.operand(2).bits;
  if (op.operand(2).kind != Operand::Integer || (bytes != 4 && bytes != 8 && bytes != 16))
    return op.fail("the size must be 4, 8 or 16");
  Value *sourceBytes = builder.getInt32(bytes);
  if (operands > 3) {
    // The fourth operand is the number of bytes to read, or a predicate that says to read none.
    AllocaInst *slot = op.translator.findRegister(op.operand(3).name);
    sourceBytes = slot && slot->getAllocatedType()->isIntegerTy(1)
                      ? builder.CreateSelect(op.source(3, kPred), builder.getInt32(0), sourceBytes)
                      : op.source(3, kU32);
  }
  op.callLibrary("copy_" + Twine(bytes), {to, from, sourceBytes});
}

void cacheHint(Operation &op) {
  op.ignore("L1 L2 L2::");
  op.address(0, op.modifier("global local const"));
  if (!op.opcode.starts_with("prefetch"))
    op.source(1, kU32);
}

void createPolicy(Operation &op) {
  op.requiredModifier("fractional range cvt");
  op.ignore("global L2 L2::");
  for (unsigned i = 1; i < op.operandCount(); ++i)
    op.operand(i);
  op.define(op.builder.getInt64(0), op.type("b64"));
}

void manageStack(Operation &op) {
  IRBuilder<> &builder = op.builder;
  DataType type = op.type("u64 u32");
  if (op.opcode == "stacksave")
    return op.define(builder.CreateStackSave(), type);
  if (op.opcode == "stackrestore") {
    Value *top = op.source(0, type);
    builder.CreateStackRestore(type.bits == 32 ? op.widenAddress(top, "local")
                                               : builder.CreateIntToPtr(top, builder.getPtrTy()));
    return;
  }
  uint64_t alignment = op.operandCount() > 2 ? op.operand(2).bits : 8;
  if (!isPowerOf2_64(alignment) || alignment > 1 << 23)
    return op.fail("the alignment must be a power of two, at most 2^23");
  AllocaInst *memory = builder.CreateAlloca(builder.getInt8Ty(), op.source(1, type));
  memory->setAlignment(Align(alignment));
  op.define(memory, type);
}

} // namespace cucc::ptx

// An address that is derived from a variable is checked inline against that variable's bounds,
// however far outside them it lies. A local or constant variable needs no more than that. Every
// other access calls the runtime, which knows the allocations, which bytes have been written, and
// which threads have accessed them.

#include "codegen/sanitizer/InsertChecks.h"

#include "codegen/ir/Assert.h"
#include "codegen/ir/BuiltinVariables.h"
#include "codegen/ir/Editing.h"
#include "codegen/ir/Parameters.h"
#include "codegen/ir/Primitives.h"
#include "codegen/sanitizer/Tables.h"
#include "codegen/sanitizer/TrackUndefined.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

using checks::Space;

/// Whether the value read through `mark` is only the first guess of a compare-and-swap loop.
bool startsSwapLoop(const Mark &mark) {
  constexpr size_t kMaxValues = 16;
  SetVector<Value *> values;
  values.insert(mark.call);
  for (size_t next = 0; next < std::min(values.size(), kMaxValues); ++next)
    for (User *user : values[next]->users()) {
      if (auto *swap = dyn_cast<AtomicCmpXchgInst>(user))
        return next && swap->getCompareOperand() == values[next];
      if (next ? isa<PHINode, CastInst, FreezeInst>(user) : isa<LoadInst>(user))
        values.insert(user);
    }
  return false;
}

/// Adds kAtomic to the reads that expect other threads to be writing.
void findPolls(Function &function, ArrayRef<Mark> marks) {
  const DominatorTree dominators(function);
  const LoopInfo loops(dominators);
  SmallPtrSet<const Loop *, 4> waits;
  for (CallInst *spin : callsWith(Property::Spins, function))
    waits.insert(loops.getLoopFor(spin->getParent()));
  // The first iteration of a wait may have been peeled, so polls are known by their source
  // location.
  SmallPtrSet<const DILocation *, 4> polls;
  for (const Mark &mark : marks)
    if (const Loop *loop = loops.getLoopFor(mark.call->getParent());
        loop && waits.contains(loop) && mark.flags() & checks::kVolatile)
      polls.insert(mark.call->getDebugLoc());
  for (const Mark &mark : marks)
    if (!(mark.flags() & checks::kWrites) &&
        ((mark.flags() & checks::kVolatile && polls.contains(mark.call->getDebugLoc())) ||
         startsSwapLoop(mark)))
      mark.addFlags(checks::kAtomic);
}

/// Moves `mark` next to its access. A convergence point may have been inserted between the two,
/// which would let other threads run between the check and the access.
void moveToAccess(const Mark &mark) {
  if (!mark.call->hasOneUse())
    return;
  if (auto *access = cast<Instruction>(mark.call->user_back());
      access->getParent() == mark.call->getParent() && isa<LoadInst, StoreInst>(access))
    mark.call->moveBefore(access->getIterator());
}

std::optional<Object> objectOf(Value *pointer) {
  SmallVector<const Value *> objects;
  getUnderlyingObjects(pointer, objects, nullptr, /*MaxLookup=*/0);
  if (objects.size() != 1)
    return std::nullopt;
  auto *start = const_cast<Value *>(objects.front());
  return start->getName() == kDynamicSharedName ? Object{start, 0, Space::Shared}
                                                : Object::of(start);
}

/// Emits a test that the access lies in `object`. Returns the address to access, which points to
/// harmless memory if the test fails.
Value *checkBounds(const Mark &mark, const Object &object, Value *site, Tables &tables) {
  IRBuilder<> builder(mark.call);
  Type *size = builder.getInt64Ty();
  Value *limit =
      object.bytes
          ? builder.getInt64(object.bytes)
          : builder.CreateZExt(callPrimitive(builder, Primitive::DynamicSharedBytes), size);
  Value *offset = builder.CreateSub(builder.CreatePtrToInt(mark.pointer(), size),
                                    builder.CreatePtrToInt(object.start, size));
  Value *isOutside =
      builder.CreateOr(builder.CreateICmpUGT(mark.bytes(), limit),
                       builder.CreateICmpUGT(offset, builder.CreateSub(limit, mark.bytes())));
  if (object.space != Space::Shared && mark.alignment() > 1)
    isOutside = builder.CreateOr(
        isOutside, builder.CreateIsNotNull(builder.CreateAnd(offset, mark.alignment() - 1)));
  BasicBlock *inside = builder.GetInsertBlock();
  enterIfUnlikely(builder, isOutside);
  Instruction *harmless =
      callCheck(builder, "stray", builder.getPtrTy(),
                {site, mark.pointer(), mark.bytes(), tables.describe(object), object.start});
  builder.SetInsertPoint(mark.call);
  PHINode *address = builder.CreatePHI(builder.getPtrTy(), 2);
  address->addIncoming(mark.pointer(), inside);
  address->addIncoming(harmless, harmless->getParent());
  return address;
}

/// Replaces `mark` with its checks.
void lower(const Mark &mark, const std::optional<Object> &object, Tables &tables,
           Permits &permits) {
  const uint32_t flags = mark.flags();
  const bool isVolatileOrAtomic = flags & (checks::kAtomic | checks::kVolatile);
  Value *site =
      tables.addSite(*mark.call, flags | (object ? checks::kInVariable : 0U), mark.alignment());
  Value *address = object ? checkBounds(mark, *object, site, tables) : mark.pointer();
  if (object && object->space != Space::Shared &&
      !(isVolatileOrAtomic && object->space == Space::Global))
    return replaceAndErase(*mark.call, address);
  IRBuilder<> builder(mark.call);
  std::string name = isVolatileOrAtomic ? "exchange" : flags & checks::kWrites ? "write" : "read";
  SmallVector<Value *> arguments{site, address};
  if (!isVolatileOrAtomic && mark.alignment() >= 4 &&
      mark.bytes() == builder.getInt64(mark.alignment()))
    name += std::to_string(mark.alignment());
  else
    arguments.push_back(mark.bytes());
  CallInst *permit = callCheck(
      builder, name, StructType::get(builder.getPtrTy(), builder.getInt64Ty()), arguments);
  address = builder.CreateExtractValue(permit, 0);
  permits[address] = {permit, mark.bytes(), flags};
  replaceAndErase(*mark.call, address);
}

/// The flags of the site that announces `instruction` to the runtime, or nothing if it needs no
/// announcement.
std::optional<uint32_t> announcementFlags(const Instruction &instruction) {
  if (isa<FenceInst>(instruction))
    return checks::kFence;
  const auto *call = dyn_cast<CallInst>(&instruction);
  if (!call)
    return std::nullopt;
  const Primitive primitive = primitiveOf(call);
  if (isCollective(primitive))
    return checks::kCollective;
  if (isBlockBarrier(primitive) && !hasProperty(primitive, Property::SpansBlocks))
    return checks::kBlockBarrier |
           (call->hasFnAttr(kSyncThreadsAttribute) ? checks::kSyncThreads : 0U);
  const StringRef name = call->getCalledOperand()->getName();
  if (isBlockBarrier(primitive) || isNamedBarrier(primitive) || call->doesNotReturn() ||
      name.starts_with("cuda") || hasProperty(primitiveNamed(name), Property::UsesHeap))
    return 0;
  return std::nullopt;
}

bool leavesTheImage(const CallInst &call) {
  const Function *callee = call.getCalledFunction();
  return !callee || (callee->isDeclaration() && isDeviceSymbol(*callee));
}

/// Tells the runtime where the thread synchronises, and redirects calls to checked code.
void announceCalls(Function &function, Tables &tables) {
  for (Instruction &instruction : instructions(function)) {
    IRBuilder<> builder(&instruction);
    if (const std::optional<uint32_t> flags = announcementFlags(instruction))
      callCheck(builder, "arrive", builder.getVoidTy(),
                {tables.addSite(instruction, *flags),
                 *flags & checks::kCollective ? instruction.getOperand(0) : builder.getInt32(0)});
    else if (auto *call = dyn_cast<CallInst>(&instruction); call && leavesTheImage(*call))
      call->setCalledOperand(callCheck(builder, "callee", builder.getPtrTy(),
                                       {tables.addSite(*call, 0), call->getCalledOperand()}));
  }
}

/// Gives local variables red zones and tells the runtime of them, for the accesses that reach them
/// through a pointer of unknown origin.
void announceLocals(Function &function) {
  constexpr uint64_t kRedZone = 64;
  IRBuilder<> builder(function.getContext());
  auto announce = [&](Value *start, Value *bytes) {
    callCheck(builder, "add_local", builder.getVoidTy(), {start, bytes});
  };
  builder.SetInsertPointPastAllocas(&function);
  for (Argument &parameter : function.args())
    if (parameter.hasByValAttr())
      announce(&parameter, builder.getInt64(Object::of(&parameter)->bytes));
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    // Lifetime markers let variables share a stack slot, and then their bounds would overlap.
    if (instruction.isLifetimeStartOrEnd())
      instruction.eraseFromParent();
    else if (auto *local = dyn_cast<AllocaInst>(&instruction)) {
      builder.SetInsertPoint(local);
      Value *bytes = builder.CreateMul(
          builder.CreateZExt(local->getArraySize(), builder.getInt64Ty()),
          builder.getInt64(function.getDataLayout().getTypeAllocSize(local->getAllocatedType())));
      local->setAllocatedType(builder.getInt8Ty());
      local->setOperand(0, builder.CreateAdd(bytes, builder.getInt64(kRedZone)));
      builder.SetInsertPoint(local->getParent()->isEntryBlock() && local->isStaticAlloca()
                                 ? local->getParent()->getTerminator()
                                 : local->getNextNode());
      announce(local, bytes);
    }
  }
}

void insertChecks(Function &function, Tables &tables) {
  const SmallVector<Mark> marks = marksIn(function);
  findPolls(function, marks);
  // The objects are found first, since lowering a mark hides where a pointer came from.
  const auto objects =
      map_to_vector(marks, [](const Mark &mark) { return objectOf(mark.pointer()); });
  // The checks split blocks, and variables must stay in the entry block.
  BasicBlock &entry = function.getEntryBlock();
  BasicBlock *body = entry.splitBasicBlock(entry.getFirstNonPHIOrDbgOrAlloca());
  for (Instruction &instruction : make_early_inc_range(*body))
    if (auto *local = dyn_cast<AllocaInst>(&instruction);
        local && isa<Constant>(local->getArraySize()))
      local->moveBefore(entry.begin());

  announceCalls(function, tables);
  Permits permits;
  for (const auto &[mark, object] : zip(marks, objects)) {
    moveToAccess(mark);
    lower(mark, object, tables, permits);
  }
  trackUndefined(function, permits);
  announceLocals(function);
}

} // namespace

void insertChecks(Module &module) {
  Tables tables(module);
  Function *root = nullptr;
  for (Function &function : definedFunctions(module)) {
    insertChecks(function, tables);
    if (!function.hasLocalLinkage())
      root = &function;
  }
  CUCC_ASSERT(root, "checked code has an external function");

  // The runtime places shared variables, with red zones, and in the same place for all files.
  for (GlobalVariable &variable : make_early_inc_range(module.globals())) {
    if (!isShared(variable) || variable.getName() == kDynamicSharedName)
      continue;
    const Object object = Object::of(&variable).value_or(Object{&variable, 0, Space::Shared});
    bindVariable(variable, [&](IRBuilder<> &builder) {
      return callCheck(builder, "place_shared", builder.getPtrTy(), tables.describe(object));
    });
  }
  tables.finish(isKernel(*root) ? *createFiberEntry(*root, GlobalValue::InternalLinkage) : *root);
}

} // namespace cucc::codegen

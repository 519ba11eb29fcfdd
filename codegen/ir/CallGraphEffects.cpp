#include "codegen/ir/CallGraphEffects.h"

#include "codegen/ir/MemoryOperands.h"
#include "codegen/ir/Primitives.h"

#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace cucc::codegen {

/// Whether `access` is to a floating-point sum. atomicAdd reads such a sum only in order to update
/// it, so the read says nothing about what other threads have written.
static bool accessesFloatSum(const Instruction &access) {
  constexpr unsigned kMaxUses = 64; // Keeps the search from being quadratic.
  const Value *pointer = access.isAtomic() ? access.getOperand(0) : nullptr;
  return isa_and_present<Instruction, Argument, GlobalVariable, ConstantExpr>(pointer) &&
         !pointer->hasNUsesOrMore(kMaxUses) && any_of(pointer->users(), [](const User *user) {
           const auto *update = dyn_cast<AtomicRMWInst>(user);
           return update && update->getOperation() == AtomicRMWInst::FAdd;
         });
}

static Effects memoryEffects(const Instruction &instruction) {
  if (isa<FenceInst>(instruction))
    return kOrdersMemory | kAcquires;
  if (!instruction.isAtomic() && !instruction.isVolatile())
    return 0;
  const Effects kind = instruction.isAtomic() ? kOrdersMemory : kNeedsLockStep;
  if (isa<StoreInst>(instruction))
    return kind;
  // Even a relaxed read counts as an acquire if its result is used. Programs synchronise that way,
  // and it works on a GPU.
  const bool learns = !instruction.use_empty() && !accessesFloatSum(instruction);
  return kind | kPolls | (learns || isAcquireOrStronger(orderingOf(instruction)) ? kAcquires : 0);
}

Effects ownEffects(const Instruction &instruction) {
  const Primitive primitive = primitiveOf(&instruction);
  if (isSpin(primitive))
    return kSpins | (cast<CallInst>(instruction).hasFnAttr(Attribute::Cold) ? 0 : kLikelyWaits);
  if (hasProperty(primitive, Property::Suspends) && !isOpaque(primitive))
    return kSynchronises;
  if (hasProperty(primitive, Property::SeesActiveLanes))
    return kNeedsLockStep;
  if (hasProperty(primitive, Property::EndsThread))
    return kExits;

  Effects effects = memoryEffects(instruction);
  if (const auto *call = dyn_cast<CallInst>(&instruction)) {
    if (call->hasFnAttr(kLockStepAttribute))
      effects |= kNeedsLockStep;
    if (hasProperty(primitiveNamed(call->getCalledOperand()->getName()), Property::Prints))
      effects |= kPrints;
  }
  if (instruction.hasMetadataOtherThanDebugLoc() && instruction.hasMetadata(kExchangeMetadata))
    effects |= kExchanges;
  if (isa<AllocaInst>(instruction) && instruction.hasMetadata(kLocalAnchorMetadata))
    effects |= kNeedsOneStack;
  return effects;
}

/// The effects that must be assumed of a function in another unit.
constexpr Effects kUnknown = kLeavesTheUnit | kAcquires;

CallGraphEffects::CallGraphEffects(Module &module) : relocatable(isRelocatable(module)) {
  for (Function &function : module)
    if (!isKernel(function) &&
        function.hasAddressTaken(nullptr, false, true, /*IgnoreLLVMUsed=*/true))
      addressTaken.push_back(&function);

  DenseMap<const Function *, SmallVector<const Function *>> callers;
  SmallVector<const Function *> changed;
  for (Function &function : module) {
    Effects own = 0;
    // Another unit may replace a weak function.
    if ((function.isDeclaration() || function.isInterposable()) && isDeviceSymbol(function))
      own = kUnknown;
    SetVector<Function *> &called = callees[&function];
    for (Instruction &instruction : instructions(function)) {
      own |= ownEffects(instruction);
      if (auto *call = dyn_cast<CallInst>(&instruction)) {
        called.insert_range(targets(*call));
        if (relocatable && call->isIndirectCall())
          own |= kUnknown;
      }
    }
    for (Function *callee : called)
      callers[callee].push_back(&function);
    summaries[&function] = own;
    changed.push_back(&function);
  }
  // Effects flow from callees to callers until none changes.
  while (!changed.empty()) {
    const Function *callee = changed.pop_back_val();
    for (const Function *caller : callers.lookup(callee)) {
      const Effects merged = summaries[caller] | summaries[callee];
      if (std::exchange(summaries[caller], merged) != merged)
        changed.push_back(caller);
    }
  }
}

SmallVector<Function *, 1> CallGraphEffects::targets(const CallInst &call) const {
  if (auto *callee = dyn_cast<Function>(call.getCalledOperand()->stripPointerCastsAndAliases()))
    return {callee};
  if (const MDNode *listed = call.getMetadata(LLVMContext::MD_callees)) {
    SmallVector<Function *, 1> functions;
    for (const MDOperand &operand : listed->operands())
      if (auto *function = mdconst::dyn_extract_or_null<Function>(operand))
        functions.push_back(function);
    return functions;
  }
  return to_vector<1>(make_filter_range(
      addressTaken, [&](Function *candidate) { return candidate->arg_size() == call.arg_size(); }));
}

Effects CallGraphEffects::effects(const Instruction &instruction) const {
  const auto *call = dyn_cast<CallInst>(&instruction);
  return ownEffects(instruction) | (call ? calleeEffects(*call) : 0);
}

Effects CallGraphEffects::calleeEffects(const CallInst &call) const {
  Effects all = relocatable && call.isIndirectCall() ? kUnknown : 0;
  for (const Function *callee : targets(call))
    all |= effects(*callee);
  return all;
}

bool CallGraphEffects::mayReach(const CallInst &call, Function &function) const {
  return any_of(targets(call),
                [&](Function *callee) { return functionsFrom(*callee).contains(&function); });
}

SetVector<Function *> CallGraphEffects::functionsFrom(Function &root) const {
  SetVector<Function *> reached;
  reached.insert(&root);
  for (size_t next = 0; next < reached.size(); ++next)
    if (const auto found = callees.find(reached[next]); found != callees.end())
      reached.insert_range(found->second);
  return reached;
}

bool CallGraphEffects::isRecursive(Function &function) const {
  return any_of(functionsFrom(function), [&](Function *reached) {
    const auto found = callees.find(reached);
    return found != callees.end() && found->second.contains(&function);
  });
}

} // namespace cucc::codegen

// Clang's device IR is already close to portable: C++ pointers are generic, and its types are laid
// out as on the host. What remains is address spaces on variables, the kernel calling convention,
// variadic calls, a few intrinsics, and symbols that would collide with the host's. A __host__
// __device__ function has one mangled name on both sides but another body and ABI, so every device
// symbol is renamed.

#include "codegen/portable/Retarget.h"

#include "codegen/ir/BuiltinVariables.h"
#include "codegen/ir/Primitives.h"
#include "codegen/target/Target.h"
#include "cucc/abi/objects.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/Support/NVPTXAddrSpace.h>
#include <llvm/Transforms/IPO/ExpandVariadics.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// Kernels call the same runtime API as the host does.
bool isRuntimeFunction(StringRef name) {
  return name.starts_with(kRuntimePrefix) ||
         (name.consume_front("cuda") && !name.empty() && isUpper(name.front()));
}

void markManagedVariables(Module &module) {
  GlobalVariable *annotations = module.getNamedGlobal("llvm.global.annotations");
  if (!annotations)
    return;
  for (Value *entry : annotations->getInitializer()->operands()) {
    auto *fields = cast<ConstantStruct>(entry);
    auto *variable = dyn_cast<GlobalVariable>(fields->getOperand(0)->stripPointerCasts());
    StringRef text;
    if (variable && getConstantStringInfo(fields->getOperand(1), text) &&
        text == kManagedAnnotation)
      variable->addAttribute(kSpaceAttribute, "managed");
  }
  annotations->eraseFromParent();
}

StringRef spaceName(unsigned addressSpace) {
  switch (addressSpace) {
  case NVPTXAS::ADDRESS_SPACE_SHARED:
    return "shared";
  case NVPTXAS::ADDRESS_SPACE_CONST:
    return "constant";
  default:
    return "device";
  }
}

GlobalVariable *dynamicShared(Module &module) {
  GlobalVariable *variable = module.getOrInsertGlobal(
      kDynamicSharedName, ArrayType::get(Type::getInt8Ty(module.getContext()), 0));
  variable->addAttribute(kSpaceAttribute, "shared");
  variable->setAlignment(Align(abi::kSharedArenaAlignment));
  return variable;
}

GlobalVariable *genericCopy(GlobalVariable &old) {
  auto *copy =
      new GlobalVariable(*old.getParent(), old.getValueType(), old.isConstant(), old.getLinkage(),
                         old.hasInitializer() ? old.getInitializer() : nullptr, "", &old,
                         GlobalValue::NotThreadLocal, /*AddressSpace=*/0);
  copy->copyAttributesFrom(&old);
  copy->copyMetadata(&old, 0);
  copy->setComdat(old.getComdat());
  copy->takeName(&old);
  if (isBuiltinVariable(*copy))
    copy->setConstant(true);
  else if (spaceOf(*copy).empty())
    copy->addAttribute(kSpaceAttribute, spaceName(old.getAddressSpace()));
  return copy;
}

/// As for nvcc, an `extern __shared__` variable is dynamic only if it has no size. One with a size
/// is another unit's in relocatable code, and is otherwise taken for a definition.
bool isDynamicShared(const GlobalVariable &shared) {
  Type *type = shared.getValueType();
  return shared.isDeclaration() &&
         (!type->isSized() || shared.getDataLayout().getTypeAllocSize(type) == 0);
}

void flattenAddressSpaces(Module &module) {
  for (GlobalVariable &old : make_early_inc_range(module.globals())) {
    if (old.getAddressSpace() == 0)
      continue;
    const bool shared = old.getAddressSpace() == NVPTXAS::ADDRESS_SPACE_SHARED;
    const bool dynamic = shared && isDynamicShared(old);
    if (shared && !dynamic && old.isDeclaration() && !isRelocatable(module))
      old.setInitializer(UndefValue::get(old.getValueType()));
    GlobalVariable *generic = dynamic ? dynamicShared(module) : genericCopy(old);
    // Uses are casts to a generic pointer, which cancel this one.
    old.replaceAllUsesWith(ConstantExpr::getAddrSpaceCast(generic, old.getType()));
    old.eraseFromParent();
  }
}

/// Clang reads variadic arguments from a buffer, as NVPTX passes them, so callers must fill one.
void lowerVariadicCalls(Module &module) {
  ModuleAnalysisManager analyses;
  ExpandVariadicsPass(ExpandVariadicsMode::Lowering).run(module, analyses);
}

/// Each thread may change its own copy of a structure. The optimiser removes unchanged copies.
void readInPlace(Argument &parameter) {
  Function &kernel = *parameter.getParent();
  const DataLayout &layout = kernel.getDataLayout();
  Type *type = parameter.getParamByValType();
  const Align alignment = parameter.getParamAlign().value_or(layout.getABITypeAlign(type));
  const uint64_t bytes = layout.getTypeAllocSize(type);
  if (!parameter.hasAttribute(kGridConstantAttribute)) {
    IRBuilder<> builder(&kernel.getEntryBlock().front());
    AllocaInst *copy = builder.CreateAlloca(type);
    copy->setAlignment(kernel.hasOptNone() ? std::max(alignment, alignmentForCasts(bytes))
                                           : alignment);
    parameter.replaceAllUsesWith(copy);
    builder.SetInsertPointPastAllocas(&kernel);
    builder.CreateMemCpy(copy, alignment, &parameter, alignment, bytes);
  }
  parameter.removeAttr(Attribute::ByVal);
  AttrBuilder attributes(kernel.getContext());
  attributes.addAttribute(kInPlaceAttribute).addAttribute(Attribute::NoAlias);
  attributes.addAttribute(Attribute::ReadOnly).addAlignmentAttr(alignment);
  parameter.addAttrs(attributes.addDereferenceableAttr(bytes));
}

void markKernel(Function &kernel) {
  kernel.setCallingConv(CallingConv::C);
  kernel.addFnAttr(kKernelAttribute);
  if (const Attribute bound = kernel.getFnAttribute("nvvm.maxntid"); bound.isValid())
    kernel.addFnAttr(kMaxThreadsAttribute, bound.getValueAsString());
  for (Argument &parameter : kernel.args())
    if (parameter.hasByValAttr())
      readInPlace(parameter);
}

void retargetFunction(Function &function) {
  if (function.getCallingConv() == CallingConv::PTX_Kernel && !function.isDeclaration())
    markKernel(function);
  function.setCallingConv(CallingConv::C);
  for (const char *name : {"target-cpu", "target-features", "denormal-fp-math-f32"})
    function.removeFnAttr(name);
  if (!function.hasOptNone())
    function.removeFnAttr("frame-pointer");
  if (!isOpaque(primitiveOf(function)))
    setPrimitiveAttributes(function);
  else if (function.isDeclaration() && isRuntimeFunction(function.getName()))
    function.setNotConvergent();
}

/// A block runs on one OS thread, so only wider scopes need the CPU's atomic instructions.
void retargetScope(Instruction &instruction) {
  const std::optional<SyncScope::ID> scope = getAtomicSyncScopeID(&instruction);
  if (!scope || *scope == SyncScope::SingleThread)
    return;
  const bool block = instruction.getContext().getSyncScopeName(*scope) == "block";
  setAtomicSyncScopeID(&instruction, block ? SyncScope::SingleThread : SyncScope::System);
}

void retargetCall(CallInst &call) {
  // The callee's own attributes decide, so that calls become free to move once they are inferred.
  call.setNotConvergent();
  IRBuilder<> builder(&call);
  switch (call.getIntrinsicID()) {
  case Intrinsic::nvvm_barrier_cta_sync_aligned_all:
    if (auto *id = dyn_cast<Constant>(call.getArgOperand(0)); id && id->isNullValue())
      callPrimitive(builder, Primitive::SyncBlock)
          ->addFnAttr(Attribute::get(call.getContext(), kSyncThreadsAttribute));
    else
      callPrimitive(builder, Primitive::BarrierSync,
                    {call.getArgOperand(0), builder.getInt32(0), builder.getInt32(0)});
    break;
  case Intrinsic::trap:
    callPrimitive(builder, Primitive::Trap)->setDoesNotReturn();
    break;
  default:
    return;
  }
  call.eraseFromParent();
}

template <class Variable> void alignForCasts(Variable &variable, Type *type) {
  if (type->isAggregateType() && type->isSized())
    variable.setAlignment(
        std::max(MaybeAlign(variable.getAlign()).valueOrOne(),
                 alignmentForCasts(variable.getDataLayout().getTypeAllocSize(type))));
}

/// A GPU keeps a narrow scalar in a whole register, where reading it as a word is not misaligned.
void alignLocal(AllocaInst &local) {
  alignForCasts(local, local.getAllocatedType());
  if (!local.getAllocatedType()->isAggregateType())
    local.setAlignment(std::max(local.getAlign(), Align(4)));
}

/// The runtime's function for each library function that Clang calls by itself.
void redirectLibraryCalls(Module &module) {
  static constexpr std::pair<StringLiteral, Primitive> kRedirections[] = {
      {"vprintf", Primitive::Vprintf},
      {"malloc", Primitive::Malloc},
      {"free", Primitive::Free},
      {"__cxa_pure_virtual", Primitive::Trap},
      {"__cxa_deleted_virtual", Primitive::Trap}};
  for (const auto &[from, to] : kRedirections) {
    Function *function = module.getFunction(from);
    if (!function || !function->isDeclaration())
      continue;
    function->replaceAllUsesWith(
        module.getOrInsertFunction(symbolOf(to), function->getFunctionType()).getCallee());
    function->eraseFromParent();
  }
}

bool belongsToProgram(const GlobalValue &value) {
  const StringRef name = value.getName();
  if (name.starts_with("llvm.") || name == kDynamicSharedName)
    return false;
  return !value.isDeclaration() || !(isRuntimeFunction(name) || isBuiltinVariable(value));
}

/// Whether host code may use `value`, so that it must outlive its uses on the device.
bool isVisibleToHost(const GlobalValue &value) {
  if (const auto *variable = dyn_cast<GlobalVariable>(&value))
    return !spaceOf(*variable).empty() && !isShared(*variable) &&
           (variable->isExternallyInitialized() || !variable->isDiscardableIfUnused());
  return isa<Function>(value) && isKernel(cast<Function>(value));
}

void renameSymbols(Module &module, bool relocatable) {
  for (GlobalValue &value : module.global_values()) {
    if (!belongsToProgram(value))
      continue;
    value.setName(kDeviceSymbolPrefix + value.getName());
    value.setDSOLocal(value.hasLocalLinkage() || !value.hasDefaultVisibility());
    auto *object = dyn_cast<GlobalObject>(&value);
    if (object && object->hasComdat())
      object->setComdat(relocatable ? module.getOrInsertComdat(value.getName()) : nullptr);
    if (value.isDeclaration())
      continue;
    if (!isVisibleToHost(value)) {
      if (!relocatable)
        value.setLinkage(GlobalValue::InternalLinkage);
    } else if (relocatable && value.hasLinkOnceLinkage()) {
      value.setLinkage(GlobalValue::WeakODRLinkage);
    } else if (!relocatable || value.hasLocalLinkage()) {
      value.setLinkage(GlobalValue::ExternalLinkage);
      object->setMetadata(kUnitLocalMetadata, MDNode::get(module.getContext(), {}));
    }
  }
}

/// The host's flags stand for the linked module, but for those that debug information needs.
void dropTargetMetadata(Module &module) {
  SmallVector<Module::ModuleFlagEntry> flags;
  module.getModuleFlagsMetadata(flags);
  for (NamedMDNode &node : make_early_inc_range(module.named_metadata()))
    if (node.getName() != "llvm.dbg.cu")
      module.eraseNamedMetadata(&node);
  for (const Module::ModuleFlagEntry &flag : flags)
    if (flag.Key->getString() == "Debug Info Version")
      module.addModuleFlag(flag.Behavior, flag.Key->getString(), flag.Val);
}

} // namespace

void retarget(Module &module, bool relocatable) {
  lowerVariadicCalls(module);
  setHostTriple(module);
  dropTargetMetadata(module);
  if (relocatable)
    module.addModuleFlag(Module::Max, kRelocatableFlag, 1);
  markManagedVariables(module);
  flattenAddressSpaces(module);
  redirectLibraryCalls(module);
  for (GlobalVariable &variable : module.globals())
    if (!variable.isDeclaration() && !spaceOf(variable).empty() && !isShared(variable))
      alignForCasts(variable, variable.getValueType());
  for (Function &function : module) {
    // Before there are copies of parameters, which can be removed only if they are aligned alike.
    for (Instruction &instruction : instructions(function))
      if (auto *local = dyn_cast<AllocaInst>(&instruction))
        alignLocal(*local);
    retargetFunction(function);
    for (Instruction &instruction : make_early_inc_range(instructions(function))) {
      retargetScope(instruction);
      if (auto *call = dyn_cast<CallInst>(&instruction))
        retargetCall(*call);
    }
  }
  renameSymbols(module, relocatable);
}

} // namespace cucc::codegen

// Clang's device IR is already close to portable: C++ pointers are generic, and its types are laid
// out as on the host. This pass replaces what is left of NVPTX: address spaces on variables,
// variadic calls, memory scopes, target attributes and a few intrinsics.

#include "codegen/portable/Retarget.h"

#include "codegen/ir/BuiltinVariables.h"
#include "codegen/ir/Globals.h"
#include "codegen/ir/Primitives.h"
#include "codegen/portable/RenameSymbols.h"
#include "codegen/target/Target.h"
#include "cucc/abi/objects.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/Support/NVPTXAddrSpace.h>
#include <llvm/Transforms/IPO/ExpandVariadics.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

void markManagedVariables(Module &module) {
  for (GlobalObject *variable : annotatedWith(kManagedAnnotation, module))
    cast<GlobalVariable>(variable)->addAttribute(kSpaceAttribute, "managed");
  if (GlobalVariable *annotations = module.getNamedGlobal("llvm.global.annotations"))
    annotations->eraseFromParent();
}

StringRef spaceName(unsigned addressSpace) {
  if (addressSpace == NVPTXAS::ADDRESS_SPACE_SHARED)
    return "shared";
  return addressSpace == NVPTXAS::ADDRESS_SPACE_CONST ? "constant" : "device";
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

/// As with nvcc, an `extern __shared__` variable is dynamic only if it has no size. A sized
/// variable belongs to another unit in relocatable code, and otherwise counts as a definition.
bool isDynamicShared(const GlobalVariable &shared) {
  return shared.isDeclaration() && (!shared.getValueType()->isSized() || sizeOf(shared) == 0);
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
    // Each use casts the variable to a generic pointer, and that cast cancels this one.
    old.replaceAllUsesWith(ConstantExpr::getAddrSpaceCast(generic, old.getType()));
    old.eraseFromParent();
  }
}

/// Clang reads variadic arguments from a buffer, as NVPTX passes them, so callers must fill that
/// buffer.
void lowerVariadicCalls(Module &module) {
  ModuleAnalysisManager analyses;
  ExpandVariadicsPass(ExpandVariadicsMode::Lowering).run(module, analyses);
}

void retargetFunction(Function &function) {
  for (const char *name : {"target-cpu", "target-features", "denormal-fp-math-f32"})
    function.removeFnAttr(name);
  if (!function.hasOptNone())
    function.removeFnAttr("frame-pointer");
  if (!isOpaque(primitiveOf(function)))
    setPrimitiveAttributes(function);
  else if (function.isDeclaration() && isRuntimeFunction(function.getName()))
    function.setNotConvergent();
}

/// A block runs on one OS thread, so only wider scopes need the CPU's fences. An update stays
/// atomic for all blocks, as it is on a GPU.
void retargetScope(Instruction &instruction) {
  const std::optional<SyncScope::ID> scope = getAtomicSyncScopeID(&instruction);
  if (!scope || *scope == SyncScope::SingleThread)
    return;
  const bool block = instruction.getContext().getSyncScopeName(*scope) == "block" &&
                     !isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction);
  setAtomicSyncScopeID(&instruction, block ? SyncScope::SingleThread : SyncScope::System);
}

void retargetCall(CallInst &call) {
  // The convergent attribute stays only on the callee, so that the call can move once the callee is
  // known not to be convergent.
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

/// Clang calls some library functions by itself. The runtime has a primitive for each.
void redirectLibraryCalls(Module &module) {
  static constexpr std::pair<StringLiteral, Primitive> kRedirections[] = {
      {"vprintf", Primitive::Vprintf},
      {"malloc", Primitive::Malloc},
      {"free", Primitive::Free},
      {"__cxa_pure_virtual", Primitive::Trap},
      {"__cxa_deleted_virtual", Primitive::Trap}};
  for (const auto &[from, to] : kRedirections)
    if (Function *function = module.getFunction(from); function && function->isDeclaration())
      redirect(*function, symbolOf(to));
}

/// Defines the system call __assertfail if the program has declared it. Its last argument, the size
/// of a character, is always 1.
void defineAssertFail(Module &module) {
  Function *function = module.getFunction("__assertfail");
  if (!function || !function->isDeclaration() || function->arg_size() != 5)
    return;
  IRBuilder<> builder(BasicBlock::Create(module.getContext(), "", function));
  auto text = [&](unsigned i) {
    return builder.CreateBitOrPointerCast(function->getArg(i), builder.getPtrTy());
  };
  callPrimitive(builder, Primitive::AssertFail,
                {text(0), text(1),
                 builder.CreateZExtOrTrunc(function->getArg(2), builder.getInt32Ty()), text(3)});
  builder.CreateUnreachable();
  function->setLinkage(GlobalValue::InternalLinkage);
}

/// The linked module takes its flags from the host, so only the flag for debug information is kept.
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
  defineAssertFail(module);
  for (Function &function : module) {
    retargetFunction(function);
    for (Instruction &instruction : make_early_inc_range(instructions(function))) {
      retargetScope(instruction);
      if (auto *call = dyn_cast<CallInst>(&instruction))
        retargetCall(*call);
    }
  }
}

} // namespace cucc::codegen

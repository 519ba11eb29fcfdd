// Clang registers a unit as NVIDIA's runtime expects: a call for each kernel and variable, with its
// host address and its device-side name. Those pairs become one table for __cucc_register_module.
#include "cudafe/ir/Registration.h"

#include "codegen/fibers/ModuleRecord.h"
#include "codegen/ir/PortableIr.h"
#include "cudafe/ir/Linkage.h"
#include "cudafe/support/CudaDecls.h"

#include <clang/AST/Mangle.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

using namespace llvm;

namespace cucc::cudafe {
namespace {

/// The earliest priority that programs may use, so that the unit is registered before its own
/// constructors can launch a kernel.
constexpr int kRegistrationPriority = 101;

/// The device-side name of each stub and shadow.
using Handles = MapVector<GlobalValue *, std::string>;

/// Erases the unused globals among `candidates`, and then any globals that become unused as a
/// result. The stubs and shadows in `handles` are kept.
void eraseIfUnused(SetVector<GlobalValue *> candidates, const Handles &handles) {
  while (!candidates.empty()) {
    GlobalValue *global = candidates.pop_back_val();
    global->removeDeadConstantUsers();
    if (!global->use_empty() || handles.contains(global))
      continue;
    SmallVector<User *> users = {global};
    if (auto *function = dyn_cast<Function>(global))
      for (Instruction &instruction : instructions(function))
        users.push_back(&instruction);
    while (!users.empty())
      for (Value *operand : users.pop_back_val()->operands()) {
        if (auto *used = dyn_cast<GlobalValue>(operand))
          candidates.insert(used);
        else if (isa<Constant>(operand))
          users.push_back(cast<User>(operand));
      }
    global->eraseFromParent();
  }
}

/// Removes Clang's registration from `module`, and returns what it registered.
Handles takeClangRegistration(Module &module) {
  Handles handles;
  if (Function *registration = module.getFunction("__cuda_register_globals"))
    for (Instruction &instruction : registration->getEntryBlock())
      if (auto *call = dyn_cast<CallInst>(&instruction)) {
        StringRef name;
        getConstantStringInfo(call->getArgOperand(2), name);
        handles[cast<GlobalValue>(call->getArgOperand(1))] = name.str();
      }

  Function *constructor = module.getFunction("__cuda_module_ctor");
  transformGlobalCtors(module, [&](Constant *entry) -> Constant * {
    return entry->getOperand(1) == constructor ? nullptr : entry;
  });
  // The constructor's data must go too, since some of it is in sections that NVIDIA's tools read.
  SetVector<GlobalValue *> candidates;
  for (GlobalValue &global : module.global_values())
    if (global.getName().starts_with("__fatbinwrap"))
      candidates.insert(&global);
  if (constructor)
    candidates.insert(constructor);
  eraseIfUnused(std::move(candidates), handles);
  return handles;
}

void rename(GlobalValue &value, const Twine &name) {
  value.setName(name);
  if (auto *object = dyn_cast<GlobalObject>(&value); object && object->hasComdat())
    object->setComdat(object->getParent()->getOrInsertComdat(object->getName()));
}

/// Strips the debug information of stubs and shadows, so that a debugger finds only the device's
/// kernel or variable under a name.
void hideStubsAndShadows(Module &module, const Handles &handles) {
  for (Function &function : module)
    if (function.getName().contains("__device_stub__"))
      stripDebugInfo(function);
  SmallPtrSet<Metadata *, 8> shadows;
  for (GlobalValue *handle : make_first_range(handles))
    if (auto *shadow = dyn_cast<GlobalVariable>(handle)) {
      shadows.insert(shadow->getMetadata(LLVMContext::MD_dbg));
      shadow->eraseMetadata(LLVMContext::MD_dbg);
    }
  for (DICompileUnit *unit : module.debug_compile_units()) {
    SmallVector<Metadata *> kept(unit->getGlobalVariables().begin(),
                                 unit->getGlobalVariables().end());
    erase_if(kept, [&](Metadata *variable) { return shadows.contains(variable); });
    unit->replaceGlobalVariables(MDTuple::get(module.getContext(), kept));
  }
}

/// Renames each stub from __device_stub__ to its kernel's name, because code built by the host
/// compiler refers to it by that name.
void nameStubsAfterKernels(clang::CodeGenerator &generator, clang::ASTContext &ast) {
  std::unique_ptr<clang::MangleContext> mangler(ast.createMangleContext());
  for (GlobalValue &stub : generator.GetModule()->global_values()) {
    if (!stub.getName().contains("__device_stub__"))
      continue;
    // A stub has the kernel's source lines, and coverage must not count a launch as running them.
    if (auto *function = dyn_cast<Function>(&stub))
      function->addFnAttr(Attribute::NoProfile);
    const auto *kernel = declarationOf<clang::FunctionDecl>(generator, stub);
    if (!kernel || !kernel->hasAttr<clang::CUDAGlobalAttr>() || stub.hasLocalLinkage())
      continue;
    std::string name;
    raw_string_ostream stream(name);
    if (mangler->shouldMangleDeclName(kernel))
      mangler->mangleName({kernel, clang::KernelReferenceKind::Kernel}, stream);
    else
      stream << kernel->getName();
    rename(stub, name);
  }
}

/// A stub only lists the addresses of its parameters. Optimising it, or copying it into every
/// launch, gains nothing, and a file of templates has hundreds.
void leaveStubsUnoptimised(Module &module) {
  for (Function &stub : codegen::definedFunctions(module))
    if (stub.getName().contains("__device_stub__")) {
      for (Attribute::AttrKind kind : {Attribute::AlwaysInline, Attribute::MinSize,
                                       Attribute::OptimizeForDebugging, Attribute::OptimizeForSize})
        stub.removeFnAttr(kind);
      stub.addFnAttr(Attribute::NoInline);
      stub.addFnAttr(Attribute::OptimizeNone);
    }
}

/// Makes host code refer to each __managed__ variable's device definition instead of a shadow.
void shareManagedVariables(clang::CodeGenerator &generator, const Handles &handles) {
  for (GlobalVariable &shadow : generator.GetModule()->globals()) {
    const clang::Decl *variable = declarationOf(generator, shadow);
    if (!variable || !isManaged(*variable))
      continue;
    std::string name = handles.contains(&shadow) ? handles.lookup(&shadow) : shadow.getName().str();
    shadow.setName(codegen::kDeviceSymbolPrefix + name);
    shadow.setInitializer(nullptr);
    shadow.setComdat(nullptr);
    shadow.setLinkage(GlobalValue::ExternalLinkage);
    shadow.setDSOLocal(!shadow.hasDefaultVisibility());
    shadow.eraseMetadata(LLVMContext::MD_dbg);
  }
}

/// Returns a new function that calls `callee` with `arguments`.
Function *defineCaller(Module &module, StringRef name, StringRef callee,
                       ArrayRef<Value *> arguments) {
  IRBuilder<> builder(module.getContext());
  Function *caller =
      Function::createWithDefaultAttr(FunctionType::get(builder.getVoidTy(), false),
                                      GlobalValue::InternalLinkage, 0, name, &module);
  builder.SetInsertPoint(BasicBlock::Create(module.getContext(), "", caller));
  auto types = map_to_vector(arguments, [](Value *argument) { return argument->getType(); });
  builder.CreateCall(
      module.getOrInsertFunction(callee, FunctionType::get(builder.getVoidTy(), types, false)),
      arguments);
  builder.CreateRetVoid();
  return caller;
}

void addRegistration(Module &module, const Handles &handles) {
  IRBuilder<> builder(module.getContext());
  auto *symbolType = StructType::get(builder.getPtrTy(), builder.getPtrTy());
  SmallVector<Constant *> symbols;
  for (const auto &[handle, name] : handles)
    symbols.push_back(ConstantStruct::get(
        symbolType, builder.CreateGlobalString(name, "", /*AddressSpace=*/0, &module), handle));
  auto *tableType = ArrayType::get(symbolType, symbols.size());
  auto *table =
      new GlobalVariable(module, tableType, /*isConstant=*/true, GlobalValue::PrivateLinkage,
                         ConstantArray::get(tableType, symbols), "__cucc_handles");
  Constant *record = module.getOrInsertGlobal(codegen::kModuleRecordName, builder.getInt8Ty());
  appendToGlobalCtors(module,
                      defineCaller(module, "__cucc_load", "__cucc_register_module",
                                   {record, table, builder.getInt32(symbols.size())}),
                      kRegistrationPriority);
  appendToGlobalDtors(module,
                      defineCaller(module, "__cucc_unload", "__cucc_unregister_module", {record}),
                      kRegistrationPriority);
}

} // namespace

void registerDeviceCode(clang::CodeGenerator &generator, clang::ASTContext &ast, bool isDebugged) {
  Module &module = *generator.GetModule();
  Handles handles = takeClangRegistration(module);
  if (isDebugged)
    hideStubsAndShadows(module, handles);
  leaveStubsUnoptimised(module);
  nameStubsAfterKernels(generator, ast);
  shareManagedVariables(generator, handles);
  addRegistration(module, handles);
}

} // namespace cucc::cudafe

// nvcc links device code separately from host code. Each file is its own device program, or with
// -rdc, each executable or shared library is. With cucc, the host's linker and loader link both
// kinds of code, and would merge symbols of the same name from different device programs. This file
// sets linkage and visibility to keep them apart.
#include "cudafe/ir/Linkage.h"

#include "codegen/ir/PortableIr.h"
#include "cudafe/support/CudaDecls.h"
#include "cudafe/support/OptionalSymbols.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

using namespace clang;
using llvm::GlobalValue;

namespace cucc::cudafe {
namespace {

constexpr llvm::StringLiteral kOptionalAttribute = "cucc.optional";

void makeInternal(llvm::GlobalObject &object) {
  object.setComdat(nullptr);
  object.setLinkage(GlobalValue::InternalLinkage);
}

/// Gives the name of `stub` to a weak alias, which the stub's own file does not use.
void exportThroughAlias(llvm::GlobalObject &stub) {
  auto *alias = llvm::GlobalAlias::create(GlobalValue::WeakAnyLinkage, "", &stub);
  alias->setVisibility(stub.getVisibility());
  alias->takeName(&stub);
  stub.setName(alias->getName() + ".own");
}

/// Makes the constant tables that point to `referenced` writable. Under -fno-pie a constant cannot
/// be relocated at load time, so the linker would give the program its own copy of a library's
/// symbol. That is not allowed for a protected symbol.
void makeTablesWritable(llvm::Constant &referenced) {
  for (llvm::User *user : referenced.users())
    if (auto *table = dyn_cast<llvm::GlobalVariable>(user))
      table->setConstant(false);
    else if (isa<llvm::ConstantAggregate, llvm::ConstantExpr>(user))
      makeTablesWritable(*cast<llvm::Constant>(user));
}

} // namespace

llvm::DenseSet<const GlobalValue *>
reachedFrom(const llvm::Module &module, llvm::function_ref<bool(const GlobalValue &)> isRoot) {
  llvm::SetVector<const llvm::Constant *> constants;
  for (const GlobalValue &value : module.global_values())
    if (isRoot(value))
      constants.insert(&value);
  const auto addOperands = [&](const llvm::User &user) {
    for (const llvm::Value *operand : user.operand_values())
      if (isa<llvm::Constant>(operand) && !isa<llvm::ConstantData>(operand))
        constants.insert(cast<llvm::Constant>(operand));
  };
  llvm::DenseSet<const GlobalValue *> reached;
  for (size_t i = 0; i < constants.size(); ++i) {
    const llvm::Constant *constant = constants[i];
    addOperands(*constant);
    if (const auto *function = dyn_cast<llvm::Function>(constant))
      llvm::for_each(instructions(*function), addOperands);
    if (const auto *global = dyn_cast<GlobalValue>(constant))
      reached.insert(global);
  }
  return reached;
}

void setHostLinkage(CodeGenerator &generator, const Job &job) {
  for (llvm::GlobalObject &object : generator.GetModule()->global_objects()) {
    const NamedDecl *entity = object.hasLocalLinkage() ? nullptr : declarationOf(generator, object);
    // A managed variable has no shadow, and its one symbol is the device's.
    if (!entity || isManaged(*entity))
      continue;
    if (isHiddenEntity(*entity, job))
      object.setVisibility(GlobalValue::HiddenVisibility);
    const auto *function = dyn_cast<FunctionDecl>(entity);
    if (!function || object.isDeclarationForLinker() || !isStaticTemplateKernel(*function, job))
      continue;
    // Export an explicit instance, so that a file without the template's definition can still
    // launch it, as it could before nvcc 13.
    if (isExplicitInstance(*function))
      exportThroughAlias(object);
    makeInternal(object);
  }
}

// A program that loads PTX finds even static variables and kernels by name, and may write to the
// variables. nvcc names those of the global scope as if they were not static.
void exposeStatics(CodeGenerator &generator) {
  llvm::Module &module = *generator.GetModule();
  for (llvm::GlobalVariable &variable : module.globals()) {
    const auto *source = declarationOf<VarDecl>(generator, variable);
    if (!source || !source->isFileVarDecl() || source->isExternallyVisible() ||
        source->hasAttr<CUDASharedAttr>())
      continue;
    if (!source->getType().isConstQualified())
      variable.setExternallyInitialized(true);
    else if (!isDeviceVariable(*source))
      continue;
    variable.setLinkage(GlobalValue::ExternalLinkage);
    if (isInGlobalNamespace(*source) && !isa<VarTemplateSpecializationDecl>(source))
      variable.setName(source->getName());
  }
  for (llvm::Function &function : module)
    if (StringRef name = function.getName();
        function.getCallingConv() == llvm::CallingConv::PTX_Kernel && name.consume_front("_ZL"))
      function.setName("_Z" + name.str());
}

// Clang exports static kernels and variables, under names made from a hash of the file and its
// options. Two builds of one file would then clash, or share one copy.
void internaliseDeviceEntities(CodeGenerator &generator) {
  llvm::Module &module = *generator.GetModule();
  SmallVector<GlobalValue *> internal;
  for (llvm::GlobalObject &object : module.global_objects()) {
    const NamedDecl *entity = object.hasLocalLinkage() || object.isDeclarationForLinker()
                                  ? nullptr
                                  : declarationOf(generator, object);
    if (entity && isKernelOrDeviceVariable(*entity) && !entity->isExternallyVisible() &&
        !(isa<VarDecl>(entity) && cast<VarDecl>(entity)->isStaticLocal())) {
      makeInternal(object);
      internal.push_back(&object);
    }
  }
  if (!internal.empty())
    llvm::appendToCompilerUsed(module, internal);
}

void markOptionalFunctions(CodeGenerator &generator) {
  llvm::Module &module = *generator.GetModule();
  const auto needed = reachedFrom(module, [&](const GlobalValue &value) {
    const NamedDecl *entity = declarationOf(generator, value);
    return entity && isKernelOrDeviceVariable(*entity) &&
           (isa<VarDecl>(entity) || entity->isReferenced());
  });
  for (llvm::Function &function : module)
    if (function.isDeclaration() && !function.isIntrinsic() && !needed.contains(&function))
      if (const auto *source = declarationOf<FunctionDecl>(generator, function);
          source && !isInSystemHeader(*source))
        function.addFnAttr(kOptionalAttribute);
}

void listOptionalFunctions(llvm::Module &linked) {
  for (const llvm::Function &function : linked)
    if (function.isDeclaration() && function.hasFnAttribute(kOptionalAttribute))
      linked.appendModuleInlineAsm(
          (".set \"" + kOptionalSymbolPrefix + function.getName() + "\", 0").str());
}

// Hidden visibility would not work, since one device link may cover the objects of several shared
// libraries. The symbols are made protected by an assembler directive and not in the IR, because
// LLVM addresses a protected symbol directly, which GNU ld before 2.40 refuses in a shared library.
void protectDeviceSymbols(llvm::Module &linked) {
  std::string directives;
  for (GlobalValue &value : linked.global_values()) {
    if (!value.getName().starts_with(codegen::kDeviceSymbolPrefix) || value.hasLocalLinkage() ||
        !value.hasDefaultVisibility())
      continue;
    if (!value.isDeclarationForLinker())
      directives += ".protected \"" + value.getName().str() + "\"\n";
    else if (linked.getPICLevel() == llvm::PICLevel::NotPIC)
      makeTablesWritable(value);
  }
  linked.appendModuleInlineAsm(directives);
}

} // namespace cucc::cudafe

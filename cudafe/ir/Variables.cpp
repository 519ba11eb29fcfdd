#include "cudafe/ir/Variables.h"

#include "cucc/abi/device.h"
#include "cudafe/ir/Linkage.h"
#include "cudafe/support/CudaDecls.h"

#include <llvm/Support/FormatVariadic.h>

#include <map>

using namespace clang;
using llvm::GlobalVariable;

namespace cucc::cudafe {
namespace {

/// Returns the globals that stand for variables of the source, each with its last declaration.
SmallVector<std::pair<GlobalVariable *, const VarDecl *>> variablesOf(CodeGenerator &generator) {
  SmallVector<std::pair<GlobalVariable *, const VarDecl *>> variables;
  for (GlobalVariable &global : generator.GetModule()->globals())
    if (const auto *source = declarationOf<VarDecl>(generator, global);
        source && global.getValueType()->isSized())
      variables.emplace_back(&global, source->getMostRecentDecl());
  return variables;
}

uint64_t sizeOf(const GlobalVariable &global) {
  return global.getDataLayout().getTypeAllocSize(global.getValueType());
}

/// A copy has the name of its shadow after this prefix.
constexpr llvm::StringLiteral kCopyPrefix = "__cucc_copy.";

class ConstantCopier : public ASTConsumer {
public:
  explicit ConstantCopier(CodeGenerator &generator) : generator(generator) {}

  void HandleTranslationUnit(ASTContext &ast) override {
    if (ast.getDiagnostics().hasErrorOccurred())
      return;
    std::map<StringRef, const VarDecl *> constants;
    for (const VarDecl *used : ast.CUDADeviceVarODRUsedByHost)
      if (const VarDecl *variable = used->getDefinition(); variable && isConstant(*variable))
        constants[generator.GetMangledName(variable)] = variable;
    for (const auto &[name, variable] : constants) {
      const SourceLocation at = variable->getLocation();
      auto *copy = VarDecl::Create(ast, ast.getTranslationUnitDecl(), at, at,
                                   &ast.Idents.get((kCopyPrefix + name).str()), variable->getType(),
                                   nullptr, SC_Static);
      copy->setInit(const_cast<Expr *>(variable->getAnyInitializer()));
      copy->addAttr(AsmLabelAttr::CreateImplicit(ast, copy->getName()));
      copy->addAttr(NoDebugAttr::CreateImplicit(ast));
      copy->addAttr(NoDestroyAttr::CreateImplicit(ast));
      generator.GetAddrOfGlobal(copy, /*isForDefinition=*/false);
      generator.HandleTopLevelDecl(DeclGroupRef(copy));
    }
  }

private:
  static bool isConstant(const VarDecl &variable) {
    const Expr *value = variable.getAnyInitializer();
    return isDeviceVariable(variable) && !isManaged(variable) && variable.isFileVarDecl() &&
           variable.getType().isConstQualified() && value && !variable.isTemplated() &&
           variable.hasConstantInitialization();
  }

  CodeGenerator &generator;
};

} // namespace

std::unique_ptr<ASTConsumer> createConstantCopier(CodeGenerator &generator) {
  return std::make_unique<ConstantCopier>(generator);
}

void initialiseConstantShadows(CodeGenerator &generator) {
  llvm::Module &module = *generator.GetModule();
  for (GlobalVariable &copy : llvm::make_early_inc_range(module.globals())) {
    StringRef name = llvm::GlobalValue::dropLLVMManglingEscape(copy.getName());
    if (!name.consume_front(kCopyPrefix))
      continue;
    if (GlobalVariable *shadow = module.getNamedGlobal(name); shadow && !shadow->isDeclaration()) {
      shadow->replaceInitializer(copy.getInitializer());
      copy.replaceAllUsesWith(shadow);
      copy.eraseFromParent();
    }
  }
}

void defineExternVariables(CodeGenerator &generator, Side side, const Job &job) {
  for (const auto [global, source] : variablesOf(generator)) {
    if (!global->isDeclaration() || !isDeviceVariable(*source) ||
        source->hasAttr<CUDASharedAttr>() || source->getType()->isIncompleteType() ||
        isInToolkitHeader(*source->getFirstDecl(), job))
      continue;
    // Host code may define a variable of this name.
    global->setLinkage(side == Side::Host ? GlobalVariable::WeakAnyLinkage
                                          : GlobalVariable::ExternalLinkage);
    global->setInitializer(llvm::Constant::getNullValue(global->getValueType()));
    if (side == Side::Device) {
      global->setExternallyInitialized(true);
      report(source->getASTContext().getDiagnostics(), source->getLocation(),
             "the extern variable %0 is treated as this file's own; using another file's needs "
             "-rdc=true",
             /*isError=*/false)
          << source;
    }
  }
}

void internaliseHostConstants(CodeGenerator &generator) {
  for (const auto [global, source] : variablesOf(generator))
    if (!global->isDeclaration() && source->hasAttr<CUDAConstantAttr>() &&
        !isDeviceVariable(*source)) {
      global->setComdat(nullptr);
      global->setLinkage(GlobalVariable::InternalLinkage);
      global->setExternallyInitialized(false);
    }
}

llvm::Error checkConstantMemory(CodeGenerator &generator) {
  uint64_t bytes = 0;
  for (const auto [global, source] : variablesOf(generator))
    if (hasWritten<CUDAConstantAttr>(*source) && global->isExternallyInitialized() &&
        !global->hasLocalLinkage())
      bytes += sizeOf(*global);
  if (bytes <= abi::kMaxConstantBytes)
    return llvm::Error::success();
  return llvm::createStringError(
      llvm::formatv("{}: error: the __constant__ variables take {} bytes, and the limit is {}",
                    generator.GetModule()->getSourceFileName(), bytes, abi::kMaxConstantBytes));
}

void moveLargeShadowsAway(CodeGenerator &generator) {
  constexpr uint64_t kLargeBytes = 1 << 20;
  for (const auto [global, source] : variablesOf(generator))
    if (isDeviceVariable(*source) && !isManaged(*source) && sizeOf(*global) >= kLargeBytes)
      global->setCodeModel(llvm::CodeModel::Large);
}

} // namespace cucc::cudafe

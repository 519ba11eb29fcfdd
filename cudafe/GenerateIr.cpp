// Generates IR, and finishes it with what only the syntax tree can tell.
#include "cudafe/GenerateIr.h"

#include "cucc/abi/device.h"
#include "cudafe/DebugInfo.h"
#include "cudafe/Linkage.h"
#include "cudafe/OptionalWarnings.h"
#include "cudafe/Registration.h"
#include "cudafe/dialect/Dialect.h"

#include <clang/Basic/Builtins.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

using namespace clang;

namespace cucc::cudafe {
namespace {

/// Clang also calls these for its own math builtins, and the device has them under the same names.
bool isMathLibraryFunction(const FunctionDecl &function) {
  unsigned builtin = function.getBuiltinID();
  const char *header =
      builtin ? function.getASTContext().BuiltinInfo.getHeaderName(builtin) : nullptr;
  return header && StringRef(header) == "math.h";
}

/// Gives each function of the other side that this side names a body that fails as an assertion.
void defineWrongSideCallees(CodeGenerator &generator, Side side) {
  llvm::Module &module = *generator.GetModule();
  for (llvm::Function &function : module) {
    // Clang turns the device's printf into a call of vprintf, which is not the host's.
    if (!function.isDeclaration() || function.isIntrinsic() || function.getName() == "vprintf")
      continue;
    const auto *callee =
        dyn_cast_if_present<FunctionDecl>(generator.GetDeclForMangledName(function.getName()));
    if (!callee || isMathLibraryFunction(*callee) ||
        dialect::executionSpace(*callee) !=
            (side == Side::Host ? CUDAFunctionTarget::Device : CUDAFunctionTarget::Host))
      continue;
    PresumedLoc at =
        callee->getASTContext().getSourceManager().getPresumedLoc(callee->getLocation());
    llvm::IRBuilder<> builder(llvm::BasicBlock::Create(module.getContext(), "", &function));
    llvm::Type *text = builder.getPtrTy();
    builder.CreateCall(
        module.getOrInsertFunction(side == Side::Host ? "__assert_fail" : "__cucc_assert_fail",
                                   builder.getVoidTy(), text, text, builder.getInt32Ty(), text),
        {builder.CreateGlobalString(side == Side::Host
                                        ? "only the device calls a __device__ function"
                                        : "only the host calls a __host__ function"),
         builder.CreateGlobalString(at.isValid() ? at.getFilename() : ""),
         builder.getInt32(at.isValid() ? at.getLine() : 0),
         builder.CreateGlobalString(callee->getQualifiedNameAsString())});
    builder.CreateUnreachable();
    function.setVisibility(llvm::GlobalValue::DefaultVisibility);
    function.setLinkage(llvm::GlobalValue::InternalLinkage);
    function.setSubprogram(nullptr);
    function.removeFnAttr(llvm::Attribute::Memory);
    function.removeFnAttr(llvm::Attribute::WillReturn);
  }
}

/// Clang's own `srcloc` means nothing once its source manager is gone.
void locateInlineAsm(llvm::Module &module, const SourceManager &sources) {
  llvm::LLVMContext &context = module.getContext();
  for (llvm::Function &function : module)
    for (llvm::Instruction &instruction : llvm::instructions(function))
      if (llvm::MDNode *encoded = instruction.getMetadata("srcloc")) {
        PresumedLoc at = sources.getPresumedLoc(SourceLocation::getFromRawEncoding(
            llvm::mdconst::extract<llvm::ConstantInt>(encoded->getOperand(0))->getZExtValue()));
        instruction.setMetadata("srcloc", nullptr);
        if (at.isInvalid())
          continue;
        std::string text =
            llvm::formatv("{0}:{1}:{2}", at.getFilename(), at.getLine(), at.getColumn());
        instruction.setMetadata("cucc.location",
                                llvm::MDNode::get(context, llvm::MDString::get(context, text)));
      }
}

/// On a GPU any byte but 0 is a true bool, and programs fill arrays of them with 0xff.
void loosenBools(llvm::Module &module) {
  for (llvm::Function &function : module)
    for (llvm::Instruction &instruction : llvm::make_early_inc_range(instructions(function))) {
      auto *byte = isa<llvm::TruncInst>(instruction) && instruction.getType()->isIntegerTy(1)
                       ? dyn_cast<llvm::LoadInst>(instruction.getOperand(0))
                       : nullptr;
      if (!byte)
        continue;
      byte->setMetadata(llvm::LLVMContext::MD_range, nullptr);
      instruction.replaceAllUsesWith(llvm::IRBuilder<>(&instruction).CreateIsNotNull(byte));
      instruction.eraseFromParent();
    }
}

/// A GPU's assembler would refuse the unit.
llvm::Error checkConstantMemory(const llvm::Module &module) {
  constexpr unsigned kConstantSpace = 4;
  uint64_t bytes = 0;
  for (const llvm::GlobalVariable &variable : module.globals())
    if (variable.getAddressSpace() == kConstantSpace && variable.isExternallyInitialized() &&
        !variable.hasLocalLinkage())
      bytes += module.getDataLayout().getTypeAllocSize(variable.getValueType());
  if (bytes <= abi::kMaxConstantBytes)
    return llvm::Error::success();
  return llvm::createStringError(
      llvm::formatv("{}: error: the __constant__ variables take {} bytes, and the limit is {}",
                    module.getSourceFileName(), bytes, abi::kMaxConstantBytes));
}

/// A program that loads PTX finds even static variables and kernels by name, and may write to the
/// variables. nvcc names those of the global scope as if they were not static.
void exposeStatics(CodeGenerator &generator) {
  llvm::Module &module = *generator.GetModule();
  for (llvm::GlobalVariable &variable : module.globals()) {
    const auto *source =
        dyn_cast_or_null<VarDecl>(generator.GetDeclForMangledName(variable.getName()));
    if (!source || !source->isFileVarDecl() || source->isExternallyVisible() ||
        source->hasAttr<CUDASharedAttr>() || source->getType().isConstQualified())
      continue;
    variable.setLinkage(llvm::GlobalValue::ExternalLinkage);
    variable.setExternallyInitialized(true);
    if (source->getDeclContext()->getRedeclContext()->isTranslationUnit() &&
        !isa<VarTemplateSpecializationDecl>(source))
      variable.setName(source->getName());
  }
  for (llvm::Function &function : module)
    if (StringRef name = function.getName();
        function.getCallingConv() == llvm::CallingConv::PTX_Kernel && name.consume_front("_ZL"))
      function.setName("_Z" + name.str());
}

class IrAction : public ASTFrontendAction {
public:
  IrAction(Pass &pass, llvm::LLVMContext &context, std::unique_ptr<llvm::Module> &result)
      : pass(pass), context(context), result(result) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler,
                                                 StringRef input) override {
    context.setDiscardValueNames(pass.job.device.keepStem.empty());
    std::unique_ptr<CodeGenerator> consumer = CreateLLVMCodeGen(compiler, input, context);
    generator = consumer.get();
    if (pass.side == Side::Device && pass.job.device.debug && pass.job.product == Product::Object)
      return describingDeclarations(std::move(consumer));
    return consumer;
  }

  void ExecuteAction() override {
    ASTFrontendAction::ExecuteAction();
    if (pass.side == Side::Host && !pass.diagnostics.hasErrors())
      giveOptionalWarnings(getCompilerInstance().getASTContext(), pass.job);
    if (pass.diagnostics.hasErrors() || !generator->GetModule())
      return;
    CompilerInstance &compiler = getCompilerInstance();
    defineWrongSideCallees(*generator, pass.side);
    if (pass.side == Side::Host) {
      setHostLinkage(*generator, pass.job);
      registerDeviceCode(*generator, compiler.getASTContext(), pass.job.device.debug);
    } else {
      loosenBools(*generator->GetModule());
      locateInlineAsm(*generator->GetModule(), compiler.getSourceManager());
      pass.diagnostics.add(checkConstantMemory(*generator->GetModule()));
      if (pass.job.product == Product::Ptx && !pass.job.device.relocatable)
        exposeStatics(*generator);
      if (pass.job.product == Product::Object && pass.job.device.relocatable)
        internaliseDeviceEntities(*generator);
    }
    result = generator->ReleaseModule();
  }

private:
  Pass &pass;
  llvm::LLVMContext &context;
  std::unique_ptr<llvm::Module> &result;
  CodeGenerator *generator = nullptr;
};

} // namespace

std::unique_ptr<llvm::Module> generateIr(Pass &pass, llvm::LLVMContext &context) {
  std::unique_ptr<llvm::Module> module;
  return pass.run(std::make_unique<IrAction>(pass, context, module)) ? std::move(module) : nullptr;
}

} // namespace cucc::cudafe

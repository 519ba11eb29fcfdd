// Runs Clang's code generator, and then corrects its IR where nvcc differs. That happens here
// because most corrections need the syntax tree, which is gone when the compilation ends.
#include "cudafe/ir/GenerateIr.h"

#include "cucc/abi/device.h"
#include "cudafe/dialect/Dialect.h"
#include "cudafe/ir/DebugInfo.h"
#include "cudafe/ir/Linkage.h"
#include "cudafe/ir/Registration.h"

#include <clang/Basic/Builtins.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Support/NVPTXAddrSpace.h>

using namespace clang;

namespace cucc::cudafe {
namespace {

/// Whether `function` is from <math.h>. The device has these under the host's names, and Clang
/// calls them for its own math builtins.
bool isMathLibraryFunction(const FunctionDecl &function) {
  unsigned builtin = function.getBuiltinID();
  const char *header =
      builtin ? function.getASTContext().BuiltinInfo.getHeaderName(builtin) : nullptr;
  return header && StringRef(header) == "math.h";
}

/// Gives a body to each function of the other side that this side refers to. The body fails an
/// assertion.
void defineWrongSideCallees(CodeGenerator &generator, Side side) {
  llvm::Module &module = *generator.GetModule();
  for (llvm::Function &function : module) {
    // Clang turns the device's printf into a call of vprintf, which is not the host's.
    if (!function.isDeclaration() || function.isIntrinsic() || function.getName() == "vprintf")
      continue;
    const auto *callee = declarationOf<FunctionDecl>(generator, function);
    if (!callee || isMathLibraryFunction(*callee) ||
        executionSpace(*callee) !=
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

/// Replaces the `srcloc` of inline PTX with its file, line and column. A `srcloc` means nothing
/// once Clang's source manager is gone.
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

/// Treats any nonzero byte as a true bool, as a GPU does. Programs fill arrays of bool with 0xff.
void treatNonzeroBytesAsTrue(llvm::Module &module) {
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

/// Refuses a unit with more constant memory than a GPU has, as ptxas does.
llvm::Error checkConstantMemory(const llvm::Module &module) {
  uint64_t bytes = 0;
  for (const llvm::GlobalVariable &variable : module.globals())
    if (variable.getAddressSpace() == llvm::NVPTXAS::ADDRESS_SPACE_CONST &&
        variable.isExternallyInitialized() && !variable.hasLocalLinkage())
      bytes += module.getDataLayout().getTypeAllocSize(variable.getValueType());
  if (bytes <= abi::kMaxConstantBytes)
    return llvm::Error::success();
  return llvm::createStringError(
      llvm::formatv("{}: error: the __constant__ variables take {} bytes, and the limit is {}",
                    module.getSourceFileName(), bytes, abi::kMaxConstantBytes));
}

void finishDeviceIr(Compilation &device, CodeGenerator &generator, ASTContext &ast) {
  const Job &job = device.job;
  llvm::Module &module = *generator.GetModule();
  treatNonzeroBytesAsTrue(module);
  locateInlineAsm(module, ast.getSourceManager());
  device.diagnostics.add(checkConstantMemory(module));
  if (job.product == Product::Ptx && !job.device.relocatable)
    exposeStatics(generator);
  if (job.product == Product::Object && job.device.relocatable)
    internaliseDeviceEntities(generator);
}

} // namespace

std::unique_ptr<llvm::Module> generateIr(Compilation &compilation, llvm::LLVMContext &context) {
  const Job &job = compilation.job;
  const bool isHost = compilation.side == Side::Host;
  context.setDiscardValueNames(job.device.keepStem.empty());
  CodeGenerator *generator = nullptr;
  const auto makeConsumer = [&]() -> std::unique_ptr<ASTConsumer> {
    std::unique_ptr<CodeGenerator> consumer =
        CreateLLVMCodeGen(*compilation.compiler, job.input, context);
    generator = consumer.get();
    if (!isHost && job.device.debug && job.product == Product::Object)
      return chain(createDeclarationDescriber(*generator), std::move(consumer));
    return consumer;
  };
  std::unique_ptr<llvm::Module> module;
  compilation.parse(makeConsumer, [&](ASTContext &ast) {
    if (isHost)
      dialect::giveOptionalWarnings(ast, job);
    if (job.program)
      dialect::rejectHostCode(*ast.getTranslationUnitDecl());
    if (!generator->GetModule())
      return;
    defineWrongSideCallees(*generator, compilation.side);
    if (isHost) {
      setHostLinkage(*generator, job);
      registerDeviceCode(*generator, ast, job.device.debug);
    } else {
      finishDeviceIr(compilation, *generator, ast);
    }
    module = generator->ReleaseModule();
  });
  return compilation.diagnostics.hasErrors() ? nullptr : std::move(module);
}

} // namespace cucc::cudafe

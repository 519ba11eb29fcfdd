// Runs Clang's code generator, and then corrects its IR where nvcc differs. That happens here
// because most corrections need the syntax tree, which is gone when the compilation ends.
#include "cudafe/ir/GenerateIr.h"

#include "cudafe/dialect/Dialect.h"
#include "cudafe/ir/Allocation.h"
#include "cudafe/ir/DebugInfo.h"
#include "cudafe/ir/HostConversions.h"
#include "cudafe/ir/Linkage.h"
#include "cudafe/ir/Registration.h"
#include "cudafe/ir/Variables.h"
#include "cudafe/ir/WrongSide.h"

#include <clang/CodeGen/ModuleBuilder.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

using namespace clang;

namespace cucc::cudafe {
namespace {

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

/// Clang lists the external kernels and variables that host code names, for a device linker that
/// sees no host code. The list may hold built-in variables, which have no fixed address.
void dropListOfHostUses(llvm::Module &module) {
  llvm::GlobalVariable *list = module.getNamedGlobal("__clang_gpu_used_external");
  if (!list)
    return;
  llvm::removeFromUsedLists(module, [&](llvm::Constant *used) { return used == list; });
  list->removeDeadConstantUsers();
  list->eraseFromParent();
}

void finishDeviceIr(Compilation &device, CodeGenerator &generator, ASTContext &ast) {
  const Job &job = device.job;
  llvm::Module &module = *generator.GetModule();
  treatNonzeroBytesAsTrue(module);
  locateInlineAsm(module, ast.getSourceManager());
  device.diagnostics.add(checkConstantMemory(generator));
  defineAllocationFunctions(generator, job.device.relocatable);
  if (!job.device.relocatable)
    internaliseHostConstants(generator);
  if (job.product == Product::Ptx && !job.device.relocatable)
    exposeStatics(generator);
  if (job.product == Product::Object && job.device.relocatable) {
    internaliseDeviceEntities(generator);
    markOptionalFunctions(generator);
  }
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
    if (isHost)
      return chain(createConstantCopier(*generator), std::move(consumer));
    if (job.device.debug && job.product == Product::Object)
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
    dropListOfHostUses(*generator->GetModule());
    failWrongSideUses(*generator, compilation.side, job);
    if (!job.device.relocatable)
      defineExternVariables(*generator, compilation.side, job);
    if (isHost) {
      if (!compilation.hostCompiler.isClang && ast.getTargetInfo().getTriple().isX86())
        convertToUnsignedAsGcc(*generator->GetModule());
      initialiseConstantShadows(*generator);
      moveLargeShadowsAway(*generator);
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

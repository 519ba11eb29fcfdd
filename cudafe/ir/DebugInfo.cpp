// DWARF expects a global to have a fixed address, but built-in and __shared__ variables have none.
// So each function describes them as its own local variables, through pointers that it stores on
// entry.
#include "cudafe/ir/DebugInfo.h"

#include "codegen/ir/BuiltinVariables.h"
#include "codegen/ir/PortableIr.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DynamicRecursiveASTVisitor.h>

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/Support/NVPTXAddrSpace.h>

using namespace llvm;

namespace cucc::cudafe {
namespace {

class DeclarationDescriber : public clang::ASTConsumer, clang::DynamicRecursiveASTVisitor {
public:
  explicit DeclarationDescriber(clang::ASTConsumer &generator) : generator(generator) {
    ShouldVisitTemplateInstantiations = true;
  }

  void HandleTranslationUnit(clang::ASTContext &ast) override {
    if (!ast.getDiagnostics().hasErrorOccurred())
      TraverseAST(ast);
  }

private:
  bool VisitVarDecl(clang::VarDecl *variable) override {
    if (variable->hasExternalStorage() && !variable->isTemplated() &&
        (variable->hasAttr<clang::CUDASharedAttr>() ||
         is_contained(codegen::kBuiltinVariables, variable->getName())))
      generator.CompleteExternalDeclaration(variable);
    return true;
  }

  clang::ASTConsumer &generator;
};

void addUsers(Value &value, SetVector<Function *> &functions) {
  for (User *user : value.users())
    if (auto *instruction = dyn_cast<Instruction>(user))
      functions.insert(instruction->getFunction());
    else if (isa<ConstantExpr>(user))
      addUsers(*user, functions);
}

void describeAsLocal(GlobalVariable &variable, const DIGlobalVariable &source, Function &function) {
  DISubprogram *subprogram = function.getSubprogram();
  if (!subprogram || function.isDeclaration())
    return;
  DIBuilder descriptions(*function.getParent(), false, subprogram->getUnit());
  auto *scope = dyn_cast_if_present<DILocalScope>(source.getScope());
  if (!scope || scope->getSubprogram() != subprogram)
    scope = subprogram;
  IRBuilder<> builder(&function.getEntryBlock().front());
  builder.SetCurrentDebugLocation({});
  AllocaInst *address = builder.CreateAlloca(builder.getPtrTy());
  builder.SetInsertPointPastAllocas(&function);
  builder.SetCurrentDebugLocation({});
  builder.CreateStore(ConstantExpr::getAddrSpaceCast(&variable, builder.getPtrTy()), address);
  descriptions.insertDeclare(
      address,
      descriptions.createAutoVariable(scope, source.getName(), source.getFile(), source.getLine(),
                                      source.getType()),
      descriptions.createExpression({dwarf::DW_OP_deref}),
      DILocation::get(function.getContext(), subprogram->getLine(), 0, scope),
      builder.GetInsertPoint());
}

void emitAssembly(IRBuilder<> &builder, const std::string &text) {
  builder.SetCurrentDebugLocation({});
  builder.CreateCall(InlineAsm::get(FunctionType::get(builder.getVoidTy(), false), text, "",
                                    /*hasSideEffects=*/true));
}

/// Marks `entry` as the outermost frame, so that a backtrace does not show the runtime's scheduler.
void endBacktracesIn(Function &entry) {
  entry.setUWTableKind(UWTableKind::Async);
  auto *call = cast<CallInst>(entry.getEntryBlock().getTerminator()->getPrevNode());
  call->setTailCallKind(CallInst::TCK_NoTail);
  IRBuilder<> builder(call);
  emitAssembly(builder, ".cfi_undefined rip");
}

/// A breakpoint on a kernel's name also stops at the symbol of that name, which is the stub that
/// host code calls to launch it. So the symbol moves into the kernel's prologue, as a jump to the
/// stub. The debugger then skips the prologue from both places, and sets one breakpoint.
void moveSymbolInto(Function &kernel, Function &stub) {
  const std::string name = stub.getName().str();
  stub.setName("cucc.launch." + name);
  Function *symbol = Function::Create(stub.getFunctionType(), GlobalValue::ExternalLinkage, name,
                                      stub.getParent());
  symbol->setVisibility(stub.getVisibility());
  stub.replaceAllUsesWith(symbol);
  stub.setVisibility(GlobalValue::DefaultVisibility);
  stub.setLinkage(GlobalValue::InternalLinkage);
  IRBuilder<> builder(kernel.getContext());
  builder.SetInsertPointPastAllocas(&kernel);
  // In assembly, a dollar sign starts an operand.
  const std::string quoted = '"' + join(split(name, '$'), "$$") + '"';
  emitAssembly(builder,
               formatv("jmp 1f; .globl {0}; .type {0}, @function; {0}: jmp \"cucc.launch.{1}; 1:",
                       quoted, quoted.substr(1)));
}

} // namespace

std::unique_ptr<clang::ASTConsumer> createDeclarationDescriber(clang::CodeGenerator &generator) {
  return std::make_unique<DeclarationDescriber>(generator);
}

void describeDeviceVariables(Module &module) {
  SmallVector<Metadata *> globals;
  for (GlobalVariable &variable : module.globals()) {
    SmallVector<DIGlobalVariableExpression *> descriptions;
    variable.getDebugInfo(descriptions);
    variable.eraseMetadata(LLVMContext::MD_dbg);
    if (descriptions.empty())
      continue;
    DIGlobalVariable *source = descriptions.front()->getVariable();
    SetVector<Function *> functions;
    if (codegen::isBuiltinVariable(variable)) {
      functions.insert_range(make_pointer_range(module.functions()));
    } else if (variable.getAddressSpace() == NVPTXAS::ADDRESS_SPACE_SHARED) {
      addUsers(variable, functions);
    } else {
      // The new description leaves out the GPU's address space.
      auto *plain = DIGlobalVariableExpression::get(module.getContext(), source,
                                                    DIExpression::get(module.getContext(), {}));
      variable.addDebugInfo(plain);
      globals.push_back(plain);
    }
    for (Function *function : functions)
      describeAsLocal(variable, *source, *function);
  }
  for (DICompileUnit *unit : module.debug_compile_units()) {
    for (DIGlobalVariableExpression *description : unit->getGlobalVariables())
      if (description->getExpression()->isConstant())
        globals.push_back(description);
    unit->replaceGlobalVariables(MDTuple::get(module.getContext(), globals));
  }
}

void prepareKernelsForDebugger(Module &module) {
  for (Function *entry : to_vector(make_pointer_range(module))) {
    StringRef name = entry->getName();
    Function *kernel = module.getFunction((name + ".body").str());
    if (!kernel || !name.consume_front(codegen::kDeviceSymbolPrefix))
      continue;
    endBacktracesIn(*entry);
    if (Function *stub = module.getFunction(name);
        stub && stub->isStrongDefinitionForLinker() && !stub->hasLocalLinkage())
      moveSymbolInto(*kernel, *stub);
  }
}

} // namespace cucc::cudafe

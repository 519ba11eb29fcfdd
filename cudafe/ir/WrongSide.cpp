// nvcc compiles some code that calls a function of the other side, reads one of its variables, or
// throws on the device (dialect/WrongSideCalls.cpp has the rules). Such code works as long as it
// does not take that path. On a GPU the path is undefined, and here it fails an assertion.
#include "cudafe/ir/WrongSide.h"

#include "cudafe/ir/Linkage.h"
#include "cudafe/support/CudaDecls.h"

#include <clang/Basic/Builtins.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace clang;

namespace cucc::cudafe {
namespace {

/// Emits a failed assertion of `rule`, which names `culprit` if there is one.
void emitFailure(llvm::IRBuilder<> &builder, Side side, StringRef rule, const NamedDecl *culprit) {
  const PresumedLoc at =
      culprit ? culprit->getASTContext().getSourceManager().getPresumedLoc(culprit->getLocation())
              : PresumedLoc();
  llvm::Type *text = builder.getPtrTy();
  builder.CreateCall(
      builder.GetInsertBlock()->getModule()->getOrInsertFunction(
          side == Side::Host ? "__assert_fail" : "__cucc_assert_fail", builder.getVoidTy(), text,
          text, builder.getInt32Ty(), text),
      {builder.CreateGlobalString(rule),
       builder.CreateGlobalString(at.isValid() ? at.getFilename() : ""),
       builder.getInt32(at.isValid() ? at.getLine() : 0),
       builder.CreateGlobalString(culprit ? culprit->getQualifiedNameAsString() : "")});
}

/// Ends each path at the point where it uses `value`.
void failAtUses(CodeGenerator &generator, llvm::GlobalValue &value, Side side, StringRef rule) {
  llvm::convertUsersOfConstantsToInstructions({&value});
  const auto isInCode = [](const llvm::Use &use) { return isa<llvm::Instruction>(use.getUser()); };
  // Ending one path may delete other uses.
  for (auto use = llvm::find_if(value.uses(), isInCode); use != value.use_end();
       use = llvm::find_if(value.uses(), isInCode)) {
    auto *place = cast<llvm::Instruction>(use->getUser());
    if (auto *merge = dyn_cast<llvm::PHINode>(place))
      place = llvm::SplitEdge(merge->getIncomingBlock(*use), merge->getParent())->getTerminator();
    const auto *variable = declarationOf<VarDecl>(generator, value);
    llvm::IRBuilder<> builder(place);
    emitFailure(builder, side, rule,
                variable ? variable : declarationOf(generator, *place->getFunction()));
    llvm::changeToUnreachable(place);
  }
}

/// Whether `function` is from <math.h>. The device has these under the host's names, and Clang
/// calls them for its own math builtins.
bool isMathLibraryFunction(const FunctionDecl &function) {
  unsigned builtin = function.getBuiltinID();
  const char *header =
      builtin ? function.getASTContext().BuiltinInfo.getHeaderName(builtin) : nullptr;
  return header && StringRef(header) == "math.h";
}

/// Gives a failing body to each function of the other side that this side refers to.
void defineCallees(CodeGenerator &generator, Side side) {
  for (llvm::Function &function : *generator.GetModule()) {
    // Clang turns the device's printf into a call of vprintf, which is not the host's.
    if (!function.isDeclaration() || function.isIntrinsic() || function.getName() == "vprintf")
      continue;
    const auto *callee = declarationOf<FunctionDecl>(generator, function);
    if (!callee || isMathLibraryFunction(*callee) ||
        executionSpace(*callee) !=
            (side == Side::Host ? CUDAFunctionTarget::Device : CUDAFunctionTarget::Host))
      continue;
    llvm::IRBuilder<> builder(llvm::BasicBlock::Create(function.getContext(), "", &function));
    emitFailure(builder, side,
                side == Side::Host ? "only the device calls a __device__ function"
                                   : "only the host calls a __host__ function",
                callee);
    builder.CreateUnreachable();
    // The file that defines a __device__ constructor or destructor has a version for the host.
    const bool mayBeElsewhere =
        side == Side::Host && callee->hasAttr<CUDAHostAttr>() && callee->isExternallyVisible();
    function.setVisibility(llvm::GlobalValue::DefaultVisibility);
    function.setLinkage(mayBeElsewhere ? llvm::GlobalValue::WeakAnyLinkage
                                       : llvm::GlobalValue::InternalLinkage);
    function.setSubprogram(nullptr);
    function.removeFnAttr(llvm::Attribute::Memory);
    function.removeFnAttr(llvm::Attribute::WillReturn);
  }
}

SourceLocation findUse(const VarDecl &variable, const FunctionDecl &user) {
  SourceLocation found;
  forEachEvaluated(*user.getDefinition(), [&](const Stmt &statement) {
    if (found.isInvalid() && declaresSameEntity(namedVariable(statement), &variable))
      found = statement.getBeginLoc();
  });
  return found.isValid() ? found : user.getLocation();
}

/// Reports the uses of the host's `variable` that __device__ or __global__ functions reach.
void rejectHostVariable(CodeGenerator &generator, llvm::GlobalVariable &global,
                        const VarDecl &variable) {
  llvm::convertUsersOfConstantsToInstructions({&global});
  llvm::SetVector<llvm::Function *> users;
  for (llvm::User *user : global.users())
    if (auto *instruction = dyn_cast<llvm::Instruction>(user))
      users.insert(instruction->getFunction());
  if (users.empty())
    return;
  const auto reached = reachedFrom(*generator.GetModule(), [&](const llvm::GlobalValue &value) {
    const auto *function = declarationOf<FunctionDecl>(generator, value);
    return function && isDeviceOnly(*function);
  });
  for (llvm::Function *function : users)
    if (const auto *user = declarationOf<FunctionDecl>(generator, *function);
        user && user->getDefinition() && reached.contains(function) &&
        !isWithinHostConstexpr(*user))
      report(variable.getASTContext().getDiagnostics(), findUse(variable, *user),
             "reference to __host__ variable %0 in device code")
          << &variable;
}

bool isInDeviceMemory(const VarDecl &variable) {
  return llvm::any_of(variable.redecls(), [](const VarDecl *declaration) {
    return declaration->hasAttr<CUDADeviceAttr>() || declaration->hasAttr<CUDAConstantAttr>() ||
           declaration->hasAttr<CUDASharedAttr>();
  });
}

} // namespace

void failWrongSideUses(CodeGenerator &generator, Side side, const Job &job) {
  llvm::Module &module = *generator.GetModule();
  for (llvm::GlobalVariable &global : llvm::make_early_inc_range(module.globals())) {
    const auto *variable =
        global.isDeclaration() ? declarationOf<VarDecl>(generator, global) : nullptr;
    if (!variable || isInDeviceMemory(*variable) == (side == Side::Device))
      continue;
    if (side == Side::Device) {
      rejectHostVariable(generator, global, *variable);
      failAtUses(generator, global, side, "only the host uses a host variable");
    } else if (isInToolkitHeader(*variable->getFirstDecl(), job)) {
      failAtUses(generator, global, side, "only the device uses a built-in variable");
    }
    // Even an unused declaration must be defined if it is hidden.
    if (global.use_empty())
      global.eraseFromParent();
  }
  for (StringRef name : {"__cxa_allocate_exception", "__cxa_throw", "__cxa_rethrow"})
    if (llvm::Function *step = module.getFunction(name); step && side == Side::Device)
      failAtUses(generator, *step, side, "only the host throws an exception");
  defineCallees(generator, side);
}

} // namespace cucc::cudafe

// Translates a module of PTX, as the driver API loads it: its variables, kernels and functions.
//
// Each parameter is copied to an alloca, so that ld.param and st.param are ordinary accesses, and
// the optimiser removes the copies. A kernel's array parameters cannot be written, so they are read
// in place.

#include "codegen/ptx/WholeModule.h"

#include "codegen/ir/Parameters.h"
#include "codegen/ir/PortableIr.h"
#include "codegen/ptx/Functions.h"
#include "codegen/ptx/Translator.h"
#include "codegen/ptx/Variables.h"
#include "cucc/abi/device.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Linker/Linker.h>

using namespace llvm;

namespace cucc::ptx {

constexpr StringLiteral kBodyBeginAttribute = "cucc-ptx-body-begin",
                        kBodyEndAttribute = "cucc-ptx-body-end";

std::optional<jit::TextRange> bodyOf(const Function &function) {
  if (!function.hasFnAttribute(kBodyBeginAttribute))
    return std::nullopt;
  return jit::TextRange{uint32_t(function.getFnAttributeAsParsedInteger(kBodyBeginAttribute)),
                        uint32_t(function.getFnAttributeAsParsedInteger(kBodyEndAttribute))};
}

static Error defineRoutine(Function &function, const Routine &routine, StringRef text) {
  if (!function.isDeclaration())
    return make_error<StatementError>(routine.text, "the function is already defined");
  if (!routine.isKernel || routine.linkage == "weak")
    function.setLinkage(linkageOf(routine.linkage));
  function.addFnAttr(kBodyBeginAttribute, utostr(routine.body.front().text.data() - text.data()));
  function.addFnAttr(kBodyEndAttribute, utostr(routine.body.back().text.data() + 1 - text.data()));
  if (routine.maxThreads)
    function.addFnAttr("nvvm.maxntid", std::to_string(routine.maxThreads));
  if (!routine.requiredBlockSize.empty())
    function.addFnAttr(codegen::kRequiredBlockSizeAttribute,
                       join(map_range(routine.requiredBlockSize,
                                      [](uint32_t extent) { return std::to_string(extent); }),
                            ","));

  Translator translator(function);
  IRBuilder<> &builder = translator.builder;
  builder.SetInsertPoint(BasicBlock::Create(function.getContext(), "", &function));
  translator.returnBlock = translator.newBlock("return");
  for (auto [argument, parameter] : zip(function.args(), routine.parameters)) {
    if (parameter.isArray && argument.getType()->isPointerTy())
      translator.declareAt(parameter, &argument);
    else
      builder.CreateStore(&argument, cantFail(translator.declare(parameter)));
  }
  SmallVector<std::pair<Value *, Type *>, 1> results;
  for (const Variable &result : routine.results)
    results.emplace_back(cantFail(translator.declare(result)),
                         passedType(storageType(result, function.getContext())));
  // The body gets a block of its own, so that allocas can still be added to the entry block.
  BasicBlock *body = translator.newBlock();
  builder.CreateBr(body);
  builder.SetInsertPoint(body);
  if (Error error = translator.translate(routine.body))
    return error;
  builder.CreateBr(translator.returnBlock);
  builder.SetInsertPoint(translator.returnBlock);
  SmallVector<Value *, 1> values;
  for (auto [storage, type] : results)
    values.push_back(builder.CreateLoad(type, storage));
  if (values.size() > 1)
    builder.CreateAggregateRet(values.data(), values.size());
  else
    builder.CreateRet(values.empty() ? nullptr : values.front());
  const std::vector<Translator::Jump> stray = translator.connectJumps();
  return stray.empty() ? Error::success() : stray.front().error();
}

/// Defines `variable`, which the unit may also declare as external any number of times.
static Error addVariable(Module &module, const Variable &variable) {
  GlobalValue *earlier = module.getNamedValue(variable.name);
  if (isa_and_nonnull<GlobalVariable>(earlier) && variable.linkage == "extern")
    return Error::success();
  if (earlier && !(isa<GlobalVariable>(earlier) && earlier->isDeclaration()))
    return make_error<StatementError>(variable.text, "the name is already defined");
  Expected<GlobalVariable *> defined = defineVariable(module, variable);
  if (!defined || !earlier)
    return defined.takeError();
  if (earlier->getType() != (*defined)->getType())
    return make_error<StatementError>(variable.text, "this differs from an earlier declaration");
  (*defined)->takeName(earlier);
  earlier->replaceAllUsesWith(*defined);
  earlier->eraseFromParent();
  return Error::success();
}

static Error translateUnit(Module &module, const Unit &unit, StringRef text) {
  for (const Routine &routine : unit.routines)
    if (Error error = declareFunction(module, routine))
      return error;
  uint64_t constantBytes = 0;
  for (const Variable &variable : unit.variables) {
    if (variable.space == "const" && (constantBytes += variable.bytes()) > abi::kMaxConstantBytes)
      return make_error<StatementError>(variable.text, "a unit may have at most " +
                                                           std::to_string(abi::kMaxConstantBytes) +
                                                           " bytes of constant memory");
    if (Error error = addVariable(module, variable))
      return error;
  }
  for (const Routine &routine : unit.routines)
    if (!routine.body.empty())
      if (Error error = defineRoutine(*module.getFunction(routine.name), routine, text))
        return error;
  for (const Alias &alias : unit.aliases)
    if (Error error = defineAlias(module, alias))
      return error;
  return Error::success();
}

Error link(Module &all, std::unique_ptr<Module> unit, unsigned flags) {
  std::string problem;
  all.getContext().setDiagnosticHandlerCallBack(
      [](const DiagnosticInfo *diagnostic, void *text) {
        raw_string_ostream stream(*static_cast<std::string *>(text));
        DiagnosticPrinterRawOStream printer(stream);
        diagnostic->print(printer);
      },
      &problem);
  bool failed = Linker::linkModules(all, std::move(unit), flags);
  all.getContext().setDiagnosticHandlerCallBack(nullptr);
  return failed ? createStringError("error: " + problem) : Error::success();
}

static Expected<std::unique_ptr<Module>> translateUnits(StringRef text, LLVMContext &context) {
  Expected<std::vector<Unit>> units = parseUnits(text);
  if (!units)
    return units.takeError();
  std::unique_ptr<Module> all;
  for (const Unit &unit : *units) {
    auto module = std::make_unique<Module>("ptx", context);
    module->setTargetTriple(Triple("nvptx64-nvidia-cuda"));
    module->setDataLayout(module->getTargetTriple().computeDataLayout());
    if (Error error = translateUnit(*module, unit, text))
      return error;
    if (!all)
      all = std::move(module);
    else if (Error error = link(*all, std::move(module)))
      return error;
  }
  if (!all)
    return createStringError("error: the text holds no PTX");
  bindSystemCalls(*all);
  // A module may declare one of the names that the translation itself uses, with another type.
  std::string problem;
  if (raw_string_ostream stream(problem); verifyModule(*all, &stream))
    return createStringError("error: the module is inconsistent: " + problem);
  return all;
}

Expected<std::unique_ptr<Module>> translateModule(StringRef text, LLVMContext &context) {
  Expected<std::unique_ptr<Module>> module = translateUnits(text, context);
  if (module)
    return module;
  return handleErrors(module.takeError(), [&](const StatementError &error) {
    StringRef before = text.take_front(error.statement.data() - text.data());
    size_t line = before.substr(before.rfind('\f') + 1).count('\n') + 1;
    return createStringError("line " + Twine(line) + ": error: " + error.message());
  });
}

} // namespace cucc::ptx

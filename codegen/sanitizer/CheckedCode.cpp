// The optimiser deletes, merges, narrows and speculates the very accesses that may be at fault. So
// an object also holds its IR from before any optimisation. Accesses are marked in that, and only
// then does it go through the passes that made the object's own code.

#include "codegen/sanitizer/CheckedCode.h"

#include "codegen/Passes.h"
#include "codegen/portable/Parameters.h"
#include "codegen/portable/Primitives.h"
#include "codegen/portable/WarpExchanges.h"
#include "codegen/sanitizer/InsertChecks.h"
#include "codegen/sanitizer/Isolate.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/Support/Compression.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// Undoes -G, which leaves the debugger to the object's own code, and __noinline__, since a check
/// knows more of a pointer whose variable it can see.
void allowOptimisation(Module &module) {
  stripNonLineTableDebugInfo(module);
  for (Function &function : module) {
    function.removeFnAttr(Attribute::OptimizeNone);
    function.removeFnAttr(Attribute::NoInline);
  }
}

/// That pass goes by addresses, which marks hide.
void markWarpExchangesBehindMarks(Module &module) {
  SmallVector<std::pair<Use *, Value *>> uses;
  for (Function &function : module)
    for (const Mark &mark : marksIn(function))
      for (Use &use : make_early_inc_range(mark.call->uses())) {
        uses.emplace_back(&use, mark.call);
        use.set(mark.pointer());
      }
  markWarpExchanges(module);
  for (const auto &[use, mark] : uses)
    use->set(mark);
}

void tidy(Module &module) {
  StripDebugInfo(module);
  runLlvmPasses(module, "function(sccp,early-cse,instcombine<no-verify-fixpoint>,adce,simplifycfg,"
                        "loop-mssa(licm))");
}

constexpr Pass kPreparation[] = {
    {"allow-optimisation", plainPass<allowOptimisation>},
    {"name-functions", plainPass<nameFunctionsInDebugInfo>},
    {"mark-accesses", plainPass<markAccesses>},
};

Error addChecks(Module &module, Tables &tables, const PassOptions &options) {
  auto between = [](ArrayRef<Pass> passes, StringRef first, StringRef end) {
    return passesFrom(passes, first).drop_back(passesFrom(passes, end).size());
  };
  for (const ArrayRef<Pass> passes :
       {ArrayRef(kPreparation), between(portablePasses(), "inline", "mark-warp-exchanges")})
    if (Error error = runPasses(passes, module, options))
      return error;
  markWarpExchangesBehindMarks(module);
  if (Error error = runPasses(between(fiberPasses(), "insert-convergence", "relax-private-atomics"),
                              module, options))
    return error;
  insertChecks(module, tables);
  return Error::success();
}

Expected<std::unique_ptr<Module>> readLazily(const abi::Checkable &checkable,
                                             LLVMContext &context) {
  SmallVector<uint8_t, 0> bitcode;
  if (Error error = compression::zstd::decompress(
          {static_cast<const uint8_t *>(checkable.bitcode), checkable.compressedBytes}, bitcode,
          checkable.bytes))
    return error;
  return getOwningLazyBitcodeModule(MemoryBuffer::getMemBufferCopy(toStringRef(bitcode)), context);
}

} // namespace

Expected<std::unique_ptr<Module>> compileWithChecks(const abi::Module &object, StringRef symbol,
                                                    LLVMContext &context) {
  const abi::Checkable &checkable = *jit::checkableOf(object);
  std::unique_ptr<Module> module;
  if (Error error = readLazily(checkable, context).moveInto(module))
    return error;
  Function *root = module->getFunction(symbol);
  if (!root || root->isDeclaration())
    return createStringError("its IR is missing");
  StringSet<> objectSymbols;
  for (const abi::Symbol &each : ArrayRef(object.symbols, object.symbolCount))
    objectSymbols.insert(each.name);
  for (GlobalVariable &variable : module->globals())
    if (isShared(variable) && !variable.hasLocalLinkage())
      variable.addAttribute(kSharedByUnitsAttribute);
  if (Error error = isolate(*root, objectSymbols))
    return error;

  const PassOptions options{.device = {.contractMultiplyAdd = checkable.contractsMultiplyAdd != 0,
                                       .flushDenormals = checkable.flushesDenormals != 0,
                                       .reportBlockSize = {},
                                       .keepStem = ""},
                            .unpin = removeSafeMarks,
                            .kernel = (symbol + ".checked").str()};
  Tables tables(*module, utohexstr(checkable.digest));
  tables.addConstants(objectSymbols);
  if (Error error = addChecks(*module, tables, options))
    return error;
  tables.finish(isKernel(*root) ? *createFiberEntry(*root, GlobalValue::InternalLinkage) : *root);
  if (Error error = runPasses(passesFrom(fiberPasses(), "bind-context"), *module, options))
    return error;
  if (Error error = runPasses({{"tidy", plainPass<tidy>}}, *module, options))
    return error;
  return module;
}

} // namespace cucc::codegen

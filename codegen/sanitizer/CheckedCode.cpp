// The optimiser deletes, merges, narrows and speculates the very accesses that may be at fault. So
// an object also holds its IR from before any optimisation. Accesses are marked in that, and only
// then does it go through the passes that made the object's own code.

#include "codegen/sanitizer/CheckedCode.h"

#include "codegen/ir/Assert.h"
#include "codegen/ir/Imports.h"
#include "codegen/ir/Parameters.h"
#include "codegen/ir/Passes.h"
#include "codegen/ir/Primitives.h"
#include "codegen/ir/Reach.h"
#include "codegen/numerics/InlineLate.h"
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
    if (!function.hasFnAttribute(kInlineLateAttribute))
      function.removeFnAttr(Attribute::NoInline);
  }
}

/// Those are found by their addresses, which marks hide.
void markExchangesBehindMarks(Function &function) {
  SmallVector<std::pair<Use *, Value *>> uses;
  for (const Mark &mark : marksIn(function))
    for (Use &use : make_early_inc_range(mark.call->uses())) {
      uses.emplace_back(&use, mark.call);
      use.set(mark.pointer());
    }
  for (Instruction *access : findWarpExchanges(function))
    access->setMetadata(kExchangeMetadata, MDNode::get(function.getContext(), {}));
  for (const auto &[use, mark] : uses)
    use->set(mark);
}

void markExchanges(Module &module) {
  for (Function &function : module)
    if (!function.isDeclaration())
      markExchangesBehindMarks(function);
}

void tidy(Module &module) {
  StripDebugInfo(module);
  runLlvmPasses(module, "function(sccp,early-cse,instcombine<no-verify-fixpoint>,adce,simplifycfg,"
                        "loop-mssa(licm))");
}

/// Checked code goes through every pass that made the object's code, except for these.
constexpr StringLiteral kLeftOut[] = {
    // These repair races, or would hide them.
    "protect-broadcasts", "mark-warp-exchanges", "relax-private-atomics",
    // The object has passed this, and checked code has only a part of it.
    "check-portable",
    // The runtime places shared variables, with red zones between them.
    "lay-out-shared",
    // The checks test the alignment of every access.
    "check-local-alignment", "check-arguments-at-launch", "check-alignment"};

/// The checks are inserted before this fiber pass, while variables can still be told apart.
constexpr StringLiteral kFirstPassAfterChecks = "bind-context";

void appendPasses(SmallVector<Pass> &pipeline, ArrayRef<Pass> passes) {
  copy_if(passes, std::back_inserter(pipeline),
          [](const Pass &pass) { return !is_contained(kLeftOut, pass.name); });
}

SmallVector<Pass> passesBeforeChecks() {
  for (const StringRef name : kLeftOut)
    CUCC_ASSERT(!passesFrom(portablePasses(), name).empty() ||
                    !passesFrom(fiberPasses(), name).empty(),
                "each pass that the sanitizer leaves out exists");
  SmallVector<Pass> passes = {{"allow-optimisation", plainPass<allowOptimisation>},
                              {"name-functions", plainPass<nameFunctionsInDebugInfo>},
                              {"mark-accesses", plainPass<markAccesses>}};
  appendPasses(passes, passesFrom(portablePasses(), "inline"));
  passes.push_back({"mark-exchanges", plainPass<markExchanges>});
  const size_t later = passesFrom(fiberPasses(), kFirstPassAfterChecks).size();
  CUCC_ASSERT(later, "the pass that follows the checks exists");
  appendPasses(passes, fiberPasses().drop_back(later));
  return passes;
}

SmallVector<Pass> passesAfterChecks() {
  SmallVector<Pass> passes;
  appendPasses(passes, passesFrom(fiberPasses(), kFirstPassAfterChecks));
  passes.push_back({"tidy", plainPass<tidy>});
  return passes;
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
  dropReplaceableBodies(*module);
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
  if (Error error = runPasses(passesBeforeChecks(), *module, options))
    return error;
  insertChecks(*module, tables);
  tables.finish(isKernel(*root) ? *createFiberEntry(*root, GlobalValue::InternalLinkage) : *root);
  if (Error error = runPasses(passesAfterChecks(), *module, options))
    return error;
  return module;
}

} // namespace cucc::codegen

// The optimiser deletes, merges, narrows and speculates the very accesses that may be at fault. So
// an object also holds its IR from before any optimisation. Accesses are marked in that, and only
// then does it go through the passes that made the object's own code.

#include "codegen/sanitizer/CheckedCode.h"

#include "codegen/fibers/Pipeline.h"
#include "codegen/ir/CallGraphEffects.h"
#include "codegen/ir/Imports.h"
#include "codegen/ir/InlineLate.h"
#include "codegen/ir/Parameters.h"
#include "codegen/ir/Primitives.h"
#include "codegen/portable/WarpExchanges.h"
#include "codegen/sanitizer/InsertChecks.h"
#include "codegen/sanitizer/Isolate.h"
#include "cucc/abi/jit.h"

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

void tidy(Module &module) {
  StripDebugInfo(module);
  runLlvmPasses(module, "function(sccp,early-cse,instcombine<no-verify-fixpoint>,adce,simplifycfg,"
                        "loop-mssa(licm))");
}

constexpr Pass<DeviceUnit> kMarking[] = {
    {"allow-optimisation", asPass<allowOptimisation>},
    {"name-functions", asPass<nameFunctionsInDebugInfo>},
    {"mark-accesses", asPass<markAccesses>},
};
constexpr Pass<DeviceUnit> kExchanging[] = {{"mark-exchanges", asPass<markExchangesBehindMarks>}};
constexpr Pass<DeviceUnit> kTidying[] = {{"tidy-checks", asPass<tidy>}};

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

  module->setSourceFileName((symbol + ".checked").str());
  DeviceUnit unit{*module, {}, /*isChecked=*/true, removeSafeMarks};
  unit.options.contractMultiplyAdd = checkable.contractsMultiplyAdd;
  unit.options.flushDenormals = checkable.flushesDenormals;
  Tables tables(*module, utohexstr(checkable.digest));
  tables.addConstants(objectSymbols);
  if (Error error = runPasses(unit, kMarking, optimisingPasses(), finishingPasses(), kExchanging,
                              fiberPasses()))
    return error;
  insertChecks(*module, tables);
  tables.finish(isKernel(*root) ? *createFiberEntry(*root, GlobalValue::InternalLinkage) : *root);
  if (Error error = runPasses(unit, bindingPasses(), kTidying))
    return error;
  return module;
}

} // namespace cucc::codegen

// The optimiser deletes, merges, narrows and speculates the very accesses that may be at fault. So
// an object also holds its IR from before any optimisation. The sanitizer marks the accesses in
// that IR, and only then runs it through the passes that made the object's own code.

#include "codegen/sanitizer/CheckedCode.h"

#include "codegen/fibers/ModuleRecord.h"
#include "codegen/fibers/Pipeline.h"
#include "codegen/ir/Imports.h"
#include "codegen/ir/InlineLate.h"
#include "codegen/portable/CommonUpdates.h"
#include "codegen/portable/WarpExchanges.h"
#include "codegen/sanitizer/ExposeMatrixLoads.h"
#include "codegen/sanitizer/InsertChecks.h"
#include "codegen/sanitizer/Isolate.h"
#include "codegen/sanitizer/Tables.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// Undoes -G, since only the object's own code is debugged, and __noinline__, since a check is more
/// precise when it can see the variable that a pointer comes from.
void allowOptimisation(Module &module) {
  stripNonLineTableDebugInfo(module);
  for (Function &function : module) {
    function.removeFnAttr(Attribute::OptimizeNone);
    if (!function.hasFnAttribute(kInlineLateAttribute))
      function.removeFnAttr(Attribute::NoInline);
  }
}

/// Adds artificial debug locations to code that has no line information. They show, after inlining,
/// which function each access was written in. The line numbers only tell the accesses of a function
/// apart.
void addLocations(Module &module) {
  if (!module.debug_compile_units().empty())
    return;
  DIBuilder debug(module);
  DIFile *file = debug.createFile("", "");
  debug.createCompileUnit(DISourceLanguageName(dwarf::DW_LANG_C_plus_plus),
                          debug.createFile("checked", ""), "", true, "", 0, "",
                          DICompileUnit::LineTablesOnly);
  DISubroutineType *type = debug.createSubroutineType(debug.getOrCreateTypeArray({}));
  for (Function &function : definedFunctions(module)) {
    // CUDA's built-in functions count as part of their callers.
    if (function.hasFnAttribute(Attribute::AlwaysInline))
      continue;
    StringRef name = sourceName(function);
    name.consume_back(kCheckedSuffix);
    function.setSubprogram(debug.createFunction(file, name, "", file, 0, type, 0, DINode::FlagZero,
                                                DISubprogram::SPFlagDefinition));
    unsigned position = 0;
    for (Instruction &instruction : instructions(function))
      if (instruction.mayReadOrWriteMemory() || isa<CallInst>(instruction))
        instruction.setDebugLoc(
            DILocation::get(module.getContext(), ++position, 0, function.getSubprogram()));
  }
  debug.finalize();
}

/// markAccesses has wrapped each pointer in a call. This unwraps them for the race repairs.
void markExchangesBehindMarks(Function &function) {
  SmallVector<std::pair<Use *, Value *>> uses;
  for (const Mark &mark : marksIn(function))
    for (Use &use : make_early_inc_range(mark.call->uses())) {
      uses.emplace_back(&use, mark.call);
      use.set(mark.pointer());
    }
  markWarpExchanges(function);
  markCommonUpdates(function);
  for (const auto &[use, mark] : uses)
    use->set(mark);
}

void optimiseChecks(Module &module) {
  StripDebugInfo(module);
  runLlvmPasses(module, "function(sccp,early-cse,instcombine<no-verify-fixpoint>,adce,simplifycfg,"
                        "loop-mssa(licm))");
}

} // namespace

SmallVector<Pass<DeviceUnit>, 0> checkedPasses() {
  SmallVector<Pass<DeviceUnit>, 0> passes = {{"allow-optimisation", asPass<allowOptimisation>},
                                             {"add-locations", asPass<addLocations>},
                                             {"expose-matrix-loads", asPass<exposeMatrixLoads>},
                                             {"mark-accesses", asPass<markAccesses>}};
  append_range(passes, optimisingPasses());
  append_range(passes, finishingPasses());
  passes.push_back({"mark-checked-exchanges", asPass<markExchangesBehindMarks>});
  append_range(passes, fiberPasses());
  // This comes before binding, while variables can still be told apart.
  passes.push_back({"insert-checks", asPass<insertChecks>});
  append_range(passes, bindingPasses());
  passes.push_back({"optimise-checks", asPass<optimiseChecks>});
  return passes;
}

DeviceUnit checkedUnit(Module &module, const DeviceOptions &options) {
  return {module, options, /*isChecked=*/true, removeSafeMarks};
}

Expected<std::unique_ptr<Module>> compileWithChecks(const jit::UnoptimisedUnit &object,
                                                    StringRef symbol, LLVMContext &context) {
  std::unique_ptr<Module> module;
  if (Error error = readUnoptimised(object.record, object.compressed, context).moveInto(module))
    return error;
  module->setModuleIdentifier(utohexstr(object.record.digest));
  module->setSourceFileName((symbol + kCheckedSuffix).str());
  dropReplaceableBodies(*module);
  Function *root = module->getFunction(symbol);
  if (!root || root->isDeclaration())
    return createStringError("its IR is missing");
  for (GlobalVariable &variable : module->globals())
    if (isShared(variable) && !variable.hasLocalLinkage())
      variable.addAttribute(kSharedByUnitsAttribute);
  const StringSet<> objectSymbols(from_range, object.symbols);
  if (Error error = isolate(*root, objectSymbols))
    return error;
  Tables(*module).addConstants(objectSymbols);
  DeviceUnit unit = checkedUnit(*module, optionsOf(object.record));
  if (Error error = runPasses(unit, checkedPasses()))
    return error;
  return module;
}

} // namespace cucc::codegen

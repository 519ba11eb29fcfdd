// With relocatable device code a kernel calls into other objects, and can be vectorised only with
// their functions inlined. Whatever is not inlined is imported. Different units may use the same
// name for different things, so each symbol is renamed to identify a unit whose symbol table
// contains it.
//
// A call through a pointer may lead to any function whose address any unit takes. If the IR of all
// such units is at hand, those functions are linked in, and the result no longer counts as
// relocatable.

#include "codegen/jit/LinkUnits.h"

#include "codegen/ir/Editing.h"
#include "codegen/ir/Globals.h"
#include "codegen/ir/Imports.h"
#include "codegen/ir/PortableIr.h"
#include "cucc/abi/jit.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Linker/Linker.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// Drops the bodies that the linker may have replaced, and clears `isWholeProgram` if that hides
/// that the address of a function is taken.
Expected<std::unique_ptr<Module>> readLazily(StringRef bitcode, LLVMContext &context,
                                             bool &isWholeProgram) {
  Expected<std::unique_ptr<Module>> module =
      getLazyBitcodeModule(MemoryBufferRef(bitcode, ""), context);
  if (!module)
    return module;
  for (Function &function : **module)
    if (Error error = function.isInterposable() ? function.materialize() : Error::success())
      return error;
  const auto countTaken = [&] {
    return count_if(**module, [](const Function &function) { return function.hasAddressTaken(); });
  };
  const auto taken = countTaken();
  dropReplaceableBodies(**module);
  isWholeProgram &= countTaken() == taken;
  return module;
}

/// Reads a unit and makes its local symbols external under unique names, so that linking the unit a
/// second time does not copy them again.
Expected<std::unique_ptr<Module>> load(StringRef bitcode, size_t unit, StringRef kernel,
                                       LLVMContext &context, bool &isWholeProgram) {
  Expected<std::unique_ptr<Module>> module = readLazily(bitcode, context, isWholeProgram);
  if (!module)
    return module;
  for (GlobalValue &value : make_early_inc_range((*module)->global_values())) {
    auto *object = dyn_cast<GlobalObject>(&value);
    // A function's metadata is not loaded until it is materialised, so every kernel is treated as
    // local.
    const auto *function = dyn_cast<Function>(&value);
    const bool local =
        value.hasLocalLinkage() || (function ? isKernel(*function) && !function->isDeclaration()
                                             : object && object->hasMetadata(kUnitLocalMetadata));
    if (local && isDeviceSymbol(value)) {
      if (unit != 0 || value.getName() != kernel)
        value.setName(jit::nameInUnit(value.getName(), unit));
      value.setLinkage(GlobalValue::ExternalLinkage);
    }
    if (object)
      object->setComdat(nullptr);
    if (value.hasAppendingLinkage())
      value.eraseFromParent();
  }
  return module;
}

/// Whether `unit` defines anything that `linked` still lacks.
bool supplies(const Module &unit, const Module &linked) {
  return any_of(linked.global_values(), [&](const GlobalValue &wanted) {
    const GlobalValue *offered =
        wanted.isDeclaration() ? unit.getNamedValue(wanted.getName()) : nullptr;
    return offered && !offered->isDeclarationForLinker();
  });
}

class UnitLinker {
public:
  UnitLinker(ArrayRef<std::string_view> all, StringRef kernel, Module &linked)
      : isWholeProgram(!all.back().empty()), units(all.drop_back(!isWholeProgram)), kernel(kernel),
        linked(linked), loaded(units.size()) {}

  /// Links in the definitions of all that the module declares, as far as the units have them.
  Error linkNeeded() {
    for (bool progress = true; progress;) {
      progress = false;
      for (const auto &[index, unit] : enumerate(loaded)) {
        if (Error error = ensureLoaded(index))
          return error;
        if (!supplies(*unit, linked))
          continue;
        if (Linker::linkModules(linked, std::move(unit), Linker::LinkOnlyNeeded))
          return createStringError("the files of its device code cannot be linked");
        for (const GlobalValue &value : linked.global_values())
          firstSeenIn.try_emplace(value.getName(), index);
        progress = true;
      }
    }
    return Error::success();
  }

  /// Links in each function whose address some unit takes, and takes its address here too.
  Error linkAddressTaken() {
    SmallVector<Constant *> addresses;
    for (const auto &[index, unit] : enumerate(loaded)) {
      if (Error error = ensureLoaded(index))
        return error;
      if (Error error = unit->materializeAll())
        return error;
      for (Function &function : *unit)
        if (!isKernel(function) && function.hasAddressTaken()) {
          addresses.push_back(cast<Constant>(
              linked.getOrInsertFunction(function.getName(), function.getFunctionType())
                  .getCallee()));
          firstSeenIn.try_emplace(function.getName(), index);
        }
    }
    addTable(linked, addresses);
    return linkNeeded();
  }

  bool isWholeProgram;
  StringMap<size_t> firstSeenIn;

private:
  /// Linking consumes a unit, so it is loaded again in case more of its symbols are needed.
  Error ensureLoaded(size_t index) {
    return loaded[index] ? Error::success()
                         : load(units[index], index, kernel, linked.getContext(), isWholeProgram)
                               .moveInto(loaded[index]);
  }

  ArrayRef<std::string_view> units;
  StringRef kernel;
  Module &linked;
  std::vector<std::unique_ptr<Module>> loaded;
};

bool callsThroughPointer(Function &function) {
  return any_of(instructionsOf<CallInst>(function), std::mem_fn(&CallInst::isIndirectCall));
}

void dropRelocatableFlag(Module &module) {
  NamedMDNode *flags = module.getOrInsertModuleFlagsMetadata();
  const auto kept = filter_to_vector(flags->operands(), [](const MDNode *flag) {
    return !flag->getOperand(1).equalsStr(kRelocatableFlag);
  });
  flags->clearOperands();
  for (MDNode *flag : kept)
    flags->addOperand(flag);
}

} // namespace

Expected<std::unique_ptr<Module>> linkUnits(ArrayRef<std::string_view> units, StringRef kernel,
                                            LLVMContext &context) {
  if (units.size() == 1) {
    bool isWholeProgram = true;
    Expected<std::unique_ptr<Module>> module = readLazily(units.front(), context, isWholeProgram);
    if (module && isWholeProgram)
      dropRelocatableFlag(**module);
    return module;
  }
  const std::string symbol = (kDeviceSymbolPrefix + kernel).str();
  auto linked = std::make_unique<Module>("", context);
  linked->getOrInsertFunction(symbol, Type::getVoidTy(context));
  UnitLinker linker(units, symbol, *linked);
  if (Error error = linker.linkNeeded())
    return error;
  if (linker.isWholeProgram && any_of(*linked, callsThroughPointer)) {
    if (Error error = linker.linkAddressTaken())
      return error;
    dropRelocatableFlag(*linked);
  }
  // A function that no unit defines keeps its name, whose kDeviceSymbolPrefix tells later passes
  // that it is defined elsewhere.
  for (GlobalValue &value : linked->global_values())
    if (isDeviceSymbol(value) && value.getName() != symbol &&
        !(isa<Function>(value) && value.isDeclaration()))
      value.setName(jit::nameInUnit(value.getName(), linker.firstSeenIn.lookup(value.getName())));
  return linked;
}

} // namespace cucc::codegen

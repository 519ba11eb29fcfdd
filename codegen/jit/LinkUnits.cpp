// With relocatable device code a kernel calls into other objects, and can be vectorised only with
// their functions inlined. Whatever is not inlined is imported. Different units may use the same
// name for different things, so each symbol is renamed to identify a unit whose symbol table
// contains it.

#include "codegen/jit/LinkUnits.h"

#include "codegen/ir/Imports.h"
#include "codegen/ir/PortableIr.h"
#include "cucc/abi/jit.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Linker/Linker.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

Expected<std::unique_ptr<Module>> readLazily(StringRef bitcode, LLVMContext &context) {
  Expected<std::unique_ptr<Module>> module =
      getLazyBitcodeModule(MemoryBufferRef(bitcode, ""), context);
  if (module)
    dropReplaceableBodies(**module);
  return module;
}

/// Reads a unit and makes its local symbols external under unique names, so that linking the unit a
/// second time does not copy them again.
Expected<std::unique_ptr<Module>> load(StringRef bitcode, size_t unit, StringRef kernel,
                                       LLVMContext &context) {
  Expected<std::unique_ptr<Module>> module = readLazily(bitcode, context);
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

} // namespace

Expected<std::unique_ptr<Module>> linkUnits(ArrayRef<std::string_view> units, StringRef kernel,
                                            LLVMContext &context) {
  if (units.size() == 1)
    return readLazily(units.front(), context);
  const std::string symbol = (kDeviceSymbolPrefix + kernel).str();
  auto linked = std::make_unique<Module>("", context);
  linked->getOrInsertFunction(symbol, Type::getVoidTy(context));
  std::vector<std::unique_ptr<Module>> loaded(units.size());
  StringMap<size_t> firstSeenIn;
  // Linking consumes a unit, so it is loaded again in case a later unit needs more of its symbols.
  for (bool progress = true; progress;) {
    progress = false;
    for (const auto &[index, bitcode, unit] : enumerate(units, loaded)) {
      if (!unit)
        if (Error error = load(bitcode, index, symbol, context).moveInto(unit))
          return error;
      if (!supplies(*unit, *linked))
        continue;
      if (Linker::linkModules(*linked, std::move(unit), Linker::LinkOnlyNeeded))
        return createStringError("the files of its device code cannot be linked");
      for (const GlobalValue &value : linked->global_values())
        firstSeenIn.try_emplace(value.getName(), index);
      progress = true;
    }
  }
  // A function that no unit defines keeps its name, whose kDeviceSymbolPrefix tells later passes
  // that it is defined elsewhere.
  for (GlobalValue &value : linked->global_values())
    if (isDeviceSymbol(value) && value.getName() != symbol &&
        !(isa<Function>(value) && value.isDeclaration()))
      value.setName(jit::nameInUnit(value.getName(), firstSeenIn.lookup(value.getName())));
  return linked;
}

} // namespace cucc::codegen

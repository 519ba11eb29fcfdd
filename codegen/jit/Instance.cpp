// An object's code is linked to one copy of its variables, which serves the first context. Another
// context needs its own copy of each variable that can change, and of everything that refers to
// such a variable, however indirectly: functions, vtables, tables of pointers. These are compiled
// again from the object's IR. The rest, which is usually most of the code, is imported from the
// object.
//
// The image reaches even its own copies through imports. This lets the runtime decide which copy a
// name refers to, as the linker did for the inline variables and templates that several units
// define.

#include "codegen/jit/Instance.h"

#include "codegen/fibers/ModuleRecord.h"
#include "codegen/fibers/Pipeline.h"
#include "codegen/ir/Globals.h"
#include "codegen/ir/Imports.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/IRBuilder.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// Returns the object's portable IR. An object with nothing to vectorise holds only unoptimised IR,
/// from which the portable IR is rebuilt here.
Expected<std::unique_ptr<Module>> readPortableIr(const jit::InstanceJob &job,
                                                 LLVMContext &context) {
  if (!job.portable.empty())
    return parseBitcodeFile({job.portable, ""}, context);
  std::unique_ptr<Module> module;
  if (Error error = readUnoptimised(job.unit.record, job.unit.compressed, context).moveInto(module))
    return error;
  if (Error error = module->materializeAll())
    return error;
  DeviceUnit unit{*module, optionsOf(job.unit.record)};
  // A unit with kernels or relocatable code lacks portable IR only if it was built with -G.
  unit.options.debug = job.hasKernels || isRelocatable(*module);
  if (Error error = runPasses(unit, optimisingPasses(), finishingPasses()))
    return error;
  return module;
}

bool isManaged(const Value &value) {
  const auto *variable = dyn_cast<GlobalVariable>(&value);
  return variable && spaceOf(*variable) == "managed";
}

/// Whether `object` may differ between contexts in its own right, rather than because of a symbol
/// that it refers to.
bool isPerContextByItself(const GlobalObject &object) {
  if (!isDeviceSymbol(object) || isManaged(object))
    return false;
  // A definition in another unit is unknown, so assume that it differs.
  if (object.isDeclarationForLinker() || object.isInterposable())
    return true;
  const auto *variable = dyn_cast<GlobalVariable>(&object);
  return variable && !variable->isConstant() && !spaceOf(*variable).empty();
}

SetVector<Value *> findPerContext(Module &module) {
  SetVector<Value *> found;
  for (GlobalObject &object : module.global_objects())
    if (isPerContextByItself(object))
      found.insert(&object);
  for (size_t next = 0; next < found.size(); ++next)
    for (User *user : found[next]->users()) {
      if (auto *instruction = dyn_cast<Instruction>(user))
        found.insert(instruction->getFunction());
      else if (!isManaged(*user))
        found.insert(user);
    }
  return found;
}

/// Removes the definitions that all contexts can share, and lists the per-context definitions in a
/// jit::Instance.
void keepPerContext(Module &module, const StringSet<> &objectSymbols) {
  IRBuilder<> builder(module.getContext());
  const SetVector<Value *> perContext = findPerContext(module);
  SmallVector<Constant *> definitions;
  for (GlobalObject *object : to_vector(make_pointer_range(module.global_objects()))) {
    object->setComdat(nullptr);
    if (object->isDeclarationForLinker()) {
      makeImport(*object);
      continue;
    }
    if (const std::string name = object->getName().str(); objectSymbols.contains(name)) {
      referThroughImport(*object, ".own");
      if (perContext.contains(object))
        definitions.push_back(ConstantStruct::getAnon(
            {addString(module, name), object, builder.getInt64(object->isWeakForLinker())}));
    }
    object->setVisibility(GlobalValue::DefaultVisibility);
    object->setLinkage(GlobalValue::InternalLinkage);
  }
  GlobalVariable *instance =
      addConstant(module, ConstantStruct::getAnon({module.getNamedValue(kModuleRecordName),
                                                   addTable(module, definitions),
                                                   builder.getInt64(definitions.size())}));
  instance->setName(kInstanceName);
  instance->setLinkage(GlobalValue::ExternalLinkage);
  runLlvmPasses(module, "globaldce");
}

} // namespace

Expected<std::unique_ptr<Module>> buildInstance(const jit::InstanceJob &job, LLVMContext &context) {
  std::unique_ptr<Module> module;
  if (Error error = readPortableIr(job, context).moveInto(module))
    return error;
  StripDebugInfo(*module);
  DeviceUnit unit{*module, {}};
  if (Error error = compileForFibers(unit, {}))
    return error;
  dropAliasesAndLists(*module);
  keepPerContext(*module, StringSet<>(from_range, job.unit.symbols));
  return module;
}

} // namespace cucc::codegen

// An object's code is linked to one copy of its variables, which serves the first device. Another
// device needs its own copy of each variable that can change, and of everything that refers to one
// of those, however indirectly: functions, vtables, tables of pointers. These are compiled again
// from the object's IR. The rest, which is usually most of the code, is imported from the object.
//
// The image reaches even its own copies through imports. So the runtime decides which copy a name
// means, as the linker did for the inline variables and templates that several units define.

#include "codegen/jit/Instance.h"

#include "codegen/fibers/ModuleRecord.h"
#include "codegen/fibers/Pipeline.h"
#include "codegen/ir/Imports.h"
#include "codegen/ir/Primitives.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/Support/Compression.h>

using namespace llvm;
using namespace cucc::codegen;

namespace cucc::jit {
namespace {

/// An object that has no use for SIMD code holds only its unoptimised IR.
Expected<std::unique_ptr<Module>> readPortableIr(const abi::Module &object, LLVMContext &context) {
  if (object.bitcodeBytes)
    return parseBitcodeFile(
        {StringRef(static_cast<const char *>(object.bitcode), object.bitcodeBytes), ""}, context);

  const abi::Checkable &stored = *checkableOf(object);
  SmallVector<uint8_t, 0> bitcode;
  if (Error error = compression::zstd::decompress(
          {static_cast<const uint8_t *>(stored.bitcode), stored.compressedBytes}, bitcode,
          stored.bytes))
    return error;
  std::unique_ptr<Module> module;
  if (Error error = parseBitcodeFile({toStringRef(bitcode), ""}, context).moveInto(module))
    return error;
  DeviceUnit unit{*module, {}};
  // Only -G leaves out the portable IR of kernels and of relocatable code.
  unit.options.debug = object.kernelCount != 0 || isRelocatable(*module);
  unit.options.contractMultiplyAdd = stored.contractsMultiplyAdd;
  unit.options.flushDenormals = stored.flushesDenormals;
  if (Error error = runPasses(unit, optimisingPasses(), finishingPasses()))
    return error;
  return module;
}

bool isManaged(const Value &value) {
  const auto *variable = dyn_cast<GlobalVariable>(&value);
  return variable && spaceOf(*variable) == "managed";
}

/// Whether `object` may differ between devices, whatever it refers to.
bool isPerDeviceByItself(const GlobalObject &object) {
  if (!object.getName().starts_with(kDeviceSymbolPrefix) || isManaged(object))
    return false;
  // Nothing is known of what another unit defines.
  if (object.isDeclarationForLinker() || object.isInterposable())
    return true;
  const auto *variable = dyn_cast<GlobalVariable>(&object);
  return variable && !variable->isConstant() && !spaceOf(*variable).empty();
}

SetVector<Value *> findPerDevice(Module &module) {
  SetVector<Value *> found;
  for (GlobalObject &object : module.global_objects())
    if (isPerDeviceByItself(object))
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

/// Gives the name and the uses of `definition` to an import. Direct calls keep the definition,
/// unless the linker may have chosen a different one.
void referThroughImport(GlobalObject &definition) {
  Module &module = *definition.getParent();
  GlobalObject *import = nullptr;
  if (auto *function = dyn_cast<Function>(&definition))
    import =
        Function::Create(function->getFunctionType(), GlobalValue::ExternalLinkage, "", module);
  else
    import = new GlobalVariable(module, definition.getValueType(), /*isConstant=*/false,
                                GlobalValue::ExternalLinkage, nullptr);
  import->takeName(&definition);
  definition.setName(import->getName() + ".own");
  definition.replaceUsesWithIf(import, [&](Use &use) {
    const auto *call = dyn_cast<CallInst>(use.getUser());
    return definition.isInterposable() || !call || !call->isCallee(&use);
  });
}

GlobalVariable *addConstant(Module &module, Constant *value) {
  return new GlobalVariable(module, value->getType(), /*isConstant=*/true,
                            GlobalValue::PrivateLinkage, value, "cucc.record");
}

void keepPerDevice(Module &module, const StringSet<> &objectSymbols) {
  LLVMContext &context = module.getContext();
  IRBuilder<> builder(context);
  const SetVector<Value *> perDevice = findPerDevice(module);
  SmallVector<Constant *> definitions;
  for (GlobalObject *object : to_vector(make_pointer_range(module.global_objects()))) {
    object->setComdat(nullptr);
    if (object->isDeclarationForLinker()) {
      makeImport(*object);
      continue;
    }
    if (const std::string name = object->getName().str(); objectSymbols.contains(name)) {
      referThroughImport(*object);
      if (perDevice.contains(object))
        definitions.push_back(ConstantStruct::getAnon(
            {addConstant(module, ConstantDataArray::getString(context, name)), object,
             builder.getInt64(object->isWeakForLinker())}));
    }
    object->setVisibility(GlobalValue::DefaultVisibility);
    object->setLinkage(GlobalValue::InternalLinkage);
  }
  auto *rowType = StructType::get(builder.getPtrTy(), builder.getPtrTy(), builder.getInt64Ty());
  Constant *table = ConstantArray::get(ArrayType::get(rowType, definitions.size()), definitions);
  GlobalVariable *instance =
      addConstant(module, ConstantStruct::getAnon({module.getNamedValue(kModuleRecordName),
                                                   addConstant(module, table),
                                                   builder.getInt64(definitions.size())}));
  instance->setName(kInstanceName);
  instance->setLinkage(GlobalValue::ExternalLinkage);
  runLlvmPasses(module, "globaldce");
}

} // namespace

Expected<std::unique_ptr<Module>> buildInstance(const abi::Module &object, LLVMContext &context) {
  std::unique_ptr<Module> module;
  if (Error error = readPortableIr(object, context).moveInto(module))
    return error;
  StripDebugInfo(*module);
  DeviceUnit unit{*module, {}};
  if (Error error = compileForFibers(unit, {}))
    return error;
  dropAliasesAndLists(*module);
  StringSet<> objectSymbols;
  for (const abi::Symbol &symbol : ArrayRef(object.symbols, object.symbolCount))
    objectSymbols.insert(symbol.name);
  keepPerDevice(*module, objectSymbols);
  return module;
}

} // namespace cucc::jit

// The fields of each structure are listed here in the order of cucc/abi/checks.h.

#include "codegen/sanitizer/Tables.h"

#include "codegen/ir/Primitives.h"
#include "codegen/sanitizer/CheckedCode.h"

#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Support/Path.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace cucc::codegen {

static Constant *arrayOf(ArrayRef<Constant *> rows, LLVMContext &context) {
  return ConstantArray::get(
      ArrayType::get(rows.empty() ? Type::getInt8Ty(context) : rows[0]->getType(), rows.size()),
      rows);
}

static std::string pathOf(const DILocation &location) {
  SmallString<128> path(location.getFilename());
  if (!path.empty() && !location.getDirectory().empty())
    sys::path::make_absolute(location.getDirectory(), path);
  sys::path::remove_dots(path);
  return path.str().str();
}

void nameFunctionsInDebugInfo(Module &module) {
  if (!module.debug_compile_units().empty())
    return;
  DIBuilder debug(module);
  DIFile *file = debug.createFile("", "");
  debug.createCompileUnit(DISourceLanguageName(dwarf::DW_LANG_C_plus_plus),
                          debug.createFile("checked", ""), "", true, "", 0, "",
                          DICompileUnit::LineTablesOnly);
  DISubroutineType *type = debug.createSubroutineType(debug.getOrCreateTypeArray({}));
  for (Function &function : module) {
    // Intrinsics and the like count as part of their callers.
    if (function.isDeclaration() || function.hasFnAttribute(Attribute::AlwaysInline))
      continue;
    StringRef name = sourceName(function);
    name.consume_back(".checked");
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

CallInst *callCheck(IRBuilder<> &builder, StringRef name, Type *result,
                    ArrayRef<Value *> arguments) {
  const auto types = map_to_vector(arguments, [](Value *argument) { return argument->getType(); });
  CallInst *call = builder.CreateCall(
      builder.GetInsertBlock()->getModule()->getOrInsertFunction(
          (kRuntimePrefix + "check_" + name).str(), FunctionType::get(result, types, false)),
      arguments);
  call->setDoesNotThrow();
  // Through the image's table at once, rather than by a jump that goes through it.
  call->getCalledFunction()->addFnAttr(Attribute::NonLazyBind);
  return call;
}

void enterIfUnlikely(IRBuilder<> &builder, Value *condition) {
  builder.SetInsertPoint(
      SplitBlockAndInsertIfThen(condition, builder.GetInsertPoint(), /*Unreachable=*/false,
                                MDBuilder(builder.getContext()).createUnlikelyBranchWeights()));
}

Tables::Tables(Module &module, StringRef unitName)
    : module(module), unitName(unitName), builder(module.getContext()),
      null(Constant::getNullValue(builder.getPtrTy())) {}

Constant *Tables::constant(Constant *value) {
  return new GlobalVariable(module, value->getType(), true, GlobalValue::PrivateLinkage, value);
}

Constant *Tables::text(const Twine &value) {
  const std::string spelled = value.str();
  Constant *&found = texts[spelled];
  if (!found)
    found = constant(ConstantDataArray::getString(module.getContext(), spelled));
  return found;
}

Constant *Tables::frame(const DILocation *location, const Function &function) {
  const void *key = location ? static_cast<const void *>(location) : &function;
  if (Constant *known = descriptions.lookup(key))
    return known;
  const DILocation *caller = location ? location->getInlinedAt() : nullptr;
  Constant *added = constant(ConstantStruct::getAnon(
      {text(location ? location->getScope()->getSubprogram()->getName() : sourceName(function)),
       text(location ? pathOf(*location) : ""), caller ? frame(caller, function) : null,
       builder.getInt64(location ? location->getLine() : 0)}));
  return descriptions[key] = added;
}

Constant *Tables::variable(const Object &object, Constant *address) {
  std::string name;
  if (const auto *global = dyn_cast<GlobalVariable>(object.start);
      global && !spaceOf(*global).empty() && global->getName() != kDynamicSharedName) {
    name = sourceName(*global);
    if (isShared(*global) && !global->hasAttribute(kSharedByUnitsAttribute))
      name += "." + unitName;
  }
  return ConstantStruct::getAnon({text(name), address, builder.getInt64(object.bytes),
                                  builder.getInt64(uint64_t(object.space))});
}

Constant *Tables::describe(const Object &object) {
  if (Constant *known = descriptions.lookup(object.start))
    return known;
  return descriptions[object.start] = constant(variable(object, null));
}

void Tables::addConstants(const StringSet<> &objectSymbols) {
  SmallVector<Constant *> rows;
  for (GlobalVariable *global : to_vector(make_pointer_range(module.globals())))
    if (const std::optional<Object> object = Object::of(global);
        object && spaceOf(*global).empty() && objectSymbols.contains(global->getName()))
      rows.push_back(variable(*object, global));
  constants = cast<GlobalVariable>(constant(arrayOf(rows, module.getContext())));
  constants->setLinkage(GlobalValue::ExternalLinkage);
  constants->setName("cucc.constants");
}

Constant *Tables::addSite(const Instruction &at, uint32_t flags, uint32_t alignment) {
  if (!siteArray)
    siteArray = module.getOrInsertGlobal("cucc.sites", builder.getInt8Ty());
  sites.push_back(
      ConstantStruct::getAnon({frame(at.getDebugLoc(), *at.getFunction()), builder.getInt32(flags),
                               builder.getInt32(alignment), builder.getInt64(0), null}));
  return ConstantExpr::getGetElementPtr(
      builder.getInt8Ty(), siteArray, builder.getInt64((sites.size() - 1) * sizeof(checks::Site)));
}

void Tables::finish(Function &entry) {
  auto *allSites = cast<GlobalVariable>(constant(arrayOf(sites, module.getContext())));
  allSites->setConstant(false);
  if (siteArray) {
    siteArray->replaceAllUsesWith(allSites);
    siteArray->eraseFromParent();
  }
  auto *unit = cast<GlobalVariable>(constant(ConstantStruct::getAnon(
      {&entry, allSites, builder.getInt64(sites.size()), constants,
       builder.getInt64(constants->getValueType()->getArrayNumElements())})));
  unit->setLinkage(GlobalValue::ExternalLinkage);
  unit->setName(kUnitName);
}

} // namespace cucc::codegen

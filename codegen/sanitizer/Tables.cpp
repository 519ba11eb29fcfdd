// Each list of fields here follows the order of its structure in cucc/abi/checks.h.

#include "codegen/sanitizer/Tables.h"

#include "codegen/ir/Editing.h"
#include "codegen/ir/Globals.h"
#include "codegen/ir/PortableIr.h"

#include <llvm/Support/Path.h>

using namespace llvm;

namespace cucc::codegen {

constexpr StringLiteral kConstantsName = "cucc.constants";

static std::string pathOf(const DILocation &location) {
  SmallString<128> path(location.getFilename());
  if (!path.empty() && !location.getDirectory().empty())
    sys::path::make_absolute(location.getDirectory(), path);
  sys::path::remove_dots(path);
  return path.str().str();
}

CallInst *callCheck(IRBuilder<> &builder, StringRef name, Type *result,
                    ArrayRef<Value *> arguments) {
  CallInst *call = callByName(builder, kRuntimePrefix + "check_" + name, result, arguments);
  call->setDoesNotThrow();
  // The call reads the address from the image's import table, which saves a jump.
  call->getCalledFunction()->addFnAttr(Attribute::NonLazyBind);
  return call;
}

Constant *Tables::text(StringRef value) {
  Constant *&found = texts[value];
  if (!found)
    found = addString(module, value);
  return found;
}

Constant *Tables::frame(const DILocation *location, const Function &function) {
  const void *key = location ? static_cast<const void *>(location) : &function;
  if (Constant *known = descriptions.lookup(key))
    return known;
  const DILocation *caller = location ? location->getInlinedAt() : nullptr;
  Constant *added = addConstant(
      module,
      ConstantStruct::getAnon(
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
      name += "." + module.getModuleIdentifier();
  }
  return ConstantStruct::getAnon({text(name), address, builder.getInt64(object.bytes),
                                  builder.getInt64(uint64_t(object.space))});
}

Constant *Tables::describe(const Object &object) {
  if (Constant *known = descriptions.lookup(object.start))
    return known;
  return descriptions[object.start] = addConstant(module, variable(object, null));
}

void Tables::addConstants(const StringSet<> &objectSymbols) {
  SmallVector<Constant *> rows;
  for (GlobalVariable *global : to_vector(make_pointer_range(module.globals())))
    if (const std::optional<Object> object = Object::of(global);
        object && spaceOf(*global).empty() && objectSymbols.contains(global->getName()))
      rows.push_back(variable(*object, global));
  if (auto *table = dyn_cast<GlobalVariable>(addTable(module, rows))) {
    table->setLinkage(GlobalValue::ExternalLinkage);
    table->setName(kConstantsName);
  }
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
  Constant *allSites = addTable(module, sites);
  if (siteArray) {
    // The runtime writes to the sites.
    cast<GlobalVariable>(allSites)->setConstant(false);
    siteArray->replaceAllUsesWith(allSites);
    siteArray->eraseFromParent();
  }
  GlobalVariable *constants = module.getNamedGlobal(kConstantsName);
  GlobalVariable *unit = addConstant(
      module,
      ConstantStruct::getAnon(
          {&entry, allSites, builder.getInt64(sites.size()), constants ? constants : null,
           builder.getInt64(constants ? constants->getValueType()->getArrayNumElements() : 0)}));
  unit->setLinkage(GlobalValue::ExternalLinkage);
  unit->setName(kUnitName);
}

} // namespace cucc::codegen

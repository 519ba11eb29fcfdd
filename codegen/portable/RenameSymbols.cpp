// Device code is linked into the host's module. A __host__ __device__ function has one mangled name
// on both sides but a different body and ABI, so every device symbol gets a prefix.
//
// Without relocatable device code nothing is visible to other units. Symbols that the unit's host
// side may use stay external until the two sides have been linked, so that the optimiser keeps
// them.

#include "codegen/portable/RenameSymbols.h"

#include "codegen/ir/BuiltinVariables.h"
#include "codegen/ir/PortableIr.h"

#include <llvm/ADT/StringExtras.h>

using namespace llvm;

namespace cucc::codegen {

bool isRuntimeFunction(StringRef name) {
  // Kernels call the same runtime API as the host does.
  return name.starts_with(kRuntimePrefix) ||
         (name.consume_front("cuda") && !name.empty() && isUpper(name.front()));
}

static bool belongsToProgram(const GlobalValue &value) {
  const StringRef name = value.getName();
  if (name.starts_with("llvm.") || name == kDynamicSharedName)
    return false;
  return !value.isDeclaration() || !(isRuntimeFunction(name) || isBuiltinVariable(value));
}

/// Whether host code may use `value`, in which case it must be kept even if device code does not
/// use it.
static bool isVisibleToHost(const GlobalValue &value) {
  if (const auto *variable = dyn_cast<GlobalVariable>(&value))
    return !spaceOf(*variable).empty() && !isShared(*variable) &&
           (variable->isExternallyInitialized() || !variable->isDiscardableIfUnused());
  return isa<Function>(value) && isKernel(cast<Function>(value));
}

void renameSymbols(Module &module) {
  const bool relocatable = isRelocatable(module);
  for (GlobalValue &value : module.global_values()) {
    if (!belongsToProgram(value))
      continue;
    value.setName(kDeviceSymbolPrefix + value.getName());
    value.setDSOLocal(value.hasLocalLinkage() || !value.hasDefaultVisibility());
    auto *object = dyn_cast<GlobalObject>(&value);
    if (object && object->hasComdat())
      object->setComdat(relocatable ? module.getOrInsertComdat(value.getName()) : nullptr);
    if (value.isDeclaration())
      continue;
    if (!isVisibleToHost(value)) {
      if (!relocatable)
        value.setLinkage(GlobalValue::InternalLinkage);
    } else if (relocatable && value.hasLinkOnceLinkage()) {
      value.setLinkage(GlobalValue::WeakODRLinkage);
    } else if (!relocatable || value.hasLocalLinkage()) {
      value.setLinkage(GlobalValue::ExternalLinkage);
      object->setMetadata(kUnitLocalMetadata, MDNode::get(module.getContext(), {}));
    }
  }
}

} // namespace cucc::codegen

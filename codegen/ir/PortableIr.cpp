#include "codegen/ir/PortableIr.h"

#include "codegen/ir/Primitives.h"

#include <llvm/Analysis/ValueTracking.h>

using namespace llvm;

namespace cucc::codegen {

bool isBlockPrivate(const Value *pointer) {
  SmallVector<const Value *> objects;
  getUnderlyingObjects(pointer, objects, nullptr, /*MaxLookup=*/0);
  return all_of(objects, [](const Value *object) {
    const auto *variable = dyn_cast<GlobalVariable>(object);
    return variable ? isShared(*variable) || isScratch(*variable)
                    : primitiveOf(object) == Primitive::SharedArena;
  });
}

bool isReadOnlyInKernel(const Value *pointer) {
  const Value *object = getUnderlyingObject(pointer);
  if (const auto *variable = dyn_cast<GlobalVariable>(object))
    return variable->isConstant() || spaceOf(*variable) == "constant";
  // A GPU reads through a read-only __restrict__ pointer with a cache that sees no writes.
  const auto *parameter = dyn_cast<Argument>(object);
  return parameter &&
         (parameter->hasAttribute(kInPlaceAttribute) ||
          (parameter->hasAttribute(kRestrictAttribute) && parameter->onlyReadsMemory()));
}

StringRef sourceName(const GlobalValue &value) {
  StringRef name = value.getName();
  name.consume_front(kDeviceSymbolPrefix);
  return name;
}

} // namespace cucc::codegen

#include "codegen/simd/kernel/Scratch.h"

#include "codegen/ir/Primitives.h"

using namespace llvm;

namespace cucc::codegen {

GlobalVariable *createScratch(Module &module, Type *type, const Twine &name, Align alignment) {
  auto *variable =
      new GlobalVariable(module, type, false, GlobalValue::ExternalLinkage, nullptr, name);
  variable->setAlignment(alignment);
  variable->addAttribute(kSpaceAttribute, "scratch");
  return variable;
}

GlobalVariable *createThreadArray(const Region &region, Type *type, const Twine &name) {
  const unsigned elements = alignTo(region.rankCount, kMaxGangWidth);
  return createScratch(region.module(), ArrayType::get(type, elements), name);
}

Value *threadElement(IRBuilder<> &builder, const Region &region, GlobalVariable *array) {
  return builder.CreateInBoundsGEP(array->getValueType()->getArrayElementType(), array,
                                   builder.CreateZExt(region.rank(), builder.getInt64Ty()));
}

} // namespace cucc::codegen

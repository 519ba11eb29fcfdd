#include "codegen/portable/Parameters.h"

#include "codegen/portable/Primitives.h"

using namespace llvm;

namespace cucc::codegen {

SmallVector<abi::Parameter> parameterLayout(const Function &kernel) {
  const DataLayout &layout = kernel.getDataLayout();
  SmallVector<abi::Parameter> parameters;
  uint64_t end = 0;
  for (const Argument &parameter : kernel.args()) {
    const bool inPlace = parameter.hasAttribute(kInPlaceAttribute);
    const uint64_t bytes = inPlace ? parameter.getDereferenceableBytes()
                                   : layout.getTypeAllocSize(parameter.getType());
    const uint64_t offset = alignTo(end, inPlace ? parameter.getParamAlign().valueOrOne()
                                                 : layout.getABITypeAlign(parameter.getType()));
    parameters.push_back({uint32_t(offset), uint32_t(bytes)});
    end = offset + bytes;
  }
  return parameters;
}

SmallVector<Value *> loadArguments(IRBuilder<> &builder, const Function &kernel, Value *buffer) {
  SmallVector<Value *> arguments;
  for (const auto &[parameter, place] : zip(kernel.args(), parameterLayout(kernel))) {
    Value *address = builder.CreateConstInBoundsGEP1_32(builder.getInt8Ty(), buffer, place.offset);
    arguments.push_back(parameter.hasAttribute(kInPlaceAttribute)
                            ? address
                            : builder.CreateLoad(parameter.getType(), address));
  }
  return arguments;
}

} // namespace cucc::codegen

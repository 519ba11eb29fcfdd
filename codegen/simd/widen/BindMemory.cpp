// This comes last because, as separate variables, they are known not to overlap.

#include "codegen/simd/widen/BindMemory.h"

#include "codegen/ir/BuiltinVariables.h"
#include "codegen/ir/Primitives.h"
#include "codegen/portable/LayOutShared.h"
#include "codegen/simd/kernel/Scratch.h"

#include <cstddef>

using namespace llvm;

namespace cucc::codegen {

void bindMemory(SimdKernel &kernel) {
  using enum SimdKernel::EntryParameter;
  Module &module = kernel.module();
  IRBuilder<> builder(module.getContext());
  builder.SetInsertPointPastAllocas(&kernel.entry());
  auto at = [&](Value *base, uint64_t offset) {
    return builder.CreatePtrAdd(base, builder.getInt64(offset));
  };
  Value *block = builder.CreateLoad(builder.getPtrTy(),
                                    at(kernel.parameter(Context), offsetof(abi::Thread, block)));
  Value *arena =
      builder.CreateLoad(builder.getPtrTy(), at(block, offsetof(abi::Block, shared)), "arena");
  Value *dynamicBytes =
      builder.CreateLoad(builder.getInt32Ty(), at(block, offsetof(abi::Block, dynamicSharedBytes)));

  uint64_t scratchBytes = kPrivateMargin;
  auto addressOf = [&](GlobalVariable &variable) {
    if (variable.getName() == kDynamicSharedName)
      return at(arena, kernel.dynamicSharedOffset);
    if (isShared(variable))
      return sharedAddress(builder, arena, variable);
    // The buffer is aligned to a cache line; anything stricter is aligned within its own slack.
    const Align alignment = variable.getAlign().valueOrOne(), line(64);
    const uint64_t offset = alignTo(scratchBytes, line),
                   slack = alignment > line ? alignment.value() : 0;
    scratchBytes =
        offset + slack + module.getDataLayout().getTypeAllocSize(variable.getValueType());
    Value *address = at(kernel.parameter(Scratch), offset + slack);
    if (!slack)
      return address;
    return static_cast<Value *>(builder.CreateIntrinsic(address->getType(), Intrinsic::ptrmask,
                                                        {address, builder.getInt64(-slack)}));
  };
  SmallVector<std::pair<GlobalVariable *, Value *>> addresses;
  for (GlobalVariable &variable : module.globals()) {
    variable.removeDeadConstantUsers();
    if ((isShared(variable) || isScratch(variable)) && !variable.use_empty())
      addresses.emplace_back(&variable, addressOf(variable));
  }
  for (const auto &[variable, address] : addresses)
    bindVariable(*variable, [address](IRBuilder<> &) { return address; });
  for (const auto &[primitive, value] : {std::pair(Primitive::SharedArena, arena),
                                         std::pair(Primitive::DynamicSharedBytes, dynamicBytes)})
    for (CallInst *call : callsTo(primitive, module)) {
      call->replaceAllUsesWith(value);
      call->eraseFromParent();
    }
  kernel.scratchBytes = scratchBytes + kPrivateMargin;
}

} // namespace cucc::codegen

// Shared variables get their places in the block's shared memory, and scratch variables are laid
// out in the buffer that the runtime passes to the entry. This pass comes last because, as long as
// they are separate variables, LLVM knows that they do not overlap.

#include "codegen/simd/finish/BindMemory.h"

#include "codegen/ir/BuiltinVariables.h"
#include "codegen/ir/Editing.h"
#include "codegen/ir/Globals.h"
#include "codegen/ir/Primitives.h"
#include "codegen/portable/LayOutShared.h"
#include "codegen/simd/kernel/Scratch.h"

#include <cstddef>

using namespace llvm;

namespace cucc::codegen {

namespace {

/// The alignment of the buffer that the runtime passes.
constexpr uint64_t kScratchAlignment = 64;

/// Where a function finds the block's memory.
struct Memory {
  Value *scratch, *arena, *dynamicBytes;
};

Value *offsetBy(IRBuilder<> &builder, Value *base, uint64_t offset) {
  return builder.CreatePtrAdd(base, builder.getInt64(offset));
}

Memory loadMemory(SimdKernel &kernel) {
  using enum SimdKernel::EntryParameter;
  IRBuilder<> builder(kernel.module().getContext());
  auto load = [&](Type *type, Value *base, uint64_t offset, const Twine &name = "") {
    return builder.CreateLoad(type, offsetBy(builder, base, offset), name);
  };
  builder.SetInsertPointPastAllocas(&kernel.entry());
  Value *block = load(builder.getPtrTy(), kernel.parameter(Context), offsetof(abi::Thread, block));
  Value *arena = load(builder.getPtrTy(), block, offsetof(abi::Block, shared), "arena");
  return {kernel.parameter(Scratch), arena,
          load(builder.getInt32Ty(), block, offsetof(abi::Block, dynamicSharedBytes))};
}

/// Gives `region` parameters for the entry's `memory`, and returns those.
Memory passMemory(const Memory &memory, Function &region) {
  const SmallVector<Value *> passed{memory.scratch, memory.arena, memory.dynamicBytes};
  const auto parameters = to_vector(
      concat<Value *const>(SmallVector<Value *>(make_pointer_range(region.args())), passed));
  Function *function = Function::Create(signatureFor(region.getReturnType(), parameters),
                                        region.getLinkage(), "", region.getParent());
  function->takeName(&region);
  function->setAttributes(region.getAttributes());
  function->splice(function->end(), &region);
  for (const auto &[old, parameter] : zip_first(region.args(), function->args()))
    old.replaceAllUsesWith(&parameter);
  while (!region.use_empty()) {
    auto *call = cast<CallInst>(region.user_back());
    SmallVector<Value *> arguments(call->args());
    arguments.append(passed);
    replaceAndErase(*call, IRBuilder<>(call).CreateCall(function, arguments));
  }
  region.eraseFromParent();
  Argument *first = function->arg_end() - passed.size();
  return {first, first + 1, first + 2};
}

} // namespace

void bindMemory(SimdKernel &kernel) {
  Module &module = kernel.module();
  const Memory ofEntry = loadMemory(kernel);
  DenseMap<Function *, Memory> memories{{&kernel.entry(), ofEntry}};
  for (Function *function : to_vector(make_pointer_range(module)))
    if (function->hasFnAttribute(kSeparateAttribute)) {
      const Memory own = passMemory(ofEntry, *function);
      memories[cast<Argument>(own.scratch)->getParent()] = own;
    }
  auto memoryAt = [&](IRBuilder<> &builder) {
    return memories.at(builder.GetInsertBlock()->getParent());
  };

  uint64_t scratchBytes = kPrivateMargin;
  for (GlobalVariable &variable : module.globals()) {
    variable.removeDeadConstantUsers();
    if ((!isShared(variable) && !isScratch(variable)) || variable.use_empty())
      continue;
    // A variable that needs more alignment than the buffer has gets extra space, within which its
    // address is aligned at run time.
    const uint64_t alignment = variable.getAlign().valueOrOne().value();
    const uint64_t slack = alignment > kScratchAlignment ? alignment : 0;
    const uint64_t offset = alignTo(scratchBytes, kScratchAlignment) + slack;
    // Arrays with an element for each thread mostly have a power of two as their size. Without a
    // gap, a gang's elements of all of them would compete for a few sets of the cache.
    if (isScratch(variable))
      scratchBytes = offset + (alignTo(sizeOf(variable), kScratchAlignment) | kScratchAlignment);
    bindVariable(variable, [&](IRBuilder<> &builder) -> Value * {
      const Memory memory = memoryAt(builder);
      if (auto *last = dyn_cast<Instruction>(memory.dynamicBytes))
        builder.SetInsertPoint(last->getNextNode());
      if (variable.getName() == kDynamicSharedName)
        return offsetBy(builder, memory.arena, kernel.dynamicSharedOffset);
      if (isShared(variable))
        return sharedAddress(builder, memory.arena, variable);
      Value *address = offsetBy(builder, memory.scratch, offset);
      return slack ? builder.CreateIntrinsic(address->getType(), Intrinsic::ptrmask,
                                             {address, builder.getInt64(-slack)})
                   : address;
    });
  }
  expandCalls(Primitive::SharedArena, module,
              [&](IRBuilder<> &builder) { return memoryAt(builder).arena; });
  expandCalls(Primitive::DynamicSharedBytes, module,
              [&](IRBuilder<> &builder) { return memoryAt(builder).dynamicBytes; });
  kernel.scratchBytes = scratchBytes + kPrivateMargin;
}

} // namespace cucc::codegen

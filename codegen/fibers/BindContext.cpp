// Replaces the built-in and shared variables with addresses that are reached from __cucc_thread. A
// fiber never changes OS thread, and the runtime restores that pointer whenever it resumes a fiber.
// So the loads that compute these addresses are invariant for as long as any function runs. A
// stackless kernel changes the pointer, but only to another thread of its block, and has bound
// threadIdx itself.

#include "codegen/fibers/BindContext.h"

#include "codegen/ir/Assert.h"
#include "codegen/ir/BuiltinVariables.h"
#include "codegen/ir/Primitives.h"
#include "codegen/portable/LayOutShared.h"
#include "cucc/abi/objects.h"

#include <cstddef>

using namespace llvm;

namespace cucc::codegen {
namespace {

Value *field(IRBuilder<> &builder, Value *structure, size_t offset) {
  return builder.CreateInBoundsPtrAdd(structure, builder.getInt64(offset));
}

Value *loadConstant(IRBuilder<> &builder, Type *type, Value *address) {
  LoadInst *load = builder.CreateLoad(type, address);
  load->setMetadata(LLVMContext::MD_invariant_load, MDNode::get(builder.getContext(), {}));
  return load;
}

Value *thread(IRBuilder<> &builder) {
  return loadConstant(builder, builder.getPtrTy(), addressOfRunningThread(builder));
}

Value *blockField(IRBuilder<> &builder, size_t offset) {
  Value *address = field(builder, thread(builder), offsetof(abi::Thread, block));
  return field(builder, loadConstant(builder, builder.getPtrTy(), address), offset);
}

Value *arena(IRBuilder<> &builder) {
  return loadConstant(builder, builder.getPtrTy(),
                      blockField(builder, offsetof(abi::Block, shared)));
}

Value *addressOf(IRBuilder<> &builder, GlobalVariable &variable) {
  const StringRef name = variable.getName();
  if (name == "threadIdx")
    return field(builder, thread(builder), offsetof(abi::Thread, index));
  if (name == "blockIdx")
    return blockField(builder, offsetof(abi::Block, index));
  if (name == "blockDim")
    return blockField(builder, offsetof(abi::Block, size));
  if (name == "gridDim")
    return blockField(builder, offsetof(abi::Block, gridSize));
  if (name == kDynamicSharedName)
    return loadConstant(builder, builder.getPtrTy(),
                        blockField(builder, offsetof(abi::Block, dynamicShared)));
  return sharedAddress(builder, arena(builder), variable);
}

} // namespace

Value *addressOfRunningThread(IRBuilder<> &builder) {
  GlobalVariable *current =
      builder.GetInsertBlock()->getModule()->getOrInsertGlobal("__cucc_thread", builder.getPtrTy());
  current->setThreadLocalMode(GlobalValue::InitialExecTLSModel);
  return builder.CreateThreadLocalAddress(current);
}

void bindContext(Module &module) {
  for (GlobalVariable &variable : make_early_inc_range(module.globals())) {
    if (!isShared(variable) && !isBuiltinVariable(variable))
      continue;
    bindVariable(variable, [&](IRBuilder<> &builder) { return addressOf(builder, variable); });
    variable.removeDeadConstantUsers();
    CUCC_ASSERT(variable.use_empty(), "no initialiser holds an address that differs by block");
    variable.eraseFromParent();
  }
  expandCalls(Primitive::SharedArena, module, arena);
  expandCalls(Primitive::DynamicSharedBytes, module, [](IRBuilder<> &builder) {
    return loadConstant(builder, builder.getInt32Ty(),
                        blockField(builder, offsetof(abi::Block, dynamicSharedBytes)));
  });
}

void keepReturnAddresses(Function &function) {
  for (CallInst *call :
       callsWith(Property::BlockBarrier | Property::NamedBarrier | Property::Collective, function))
    call->setTailCallKind(CallInst::TCK_NoTail);
}

} // namespace cucc::codegen

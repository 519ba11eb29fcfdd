#include "codegen/ir/Primitives.h"

#include "codegen/DeviceCode.h"

#include <llvm/Analysis/ValueTracking.h>

#include <array>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// In the order of the enumeration.
constexpr auto kNames = std::to_array<StringLiteral>(
    {"", "sync_block", "sync_block_count", "sync_grid", "barrier_sync", "barrier_arrive",
     "sync_warp", "shuffle", "ballot", "match", "reduce", "active_mask", "spin", "wait", "end_wait",
     "catch_up", "exit", "shared_arena", "dynamic_shared_bytes"});

Type *resultType(Primitive primitive, IRBuilderBase &builder) {
  switch (primitive) {
  case Primitive::SyncBlock:
  case Primitive::SyncGrid:
  case Primitive::BarrierArrive:
  case Primitive::SyncWarp:
  case Primitive::Spin:
  case Primitive::Wait:
  case Primitive::EndWait:
  case Primitive::CatchUp:
  case Primitive::Exit:
    return builder.getVoidTy();
  case Primitive::SharedArena:
    return builder.getPtrTy();
  default:
    return builder.getInt32Ty();
  }
}

} // namespace

Primitive primitiveOf(const Function &function) {
  StringRef name = function.getName();
  if (!name.consume_front(kRuntimePrefix))
    return Primitive::None;
  const auto *found = find(kNames, name);
  return found == kNames.end() ? Primitive::None : Primitive(found - kNames.begin());
}

Primitive primitiveOf(const Value *value) {
  const auto *call = dyn_cast<CallInst>(value);
  const Function *callee = call ? call->getCalledFunction() : nullptr;
  return callee ? primitiveOf(*callee) : Primitive::None;
}

StringRef nameOf(Primitive primitive) { return kNames[size_t(primitive)]; }

CallInst *callPrimitive(IRBuilderBase &builder, Primitive primitive, ArrayRef<Value *> arguments) {
  const auto types = map_to_vector(arguments, [](Value *argument) { return argument->getType(); });
  FunctionCallee callee = builder.GetInsertBlock()->getModule()->getOrInsertFunction(
      (kRuntimePrefix + nameOf(primitive)).str(),
      FunctionType::get(resultType(primitive, builder), types, false));
  setPrimitiveAttributes(*cast<Function>(callee.getCallee()));
  return builder.CreateCall(callee, arguments);
}

SmallVector<CallInst *> callsTo(Primitive primitive, Module &module) {
  Function *function = module.getFunction((kRuntimePrefix + nameOf(primitive)).str());
  if (!function)
    return {};
  return map_to_vector(function->users(), [](User *user) { return cast<CallInst>(user); });
}

bool hasSpins(Module &module) {
  return !callsTo(Primitive::Spin, module).empty() || !callsTo(Primitive::Wait, module).empty();
}

bool readsClock(const CallInst &call) {
  const Function *callee = call.getCalledFunction();
  return callee && is_contained({"__cucc_clock", "__cucc_nanoseconds"}, callee->getName());
}

void setPrimitiveAttributes(Function &function) {
  const Primitive primitive = primitiveOf(function);
  function.setAttributes({});
  function.setDoesNotThrow();
  function.addFnAttr(Attribute::NoCallback);
  if (primitive == Primitive::Exit) {
    function.setDoesNotReturn();
    return;
  }
  function.setWillReturn();
  if (primitive == Primitive::SharedArena || primitive == Primitive::DynamicSharedBytes) {
    function.setDoesNotAccessMemory();
    function.setSpeculatable();
  } else if (primitive == Primitive::EndWait) {
    function.setOnlyAccessesInaccessibleMemory();
  } else {
    function.setConvergent();
  }
}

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
  // A GPU reads through such a __restrict__ pointer with a cache that sees no writes.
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

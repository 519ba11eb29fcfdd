// The call instruction. PTX matches arguments with parameters by size alone, and inline PTX may
// call a function that Clang made. So each argument is loaded in the type that the callee has.

#include "codegen/ptx/Functions.h"
#include "codegen/ptx/Opcodes.h"

using namespace llvm;

namespace cucc::ptx {

/// Returns the alloca of the register or .param variable that `operand` names, or null.
static AllocaInst *slotOf(Operation &op, const Operand &operand) {
  AllocaInst *slot = op.translator.findRegister(operand.name);
  return slot ? slot : dyn_cast_or_null<AllocaInst>(op.translator.findVariable(operand.name));
}

/// Whether a value of `type` is passed in `slot`. C++ passes a small integer in 32 bits.
static bool fits(Type *type, const AllocaInst &slot) {
  const DataLayout &layout = slot.getDataLayout();
  const uint64_t bytes = layout.getTypeAllocSize(slot.getAllocatedType());
  return layout.getTypeAllocSize(type) == bytes ||
         (type->isIntegerTy() && type->getIntegerBitWidth() < 32 && bytes == 4);
}

/// Returns the first function whose address is in `table`, or null.
static const Function *firstFunctionIn(const Constant *table) {
  for (; table; table = table->getNumOperands() ? cast<Constant>(table->getOperand(0)) : nullptr)
    if (isa<GlobalValue>(table))
      return dyn_cast<Function>(table);
  return nullptr;
}

/// Returns the type of an indirect call, whose last operand is `name`: a prototype, a list of
/// targets or a table of functions.
static FunctionType *indirectType(Operation &op, StringRef name) {
  if (FunctionType *type = op.translator.findPrototype(name))
    return type;
  const auto *table = dyn_cast_or_null<GlobalVariable>(op.translator.findVariable(name));
  const Function *first =
      table && table->hasInitializer() ? firstFunctionIn(table->getInitializer()) : nullptr;
  return first ? first->getFunctionType() : nullptr;
}

/// Returns the type that the operands of a call imply, or null if one is not in a slot.
static FunctionType *impliedType(Operation &op, ArrayRef<Operand> results,
                                 ArrayRef<Operand> arguments) {
  SmallVector<Type *> types;
  for (const Operand &operand : concat<const Operand>(results, arguments)) {
    const AllocaInst *slot = slotOf(op, operand);
    if (!slot)
      return nullptr;
    types.push_back(passedType(slot->getAllocatedType()));
  }
  return FunctionType::get(results.empty() ? op.builder.getVoidTy() : types.front(),
                           ArrayRef(types).drop_front(results.size()), false);
}

/// Returns the value to pass for a parameter of `type`, or null if `argument` does not match it.
static Value *passArgument(Operation &op, const Operand &argument, Type *type, bool isByValue) {
  if (AllocaInst *slot = slotOf(op, argument)) {
    if (isByValue || (type->isPointerTy() && slot->getAllocatedType()->isArrayTy()))
      return slot;
    return fits(type, *slot) ? op.builder.CreateAlignedLoad(type, slot, slot->getAlign()) : nullptr;
  }
  const unsigned bits = type->isPointerTy() ? 64 : type->getPrimitiveSizeInBits();
  if (bits == 0 || isByValue)
    return nullptr;
  const bool isReal = argument.kind == Operand::Float || argument.kind == Operand::Double;
  const DataType as = isReal && bits == 32 ? kF32 : kB32.withBits(bits);
  return op.builder.CreateBitOrPointerCast(op.read(argument, as), type);
}

/// Stores what `call` returns in `results`. Returns false if they do not match it.
static bool storeResults(Operation &op, CallInst &call, ArrayRef<Operand> results) {
  Type *type = call.getType();
  if (results.empty() || type->isVoidTy())
    return results.empty() && type->isVoidTy();
  if (results.size() > 1 && !(type->isStructTy() && type->getStructNumElements() == results.size()))
    return false;
  for (auto [index, result] : enumerate(results)) {
    if (result.name == "_")
      continue;
    Value *value = results.size() > 1 ? op.builder.CreateExtractValue(&call, index) : &call;
    AllocaInst *slot = slotOf(op, result);
    if (!slot || !fits(value->getType(), *slot))
      return false;
    if (value->getType()->isIntegerTy() && slot->getAllocatedType()->isIntegerTy())
      value = op.builder.CreateIntCast(value, slot->getAllocatedType(),
                                       call.hasRetAttr(Attribute::SExt));
    op.builder.CreateAlignedStore(value, slot, slot->getAlign());
  }
  return true;
}

void callFunction(Operation &op) {
  IRBuilder<> &builder = op.builder;
  op.ignore("uni");
  unsigned next = 0;
  auto takeList = [&]() -> ArrayRef<Operand> {
    if (next < op.operandCount() && op.operand(next).kind == Operand::Vector)
      return op.operand(next++).parts;
    return {};
  };
  const ArrayRef<Operand> results = takeList();
  const Operand &callee = op.operand(next++);
  const ArrayRef<Operand> arguments = takeList();
  auto mismatch = [&] {
    op.fail("the call does not match the declaration of '" + callee.name + "'");
  };

  Value *address = nullptr;
  FunctionType *type = nullptr;
  AttributeList attributes;
  if (const AllocaInst *slot = op.translator.findRegister(callee.name)) {
    address = slot->getAllocatedType()->isIntegerTy(32)
                  ? op.widenAddress(op.read(callee, kB32), "const")
                  : builder.CreateIntToPtr(op.read(callee, kB64), builder.getPtrTy());
    type = indirectType(op, op.operand(next).name);
  } else if (auto *function = dyn_cast_or_null<Function>(op.translator.findVariable(callee.name))) {
    if (function->getCallingConv() != CallingConv::C)
      return mismatch();
    address = function;
    type = function->getFunctionType();
    attributes = function->getAttributes().removeFnAttributes(builder.getContext());
  } else if (!isSystemCall(callee.name)) {
    return op.fail("unknown function '" + callee.name + "'");
  }
  if (!type && !(type = impliedType(op, results, arguments)))
    return op.fail("expected a register or a parameter to pass");

  Values passed;
  for (auto [index, parameter] : enumerate(type->params())) {
    // A call may leave out a last parameter of unknown size.
    if (index == arguments.size() && parameter->isPointerTy())
      passed.push_back(Constant::getNullValue(parameter));
    else if (index < arguments.size())
      passed.push_back(passArgument(op, arguments[index], parameter,
                                    attributes.hasParamAttr(index, Attribute::ByVal)));
  }
  if (passed.size() != type->getNumParams() || arguments.size() > passed.size() ||
      is_contained(passed, nullptr))
    return mismatch();
  CallInst *call = address ? builder.CreateCall(type, address, passed)
                           : op.call(libraryNameOf(callee.name), type->getReturnType(), passed);
  call->setAttributes(attributes);
  call->setConvergent();
  if (!storeResults(op, *call, results))
    mismatch();
}

} // namespace cucc::ptx

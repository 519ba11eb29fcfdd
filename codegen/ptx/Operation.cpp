#include "codegen/ptx/Operation.h"

#include "codegen/ir/Editing.h"
#include "codegen/library/LinkDeviceLibrary.h"
#include "codegen/ptx/SpecialRegisters.h"
#include "codegen/ptx/Variables.h"

#include <llvm/ADT/StringExtras.h>

using namespace llvm;

namespace cucc::ptx {

constexpr StringLiteral kComponents = "xyzw";

/// Returns the position of the vector element that `suffix` names, or npos.
static size_t componentIndex(StringRef suffix) {
  return suffix.size() == 1 ? std::min(kComponents.find(suffix), StringRef("rgba").find(suffix))
                            : StringRef::npos;
}

static bool isOneOf(StringRef word, StringRef choices) {
  return any_of(split(choices, ' '), [&](StringRef choice) {
    return choice.ends_with("::") ? word.starts_with(choice) : word == choice;
  });
}

static unsigned widthOf(Type *type) {
  return type->isPointerTy() ? 64 : type->getScalarSizeInBits();
}

Operation::Operation(Translator &translator, const Instruction &instruction)
    : translator(translator), builder(translator.builder), opcode(instruction.opcode),
      instruction(instruction), modifiers(instruction.modifiers),
      usedOperands(instruction.operands.size()) {}

void Operation::fail(const Twine &message) {
  if (problem.empty())
    problem = message.str();
}

std::string Operation::finish() {
  if (!modifiers.empty())
    fail("unsupported modifier '." + modifiers.front() + "'");
  if (!usedOperands.all())
    fail("too many operands");
  return problem;
}

StringRef Operation::modifier(StringRef choices) {
  auto *found = find_if(modifiers, [&](StringRef word) { return isOneOf(word, choices); });
  if (found == modifiers.end())
    return {};
  StringRef taken = *found;
  // ptxas lets these be repeated.
  if (isOneOf(taken, "sat satfinite cc approx NaN sync"))
    erase(modifiers, taken);
  else
    modifiers.erase(found);
  return taken;
}

StringRef Operation::requiredModifier(StringRef choices) {
  if (StringRef taken = modifier(choices); !taken.empty())
    return taken;
  fail("expected one of the modifiers ." + join(split(choices, ' '), " ."));
  return choices.split(' ').first;
}

void Operation::ignore(StringRef choices) {
  erase_if(modifiers, [&](StringRef word) { return isOneOf(word, choices); });
}

DataType Operation::type(StringRef choices) {
  auto *next = find_if(modifiers, findType);
  if (next != modifiers.end() && isOneOf(*next, choices))
    return *findType(modifier(*next));
  fail(next == modifiers.end() ? "missing type" : "unsupported type '." + *next + "'");
  return *findType(choices.split(' ').first);
}

bool Operation::nextTypeIsFloatingPoint() const {
  const auto *next = find_if(modifiers, findType);
  return next != modifiers.end() && findType(*next)->isFloatingPoint();
}

const Operand &Operation::operand(unsigned index) {
  static const Operand kMissing;
  if (index >= operandCount()) {
    fail("too few operands");
    return kMissing;
  }
  usedOperands.set(index);
  return instruction.operands[index];
}

std::vector<Operand> Operation::parts(const Operand &whole) {
  if (whole.kind == Operand::Vector)
    return whole.parts;
  uint64_t length = 0;
  if (whole.kind == Operand::Name && whole.suffix.empty()) {
    if (AllocaInst *slot = translator.findRegister(whole.name))
      length = slot->getAllocatedType()->isArrayTy()
                   ? slot->getAllocatedType()->getArrayNumElements()
                   : 0;
    else if (const SpecialRegister *special = findSpecialRegister(whole.name))
      length = special->isVector ? kComponents.size() : 0;
  }
  std::vector<Operand> found(std::max<uint64_t>(length, 1), whole);
  for (uint64_t i = 0; i < length; ++i)
    found[i].suffix = kComponents.substr(i, 1);
  return found;
}

std::vector<Operand> Operation::parts(const Operand &whole, unsigned count) {
  std::vector<Operand> found = parts(whole);
  if (found.size() != count)
    fail("expected a vector of " + Twine(count));
  found.resize(count);
  return found;
}

std::pair<Value *, Type *> Operation::locate(AllocaInst &slot, const Operand &operand) {
  Type *type = slot.getAllocatedType();
  if (!type->isArrayTy() && operand.suffix.empty())
    return {&slot, type};
  size_t index = componentIndex(operand.suffix);
  if (!type->isArrayTy() || index >= type->getArrayNumElements()) {
    fail(operand.suffix.empty()
             ? "'" + operand.name.str() + "' is a vector"
             : ("'" + operand.name + "' has no element '." + operand.suffix + "'").str());
    return {&slot, builder.getInt1Ty()};
  }
  return {builder.CreateConstInBoundsGEP2_32(type, &slot, 0, index), type->getArrayElementType()};
}

/// Returns the value of the register that `operand` names, or the address of a variable in its own
/// state space.
Value *Operation::lookUp(const Operand &operand) {
  if (AllocaInst *slot = translator.findRegister(operand.name)) {
    auto [address, type] = locate(*slot, operand);
    return builder.CreateLoad(type, address);
  }
  exactWidths = false;
  const size_t component = componentIndex(operand.suffix);
  if (const SpecialRegister *special = findSpecialRegister(operand.name);
      special && (special->isVector ? component != StringRef::npos : operand.suffix.empty())) {
    if (special->constant || component == 3)
      return builder.getIntN(special->type.bits, special->constant.value_or(0));
    return callLibrary(operand.name.drop_front() + Twine(special->isVector ? "_" : "") +
                           kComponents.substr(component, 1),
                       special->type, {});
  }
  if (Value *variable = translator.findVariable(operand.name); variable && operand.suffix.empty()) {
    Value *pointer = builder.CreateAddrSpaceCast(variable, builder.getPtrTy());
    return isInSharedMemory(*variable) ? sharedAddress(pointer) : pointer;
  }
  fail("unknown name '" + operand.name + (operand.suffix.empty() ? "" : ".") + operand.suffix +
       "'");
  return PoisonValue::get(builder.getInt32Ty());
}

/// Returns the offset in bytes of `name[index]` from `name`.
Value *Operation::elementOffset(const Operand &element) {
  const uint64_t stride = translator.strideOf(element.name);
  if (stride == 0)
    fail("'" + element.name + "' is no array");
  const Operand &index = element.parts.front();
  // ptxas computes the offset in 32 bits without a sign, whatever the width of the index.
  Value *count = builder.getInt32(uint32_t(index.bits));
  if (index.kind == Operand::Name)
    count = builder.CreateAdd(convert(lookUp(index), count->getType(), kU32), count);
  else if (index.kind != Operand::Integer)
    fail("an index must be an integer");
  return resize(builder.CreateMul(count, builder.getInt32(stride)), 64, kU32);
}

void Operation::checkWidth(Type *registerType, DataType type) {
  unsigned width = widthOf(registerType);
  if ((width == 1) != (type.bits == 1) || (exactWidths && width != type.bits))
    fail("a register of " + Twine(width) + " bits does not fit the type '." + type.name + "'");
}

/// Reinterprets `value` as `to`, after truncating it or extending it by the signedness of `type`.
Value *Operation::convert(Value *value, Type *to, DataType type) {
  if (value->getType() == to)
    return value;
  value = builder.CreateBitOrPointerCast(value, builder.getIntNTy(widthOf(value->getType())));
  return builder.CreateBitOrPointerCast(resize(value, widthOf(to), type), to);
}

Value *Operation::read(const Operand &operand, DataType type) {
  Type *lowered = lower(type);
  if (operand.kind == Operand::Vector && operand.parts.size() == 1)
    return read(operand.parts.front(), type);
  if (operand.kind == Operand::Element) {
    Value *start = convert(lookUp(operand), builder.getInt64Ty(), kB64);
    return convert(builder.CreateAdd(start, elementOffset(operand)), lowered, type);
  }
  if (operand.kind == Operand::Name) {
    Value *value = lookUp(operand);
    checkWidth(value->getType(), type);
    if (operand.bits)
      value = builder.CreateAdd(convert(value, builder.getInt64Ty(), type),
                                builder.getInt64(operand.bits));
    value = convert(value, lowered, type);
    if (operand.negated && type.kind != DataType::Predicate)
      fail("this operand cannot be negated");
    else if (operand.negated)
      return builder.CreateNot(value);
    return value;
  }
  if (operand.kind == Operand::Integer && type.kind == DataType::Predicate)
    return builder.getInt1(operand.bits != 0);
  if (operand.kind == Operand::Integer && lowered->isIntegerTy())
    return resize(builder.getInt64(operand.bits), type.bits, kB64);
  if (operand.kind == Operand::Integer)
    return ConstantFP::get(lowered, double(int64_t(operand.bits)));
  if (operand.kind == Operand::Double && lowered->isFloatingPointTy())
    return ConstantFP::get(lowered, bit_cast<double>(operand.bits));
  // Otherwise ptxas takes the bits of a literal as they are, even those of a float for a double.
  if ((operand.kind == Operand::Float || operand.kind == Operand::Double) &&
      (lowered->isFloatingPointTy() || type.kind == DataType::Untyped))
    return convert(builder.getInt64(operand.bits), lowered, kB64);
  fail("expected a register or a constant of type '." + type.name + "'");
  return PoisonValue::get(lowered);
}

Values Operation::sources(unsigned index, unsigned count, DataType type) {
  return map_to_vector(parts(operand(index), count),
                       [&](const Operand &part) { return read(part, type); });
}

void Operation::write(const Operand &operand, Value *value, DataType type) {
  if (operand.kind != Operand::Name || operand.negated)
    return fail("expected a register to write");
  if (operand.name == "_")
    return;
  AllocaInst *slot = translator.findRegister(operand.name);
  if (!slot)
    return fail("unknown register '" + operand.name + "'");
  auto [address, held] = locate(*slot, operand);
  checkWidth(held, type);
  builder.CreateStore(convert(value, held, type), address);
}

void Operation::writeVector(const Operand &whole, ArrayRef<Value *> values, DataType type) {
  for (auto [part, value] : zip(parts(whole, values.size()), values))
    write(part, value, type);
}

void Operation::define(Value *value, DataType type, Value *predicate) {
  const Operand &destination = operand(0);
  if (destination.kind != Operand::Pair)
    return write(destination, value, type);
  write(destination.parts[0], value, type);
  if (predicate)
    write(destination.parts[1], predicate, kPred);
  else if (destination.parts[1].name != "_")
    fail("the instruction has no second result");
}

// A shared address is an offset into the arena that holds the block's shared memory. It has 32
// bits, however wide its register is. It is sign-extended because it may lie below the arena until
// the instruction's offset is added.
Value *Operation::sharedPointer(Value *address) {
  return builder.CreatePtrAdd(
      callPrimitive(builder, Primitive::SharedArena),
      builder.CreateSExt(convert(address, builder.getInt32Ty(), kB32), builder.getInt64Ty()));
}

// cucc represents these addresses as 64-bit generic addresses, but PTX may keep them in 32-bit
// registers. This function restores the lost upper bits by choosing the address that is nearest to
// a dummy variable in the same state space.
Value *Operation::widenAddress(Value *address, StringRef space) {
  Function &function = *builder.GetInsertBlock()->getParent();
  auto distanceFrom = [&](Value *neighbour) {
    return builder.CreateSub(address, convert(neighbour, address->getType(), kB64));
  };
  auto near = [&](Value *neighbour) {
    Value *start = convert(neighbour, builder.getInt64Ty(), kB64);
    Value *distance = builder.CreateSExt(distanceFrom(neighbour), start->getType());
    return builder.CreateIntToPtr(builder.CreateAdd(start, distance), builder.getPtrTy());
  };
  if (space == "const")
    return near(builder.CreateGlobalString("", "cucc.constant_space", 0, function.getParent()));
  AllocaInst *anchor = translator.allocate(builder.getInt8Ty());
  anchor->setMetadata(codegen::kLocalAnchorMetadata, MDNode::get(function.getContext(), {}));
  Value *pointer = near(anchor);
  // A parameter is a local variable, unless it is an array that is read in place.
  for (Argument &array : function.args())
    if (space != "local" && array.hasByValAttr()) {
      const uint64_t bytes = function.getDataLayout().getTypeAllocSize(array.getParamByValType());
      pointer =
          builder.CreateSelect(builder.CreateICmpULT(distanceFrom(&array), builder.getInt32(bytes)),
                               near(&array), pointer);
    }
  return pointer;
}

Value *Operation::sharedAddress(Value *pointer) {
  Value *arena = callPrimitive(builder, Primitive::SharedArena);
  return builder.CreateSub(convert(pointer, builder.getInt64Ty(), kB64),
                           convert(arena, builder.getInt64Ty(), kB64));
}

Value *Operation::address(unsigned index, StringRef space) {
  const Operand &place = operand(index);
  const bool isElement = place.kind == Operand::Element;
  if (!isElement && (place.kind != Operand::Address || !place.parts.empty()))
    fail("expected an address in brackets");
  Value *base = place.name.empty() ? builder.getInt64(0) : lookUp(place);
  if (isElement)
    base = base->getType()->isPointerTy()
               ? builder.CreatePtrAdd(base, elementOffset(place))
               : builder.CreateAdd(convert(base, builder.getInt64Ty(), kB64), elementOffset(place));
  if (space.empty() && !translator.findRegister(place.name))
    if (Value *variable = translator.findVariable(place.name);
        variable && isInSharedMemory(*variable))
      space = "shared";
  const bool shared = space.starts_with("shared");
  if (!shared && widthOf(base->getType()) == 64)
    return builder.CreatePtrAdd(convert(base, builder.getPtrTy(), kB64),
                                builder.getInt64(place.bits));
  if (!shared && space != "local" && space != "const" && !space.starts_with("param"))
    fail("only shared, local, constant and parameter memory have 32-bit addresses");

  // The sum of base and offset wraps around at 32 bits. For a valid address and a small offset,
  // adding the offset to the pointer gives the same result, and shows the optimiser which accesses
  // are adjacent.
  base = convert(base, builder.getInt32Ty(), kB32);
  const auto offset = int32_t(place.bits);
  if (shared && isInt<30>(offset))
    return builder.CreatePtrAdd(sharedPointer(base), builder.getInt64(offset));
  Value *sum = builder.CreateAdd(base, builder.getInt32(offset));
  return shared ? sharedPointer(sum) : widenAddress(sum, space);
}

CallInst *Operation::call(const Twine &name, Type *result, ArrayRef<Value *> arguments) {
  CallInst *call =
      codegen::callByName(builder, name, result ? result : builder.getVoidTy(), arguments);
  // Clang gives every device function these attributes.
  if (auto *function = dyn_cast<Function>(call->getCalledOperand())) {
    function->setConvergent();
    function->setDoesNotThrow();
  }
  return call;
}

Value *Operation::callLibrary(const Twine &name, std::optional<DataType> result,
                              ArrayRef<Value *> arguments) {
  Values passed;
  for (Value *argument : arguments)
    passed.push_back(widthOf(argument->getType()) < 32 ? word(argument) : argument);
  if (!result || result->bits >= 32)
    return call(codegen::kPtxPrefix + name, result ? lower(*result) : nullptr, passed);
  Value *returned = call(codegen::kPtxPrefix + name, builder.getInt32Ty(), passed);
  return result->bits == 1 ? builder.CreateIsNotNull(returned)
                           : builder.CreateTrunc(returned, lower(*result));
}

Value *Operation::callMath(const Twine &name, Type *result, ArrayRef<Value *> arguments) {
  return call(codegen::kMathPrefix + name, result, arguments);
}

Value *Operation::resize(Value *value, unsigned bits, DataType type) {
  return builder.CreateIntCast(value, builder.getIntNTy(bits), type.isSigned());
}

Value *Operation::field(Value *value, unsigned bits, unsigned index) {
  return builder.CreateTrunc(builder.CreateLShr(value, uint64_t(bits) * index),
                             builder.getIntNTy(bits));
}

Value *Operation::pack(ArrayRef<Value *> fields) {
  if (fields.size() == 1)
    return fields.front();
  unsigned bits = widthOf(fields.front()->getType());
  Type *type = builder.getIntNTy(bits * fields.size());
  Value *packed = Constant::getNullValue(type);
  for (auto [index, value] : enumerate(fields))
    packed = builder.CreateOr(builder.CreateShl(convert(value, type, kB64), bits * index), packed);
  return packed;
}

AllocaInst *Operation::spill(ArrayRef<Value *> values) {
  Type *type = values.front()->getType();
  AllocaInst *array = translator.allocate(ArrayType::get(type, values.size()));
  array->setAlignment(Align(16));
  for (auto [i, value] : enumerate(values))
    builder.CreateStore(value, builder.CreateConstInBoundsGEP1_32(type, array, i));
  return array;
}

Values Operation::reload(AllocaInst *array) {
  Type *type = array->getAllocatedType()->getArrayElementType();
  Values values;
  for (unsigned i = 0; i < array->getAllocatedType()->getArrayNumElements(); ++i)
    values.push_back(builder.CreateLoad(type, builder.CreateConstInBoundsGEP1_32(type, array, i)));
  return values;
}

Value *Operation::clampTo(Value *value, DataType type) {
  unsigned width = widthOf(value->getType());
  APInt low = type.isSigned() ? APInt::getSignedMinValue(type.bits).sext(width) : APInt(width, 0);
  APInt high = APInt::getLowBitsSet(width, type.bits - type.isSigned());
  value = builder.CreateBinaryIntrinsic(Intrinsic::smax, value, builder.getInt(low));
  return builder.CreateBinaryIntrinsic(Intrinsic::smin, value, builder.getInt(high));
}

} // namespace cucc::ptx

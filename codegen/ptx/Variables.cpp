#include "codegen/ptx/Variables.h"

#include "codegen/portable/Primitives.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/IR/Constants.h>
#include <llvm/Support/NVPTXAddrSpace.h>

using namespace llvm;

namespace cucc::ptx {

Type *storageType(const Variable &variable, LLVMContext &context) {
  if (!variable.isArray)
    return variable.type.lower(context);
  // Words as wide as the alignment allows keep a structure cheap to pass.
  uint64_t word = MinAlign(MinAlign(variable.alignment, 8), variable.bytes());
  return ArrayType::get(IntegerType::get(context, 8 * word), variable.bytes() / word);
}

Type *passedType(Type *storage) {
  return storage->isFloatingPointTy()
             ? IntegerType::get(storage->getContext(), storage->getScalarSizeInBits())
             : storage;
}

GlobalValue::LinkageTypes linkageOf(StringRef linkage) {
  return StringSwitch<GlobalValue::LinkageTypes>(linkage)
      .Case("", GlobalValue::InternalLinkage)
      .Case("weak", GlobalValue::WeakODRLinkage)
      .Default(GlobalValue::ExternalLinkage);
}

bool isInSharedMemory(const Value &variable) {
  return variable.getType()->getPointerAddressSpace() == NVPTXAS::ADDRESS_SPACE_SHARED;
}

/// Null if `operand` is no constant of `type`.
static Constant *constantOf(Module &module, const Operand &operand, Type *type) {
  if (operand.kind == Operand::Name) {
    GlobalValue *symbol = module.getNamedValue(operand.name);
    if (!symbol || !type->isIntegerTy(64) || isInSharedMemory(*symbol))
      return nullptr;
    Constant *pointer = ConstantExpr::getPointerBitCastOrAddrSpaceCast(
        symbol, PointerType::get(type->getContext(), 0));
    return ConstantExpr::getPtrToInt(
        ConstantExpr::getGetElementPtr(Type::getInt8Ty(type->getContext()), pointer,
                                       ConstantInt::get(type, operand.bits)),
        type);
  }
  if (type->isIntegerTy())
    return ConstantInt::get(type, APInt(64, operand.bits).sextOrTrunc(type->getIntegerBitWidth()));
  if (operand.kind == Operand::Float && type->isFloatTy())
    return ConstantFP::get(type, APFloat(bit_cast<float>(uint32_t(operand.bits))));
  return ConstantFP::get(type, operand.kind == Operand::Float
                                   ? bit_cast<float>(uint32_t(operand.bits))
                               : operand.kind == Operand::Double ? bit_cast<double>(operand.bits)
                                                                 : double(int64_t(operand.bits)));
}

/// The given elements, then zeros.
static Expected<Constant *> initialValue(Module &module, const Variable &variable) {
  Type *element = variable.type.lower(module.getContext());
  std::vector<Constant *> given;
  for (const Operand &operand : variable.initialiser)
    if (!given.emplace_back(constantOf(module, operand, element)))
      return make_error<StatementError>(variable.text,
                                        "'" + operand.name.str() + "' is no constant address");
  return ConstantStruct::getAnon(
      {ConstantArray::get(ArrayType::get(element, given.size()), given),
       Constant::getNullValue(ArrayType::get(element, variable.count - given.size()))});
}

Expected<GlobalVariable *> defineVariable(Module &module, const Variable &variable) {
  unsigned space = StringSwitch<unsigned>(variable.space)
                       .Case("global", NVPTXAS::ADDRESS_SPACE_GLOBAL)
                       .Case("const", NVPTXAS::ADDRESS_SPACE_CONST)
                       .Case("shared", NVPTXAS::ADDRESS_SPACE_SHARED)
                       .Default(NVPTXAS::ADDRESS_SPACE_GENERIC);
  if (space == NVPTXAS::ADDRESS_SPACE_GENERIC)
    return make_error<StatementError>(variable.text, "such a variable must be in a function");
  Expected<Constant *> value = initialValue(module, variable);
  if (!value)
    return value.takeError();
  bool shared = space == NVPTXAS::ADDRESS_SPACE_SHARED;
  Type *type = (*value)->getType();
  Constant *initialiser = variable.linkage == "extern" ? nullptr
                          : shared                     ? UndefValue::get(type)
                                                       : *value;
  auto *global = new GlobalVariable(module, type, false, linkageOf(variable.linkage), initialiser,
                                    variable.name, nullptr, GlobalValue::NotThreadLocal, space,
                                    /*isExternallyInitialized=*/!shared);
  global->setAlignment(Align(variable.alignment));
  if (variable.isManaged)
    global->addAttribute(codegen::kSpaceAttribute, "managed");
  return global;
}

} // namespace cucc::ptx

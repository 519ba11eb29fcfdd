#include "codegen/ptx/Variables.h"

#include "codegen/ir/PortableIr.h"
#include "cucc/abi/launch_rules.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/IR/Constants.h>
#include <llvm/Support/NVPTXAddrSpace.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

using namespace llvm;

namespace cucc::ptx {

constexpr StringLiteral kStrideAttribute = "cucc-ptx-stride",
                        kReferenceAttribute = "cucc-ptx-reference",
                        kNameAttribute = "cucc-ptx-name";

Type *storageType(const Variable &variable, LLVMContext &context) {
  if (!variable.isArray)
    return variable.type.lower(context);
  if (variable.space == "reg")
    return ArrayType::get(variable.type.lower(context), variable.vectorLength);
  // An array of the widest words that the alignment allows is cheaper to pass than one of bytes.
  uint64_t word = MinAlign(MinAlign(variable.alignment, 8), variable.bytes());
  return ArrayType::get(IntegerType::get(context, 8 * word), variable.bytes() / word);
}

GlobalValue::LinkageTypes linkageOf(StringRef linkage) {
  return StringSwitch<GlobalValue::LinkageTypes>(linkage)
      .Case("", GlobalValue::InternalLinkage)
      .Case("weak", GlobalValue::WeakODRLinkage)
      .Default(GlobalValue::ExternalLinkage);
}

uint64_t strideOf(const GlobalVariable &global) {
  uint64_t stride = 1;
  if (global.hasAttribute(kStrideAttribute))
    global.getAttribute(kStrideAttribute).getValueAsString().getAsInteger(10, stride);
  return stride;
}

StringRef referenceKindOf(const GlobalVariable &global) {
  return global.getAttribute(kReferenceAttribute).getValueAsString();
}

bool hasDeclaredName(const GlobalVariable &global) {
  return global.getAttribute(kNameAttribute).getValueAsString() == global.getName();
}

bool isInSharedMemory(const Value &variable) {
  return variable.getType()->getPointerAddressSpace() == NVPTXAS::ADDRESS_SPACE_SHARED;
}

/// Returns `operand` as a constant of `type`, or null if it names a symbol whose address is not a
/// constant of that type.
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
  if (operand.kind == Operand::Double && type->isIntegerTy(32))
    return ConstantInt::get(type, bit_cast<uint32_t>(float(bit_cast<double>(operand.bits))));
  if (type->isIntegerTy())
    return ConstantInt::get(type, APInt(64, operand.bits).sextOrTrunc(type->getIntegerBitWidth()));
  if (operand.kind == Operand::Float)
    return ConstantExpr::getBitCast(
        ConstantInt::get(type->getContext(), APInt(type->getScalarSizeInBits(), operand.bits)),
        type);
  return ConstantFP::get(type, operand.kind == Operand::Double ? bit_cast<double>(operand.bits)
                                                               : double(int64_t(operand.bits)));
}

/// Whether `operand` initialises an element of `variable` with less than a whole address.
static bool isPartOfAddress(const Operand &operand, const Variable &variable) {
  return operand.byteShift || (operand.kind == Operand::Name && variable.type.bits == 32);
}

/// Returns the elements of the variable's initialiser, followed by zeros.
static Expected<Constant *> initialValue(Module &module, const Variable &variable) {
  Type *element = variable.type.lower(module.getContext());
  Type *address = Type::getInt64Ty(module.getContext());
  std::vector<Constant *> given;
  for (const Operand &operand : variable.initialiser) {
    const bool isFilledIn = isPartOfAddress(operand, variable);
    Constant *value = constantOf(module, operand, isFilledIn ? address : element);
    if (!value)
      return make_error<StatementError>(variable.text,
                                        "'" + operand.name.str() + "' is no constant address");
    given.push_back(isFilledIn ? Constant::getNullValue(element) : value);
  }
  return ConstantStruct::getAnon(
      {ConstantArray::get(ArrayType::get(element, given.size()), given),
       Constant::getNullValue(ArrayType::get(element, variable.count - given.size()))});
}

/// Adds an abi::AddressByte for each byte of `global` that the runtime must fill in.
static void recordAddressBytes(GlobalVariable &global, const Variable &variable) {
  Module &module = *global.getParent();
  Type *word = Type::getInt64Ty(module.getContext());
  Constant *start =
      ConstantExpr::getAddrSpaceCast(&global, PointerType::get(module.getContext(), 0));
  SmallVector<GlobalValue *> records;
  for (const auto &[index, operand] : enumerate(variable.initialiser)) {
    if (!isPartOfAddress(operand, variable))
      continue;
    for (unsigned byte = 0; byte < (operand.byteShift ? 1 : 4); ++byte) {
      Constant *record = ConstantStruct::getAnon(
          {ConstantExpr::getGetElementPtr(
               Type::getInt8Ty(module.getContext()), start,
               ConstantInt::get(word, index * variable.type.bits / 8 + byte)),
           constantOf(module, operand, word),
           ConstantInt::get(word, operand.byteShift.value_or(8 * byte))});
      records.push_back(new GlobalVariable(module, record->getType(), true,
                                           GlobalValue::InternalLinkage, record,
                                           abi::kAddressByteName));
    }
  }
  if (!records.empty())
    appendToCompilerUsed(module, records);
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
  global->addAttribute(kStrideAttribute, std::to_string(variable.type.bits / 8));
  global->addAttribute(kNameAttribute, variable.name);
  if (!variable.reference.empty())
    global->addAttribute(kReferenceAttribute, variable.reference);
  if (variable.isManaged)
    global->addAttribute(codegen::kSpaceAttribute, "managed");
  if (initialiser == *value)
    recordAddressBytes(*global, variable);
  return global;
}

} // namespace cucc::ptx

#include "codegen/ir/Primitives.h"

#include "codegen/ir/Editing.h"
#include "cucc/abi/primitives.h"

using namespace llvm;

namespace cucc::codegen {
namespace {

template <class T> Type *irType(LLVMContext &context) {
  if constexpr (std::is_void_v<T>)
    return Type::getVoidTy(context);
  else if constexpr (std::is_pointer_v<T>)
    return PointerType::getUnqual(context);
  else if constexpr (std::is_same_v<T, matrix::Results>)
    return FixedVectorType::get(Type::getInt32Ty(context), sizeof(T) / 4);
  else
    return Type::getIntNTy(context, 8 * sizeof(T));
}

template <class CFunction> struct Signature;
template <class Result, class... Parameters> struct Signature<Result(Parameters...)> {
  static FunctionType *get(LLVMContext &context) {
    return FunctionType::get(irType<Result>(context), {irType<Parameters>(context)...}, false);
  }
};

struct Row {
  StringLiteral symbol;
  FunctionType *(*type)(LLVMContext &);
  Property properties;
};

using enum Property;

/// Indexed by Primitive.
constexpr Row kTable[] = {
    {"", nullptr, Opaque},
#define CUCC_PRIMITIVE(id, name, Result, parameters, properties)                                   \
  {"__cucc_" #name, Signature<Result parameters>::get, properties},
#define CUCC_NORETURN_PRIMITIVE(id, name, parameters, properties)                                  \
  {"__cucc_" #name, Signature<void parameters>::get, properties},
#include "cucc/abi/primitives.def"
};

const Row &rowOf(Primitive primitive) { return kTable[size_t(primitive)]; }

} // namespace

bool hasProperty(Primitive primitive, Property properties) {
  return any(rowOf(primitive).properties & properties);
}

StringRef symbolOf(Primitive primitive) { return rowOf(primitive).symbol; }

Primitive primitiveNamed(StringRef symbol) {
  if (!symbol.starts_with(kRuntimePrefix))
    return Primitive::None;
  const Row *row = std::ranges::find(kTable, symbol, &Row::symbol);
  return row == std::end(kTable) ? Primitive::None : Primitive(row - kTable);
}

Primitive primitiveOf(const Value *value) {
  const auto *call = dyn_cast<CallInst>(value);
  const Function *callee = call ? call->getCalledFunction() : nullptr;
  return callee && !callee->isIntrinsic() ? primitiveOf(*callee) : Primitive::None;
}

void setPrimitiveAttributes(Function &function) {
  const Primitive primitive = primitiveOf(function);
  function.setAttributes({});
  function.setDoesNotThrow();
  function.addFnAttr(Attribute::NoCallback);
  if (hasProperty(primitive, EndsThread)) {
    function.setDoesNotReturn();
    return;
  }
  function.setWillReturn();
  if (hasProperty(primitive, Pure)) {
    function.setDoesNotAccessMemory();
    function.setSpeculatable();
  } else if (hasProperty(primitive, Bookkeeping)) {
    function.setOnlyAccessesInaccessibleMemory();
  } else {
    function.setConvergent();
  }
}

FunctionCallee declarePrimitive(Module &module, Primitive primitive) {
  const Row &row = rowOf(primitive);
  FunctionCallee callee = module.getOrInsertFunction(row.symbol, row.type(module.getContext()));
  // A module of PTX may have given the name to a variable.
  if (auto *function = dyn_cast<Function>(callee.getCallee()); function && !isOpaque(primitive))
    setPrimitiveAttributes(*function);
  return callee;
}

CallInst *callPrimitive(IRBuilderBase &builder, Primitive primitive, ArrayRef<Value *> arguments) {
  return builder.CreateCall(declarePrimitive(*builder.GetInsertBlock()->getModule(), primitive),
                            arguments);
}

SmallVector<CallInst *> callsTo(Primitive primitive, Module &module) {
  Function *function = module.getFunction(symbolOf(primitive));
  if (!function)
    return {};
  return map_to_vector(function->users(), CastTo<CallInst>);
}

SmallVector<CallInst *> callsWith(Property properties, Function &function) {
  return filter_to_vector(instructionsOf<CallInst>(function), [&](CallInst *call) {
    return hasProperty(primitiveOf(call), properties);
  });
}

void expandCalls(Primitive primitive, Module &module, function_ref<Value *(IRBuilder<> &)> expand) {
  for (CallInst *call : callsTo(primitive, module)) {
    IRBuilder<> builder(call);
    replaceAndErase(*call, expand(builder));
  }
}

bool hasSpins(Module &module) {
  return any_of(module, [](const Function &function) {
    return isSpin(primitiveOf(function)) && !function.use_empty();
  });
}

} // namespace cucc::codegen

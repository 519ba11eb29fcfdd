// Copies the functions that a module needs from the device library, which is bitcode built into
// cucc.
//
// A math function reaches the IR under one of four names: the library's own symbol, from our
// headers; the C name, from a __builtin_ call in <cmath>; libdevice's name, which the program has
// declared; or an LLVM intrinsic, which the CPU back end would turn into a call to the host's libm.
// All four are first bound to the library's definition, so that they give the same bits.

#include "codegen/library/LinkDeviceLibrary.h"

#include "codegen/ir/Editing.h"
#include "codegen/ir/Globals.h"
#include "codegen/ir/InlineLate.h"
#include "codegen/ir/Vectors.h"
#include "cucc/device/math_tables.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Linker/Linker.h>

using namespace llvm;

extern "C" const char _binary_DeviceLibrary_bc_start[], _binary_DeviceLibrary_bc_end[];

namespace cucc::codegen {

static bool isCMathFunction(StringRef name) {
#define NAME(Result, name, parameters) #name,
  static constexpr StringLiteral kNames[] = {CUCC_FOR_FLOAT_AND_DOUBLE(CUCC_C_MATH, NAME)
                                                 CUCC_FOR_FLOAT_AND_DOUBLE(CUCC_C_MIN_MAX, NAME)};
#undef NAME
  return is_contained(kNames, name);
}

constexpr StringLiteral kLibdevicePrefix = "__nv_";

/// Returns the math library's name for the libdevice function `name`, or "" if it has none. As in
/// the headers, its intrinsics begin with two underscores, and libdevice calls some of them fast.
static std::string mathNameOfLibdevice(StringRef name) {
  if (!name.consume_front(kLibdevicePrefix))
    return {};
#define NAME(Result, name, parameters) #name,
  static constexpr StringLiteral kCudaNames[] = {CUCC_FOR_FLOAT_AND_DOUBLE(CUCC_CUDA_MATH, NAME)};
  static constexpr StringLiteral kIntrinsics[] = {
      CUCC_FAST_MATH(NAME) CUCC_DIRECTED_MATH(NAME, rn) CUCC_DIRECTED_MATH(NAME, rz)
          CUCC_DIRECTED_MATH(NAME, ru) CUCC_DIRECTED_MATH(NAME, rd)};
#undef NAME
  if (isCMathFunction(name) || is_contained(kCudaNames, name))
    return name.str();
  name.consume_front("fast_");
  const std::string intrinsic = "__" + name.str();
  return is_contained(kIntrinsics, intrinsic) ? intrinsic : "";
}

/// Returns the name of the C math function, in its double form, that `instruction` computes.
/// Returns "" if there is no such function, or if a CPU instruction gives the exact result.
static StringRef functionOf(const Instruction &instruction) {
  if (instruction.getOpcode() == Instruction::FRem)
    return "fmod";
  const auto *intrinsic = dyn_cast<IntrinsicInst>(&instruction);
  if (!intrinsic || !intrinsic->arg_size() ||
      !intrinsic->getOperand(0)->getType()->isIEEELikeFPTy())
    return {};
  Intrinsic::ID id = intrinsic->getIntrinsicID();
  StringRef name = Intrinsic::getBaseName(id).drop_front(StringRef("llvm.").size());
  if (id == Intrinsic::minnum || id == Intrinsic::maxnum)
    return id == Intrinsic::minnum ? "fmin" : "fmax";
  bool exact = is_contained<StringRef>(
      {"ceil", "copysign", "fabs", "floor", "fma", "nearbyint", "rint", "sqrt", "trunc"}, name);
  return !exact && isCMathFunction(name) ? name : StringRef();
}

/// Emits a call to the library function `name` that computes the value of `instruction`. If there
/// are two results, the function returns the second through a pointer; sincos returns both that
/// way.
static Value *callMathFunction(Instruction &instruction, StringRef name) {
  IRBuilder<> builder(&instruction), entry(instruction.getContext());
  entry.SetInsertPointPastAllocas(instruction.getFunction());
  auto *call = dyn_cast<CallInst>(&instruction);
  SmallVector<Value *> arguments(call ? call->args() : instruction.operands());
  std::string symbol =
      (kMathPrefix + name + (arguments[0]->getType()->isFloatTy() ? "f" : "")).str();

  Type *returned = instruction.getType();
  auto *results = dyn_cast<StructType>(returned);
  unsigned firstIndirect = name == "sincos" ? 0 : 1;
  if (results) {
    returned = firstIndirect ? results->getElementType(0) : builder.getVoidTy();
    for (Type *type : results->elements().drop_front(firstIndirect))
      arguments.push_back(entry.CreateAlloca(type));
  }
  Value *result = callByName(builder, symbol, returned, arguments);
  if (!results)
    return result;
  return makeFromParts(builder, results, [&](unsigned i) -> Value * {
    return i < firstIndirect
               ? result
               : builder.CreateLoad(results->getElementType(i), arguments[1 + i - firstIndirect]);
  });
}

static void replaceMathInstructions(Function &function) {
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    StringRef name = functionOf(instruction);
    Type *type = name.empty() ? nullptr : instruction.getOperand(0)->getType();
    if (type && (type->isFloatTy() || type->isDoubleTy()))
      replaceAndErase(instruction, callMathFunction(instruction, name));
  }
}

/// Whether `function` is one of the runtime's math functions as PTX declares it, with integers in
/// place of floating-point types. The difference matters because a CPU passes integers and floats
/// in different registers.
static bool isDeclaredWithBits(const Function &function) {
  return (function.getName().starts_with(kMathPrefix) ||
          function.getName().starts_with(kSleefPrefix)) &&
         all_of(function.getFunctionType()->subtypes(), IsaPred<IntegerType>);
}

/// Turns a `declaration` that isDeclaredWithBits accepts into a wrapper, which casts its arguments
/// and calls the function with its true type. Only the Bessel functions take an integer, which is
/// their order.
static void restoreFloatTypes(Function &declaration) {
  const std::string name = declaration.getName().str();
  const bool takesOrder = StringRef(name).contains("_jn") || StringRef(name).contains("_yn");
  IRBuilder<> builder(declaration.getContext());
  SmallVector<Type *> types(declaration.getFunctionType()->subtypes());
  for (auto [index, type] : enumerate(types))
    if (!(takesOrder && index == 1) && (type->isIntegerTy(32) || type->isIntegerTy(64)))
      type = type->isIntegerTy(32) ? builder.getFloatTy() : builder.getDoubleTy();

  declaration.setName("");
  Function *typed =
      Function::Create(FunctionType::get(types.front(), ArrayRef(types).drop_front(), false),
                       GlobalValue::ExternalLinkage, name, declaration.getParent());
  typed->setDoesNotAccessMemory();
  typed->setDoesNotThrow();
  typed->setWillReturn();
  declaration.setLinkage(GlobalValue::InternalLinkage);
  declaration.setNotConvergent();
  builder.SetInsertPoint(BasicBlock::Create(builder.getContext(), "", &declaration));
  SmallVector<Value *> arguments;
  for (auto [bits, parameter] : zip(declaration.args(), typed->args()))
    arguments.push_back(builder.CreateBitCast(&bits, parameter.getType()));
  builder.CreateRet(
      builder.CreateBitCast(builder.CreateCall(typed, arguments), declaration.getReturnType()));
  declaration.setName("with_bits." + name);
}

static void bindLibraryCalls(Module &module, bool fastMath) {
  for (Function &function : make_early_inc_range(module)) {
    if (!function.isDeclaration())
      replaceMathInstructions(function);
    else if (isCMathFunction(function.getName()))
      redirect(function, kMathPrefix + function.getName());
    else if (std::string name = mathNameOfLibdevice(function.getName()); !name.empty())
      redirect(function, kMathPrefix + name);
    else if (isDeclaredWithBits(function))
      restoreFloatTypes(function);
  }
  // Fast math changes only powf, whose intrinsic is NaN for a negative base. The other accurate
  // functions are within their intrinsics' error bounds.
  if (Function *power = module.getFunction((kMathPrefix + "powf").str()); power && fastMath)
    redirect(*power, kMathPrefix + "__powf");
}

Error linkDeviceLibrary(Module &module, bool fastMath) {
  bindLibraryCalls(module, fastMath);
  if (none_of(module, [](const Function &function) {
        return function.getName().starts_with(kMathPrefix) ||
               function.getName().starts_with(kPtxPrefix) ||
               function.getName().starts_with(kLibdevicePrefix);
      }))
    return Error::success();

  StringRef bitcode(_binary_DeviceLibrary_bc_start,
                    _binary_DeviceLibrary_bc_end - _binary_DeviceLibrary_bc_start);
  Expected<std::unique_ptr<Module>> library =
      getLazyBitcodeModule({bitcode, "device library"}, module.getContext());
  if (!library)
    return library.takeError();
  if (Error error = (*library)->materializeMetadata())
    return error;
  // The library's module flags and target would clash with the module's own, which must prevail.
  for (NamedMDNode &node : make_early_inc_range((*library)->named_metadata()))
    (*library)->eraseNamedMetadata(&node);
  (*library)->setDataLayout(module.getDataLayout());
  (*library)->setTargetTriple(module.getTargetTriple());

  auto internalise = [](Module &linked, const StringSet<> &names) {
    for (StringRef name : names.keys())
      if (Function *function = linked.getFunction(name); function && !function->isDeclaration()) {
        function->setLinkage(GlobalValue::InternalLinkage);
        function->setComdat(nullptr);
        if (name.starts_with(kNarrowArithmeticPrefix))
          postponeInlining(*function, kNarrowArithmetic);
      }
  };
  if (Linker::linkModules(module, std::move(*library), Linker::LinkOnlyNeeded, internalise))
    return createStringError("error: cannot link the device library");
  return Error::success();
}

} // namespace cucc::codegen

// -ftz applies to what a GPU computes as `float`. Much else is computed in `float` only here:
// bfloat16, and the steps of rounding in a chosen mode. Inline PTX says for itself what it flushes.
// Flushing is decided after the optimiser, which preserves no mark on an instruction. So each such
// instruction moves into a function of its own, which is inlined once the rest has been flushed.

#include "codegen/portable/KeepDenormals.h"

#include "codegen/ir/InlineLate.h"
#include "codegen/portable/FlushDenormals.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// Takes instructions out of the reach of -ftz.
class Protector {
public:
  void protect(Function &function) {
    for (Instruction &instruction : make_early_inc_range(instructions(function)))
      protect(instruction);
  }

  void protect(Instruction &instruction) {
    auto *call = dyn_cast<CallInst>(&instruction);
    Function *callee = call ? call->getCalledFunction() : nullptr;
    if (callee && !callee->isDeclaration())
      call->setCalledFunction(protectedForm(*callee));
    else if (mayFlush(instruction))
      outline(instruction);
  }

private:
  Function *protectedForm(Function &function) {
    if (isInlinedLate(function, kKeepsDenormals))
      return &function;
    if (Function *known = forms.lookup(&function))
      return known;
    ValueToValueMapTy values;
    Function *copy = CloneFunction(&function, values);
    forms[&function] = copy;
    forms[copy] = copy;
    copy->setName(function.getName() + "_keeping_denormals");
    copy->setLinkage(GlobalValue::InternalLinkage);
    copy->setComdat(nullptr);
    protect(*copy);
    return copy;
  }

  static User::op_range inputsOf(Instruction &instruction) {
    auto *call = dyn_cast<CallInst>(&instruction);
    return call ? call->args() : instruction.operands();
  }

  /// A function that does to its arguments what `instruction` does to its operands.
  Function *functionFor(Instruction &instruction) {
    for (Instruction *known : outlined)
      if (known->isSameOperationAs(&instruction) &&
          known->hasSameSubclassOptionalData(&instruction) &&
          (!isa<CallInst>(known) || cast<CallInst>(known)->getCalledOperand() ==
                                        cast<CallInst>(instruction).getCalledOperand()))
        return known->getFunction();
    const auto types =
        map_to_vector(inputsOf(instruction), [](Use &use) { return use->getType(); });
    Function *function =
        Function::Create(FunctionType::get(instruction.getType(), types, false),
                         GlobalValue::InternalLinkage, "keep_denormals", instruction.getModule());
    postponeInlining(*function, kKeepsDenormals);
    IRBuilder<> builder(BasicBlock::Create(function->getContext(), "", function));
    Instruction *copy = builder.Insert(instruction.clone());
    copy->setDebugLoc({});
    copy->dropUnknownNonDebugMetadata();
    for (auto [input, argument] : zip(inputsOf(*copy), function->args()))
      input.set(&argument);
    builder.CreateRet(copy);
    outlined.push_back(copy);
    return function;
  }

  void outline(Instruction &instruction) {
    const SmallVector<Value *> inputs(inputsOf(instruction));
    instruction.replaceAllUsesWith(
        IRBuilder<>(&instruction).CreateCall(functionFor(instruction), inputs));
    instruction.eraseFromParent();
  }

  DenseMap<Function *, Function *> forms;
  SmallVector<Instruction *> outlined;
};

SmallVector<Function *> annotatedFunctions(Module &module) {
  SmallVector<Function *> functions;
  if (const GlobalVariable *annotations = module.getNamedGlobal("llvm.global.annotations"))
    for (Value *entry : annotations->getInitializer()->operands()) {
      auto *function = dyn_cast<Function>(cast<User>(entry)->getOperand(0)->stripPointerCasts());
      if (StringRef text; function &&
                          getConstantStringInfo(cast<User>(entry)->getOperand(1), text) &&
                          text == kKeepsDenormalsMark)
        functions.push_back(function);
    }
  return functions;
}

/// The name of the intrinsic that `instruction` calls in the math library, or "".
StringRef intrinsicOf(const Instruction &instruction) {
  const auto *call = dyn_cast<CallInst>(&instruction);
  StringRef name = call && call->getType()->isFloatTy() ? call->getCalledOperand()->getName() : "";
  return name.consume_front("__cucc_math___") ? name : "";
}

bool isDirected(StringRef intrinsic) {
  return intrinsic.ends_with("_rz") || intrinsic.ends_with("_ru") || intrinsic.ends_with("_rd");
}

Rounded roundingOf(StringRef intrinsic) {
  return StringSwitch<Rounded>(intrinsic.drop_back(3))
      .Cases({"fmul", "fdiv", "double2float"}, Rounded::InProportion)
      .Case("frcp", Rounded::Reciprocal)
      .Case("fmaf", Rounded::MultiplyAdd)
      .Default(Rounded::Exactly);
}

void flushOperands(CallInst &call) {
  IRBuilder<> builder(&call);
  for (Use &argument : call.args())
    if (argument->getType()->isFloatTy())
      argument = createFlush(builder, argument);
}

} // namespace

void keepDenormals(Module &module) {
  const unsigned mark = module.getContext().getMDKindID(kKeepsDenormalsMark);
  SmallVector<Instruction *> chosen;
  for (Function &function : module) {
    if (function.isDeclaration())
      continue;
    // The optimiser must not turn a program's work on the bits of a float into arithmetic.
    function.addFnAttr(Attribute::NoImplicitFloat);
    // NVPTX chooses its .ftz instructions by this, and the device library lacks it.
    function.addFnAttr("denormal-fp-math-f32", "preserve-sign,preserve-sign");
    for (Instruction &instruction : instructions(function)) {
      const StringRef intrinsic = intrinsicOf(instruction);
      if (instruction.hasMetadata(mark) || intrinsic.contains("_ieee_")) {
        chosen.push_back(&instruction);
      } else if (isDirected(intrinsic)) {
        flushOperands(cast<CallInst>(instruction));
        chosen.push_back(&instruction);
        if (Instruction *copy = flushResult(instruction, roundingOf(intrinsic)))
          chosen.push_back(copy);
      }
    }
  }
  Protector protector;
  for (Instruction *instruction : chosen)
    protector.protect(*instruction);
  for (Function *function : annotatedFunctions(module))
    protector.protect(*function);
}

} // namespace cucc::codegen

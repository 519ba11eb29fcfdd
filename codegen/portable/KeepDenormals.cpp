// -ftz applies to the operations that a GPU computes in `float`. We also use `float` for other
// things, such as bfloat16 and the steps of directed rounding, and inline PTX specifies its own
// flushing. None of these may be flushed. But flushing is decided after the optimiser, which drops
// metadata from instructions. So each exempt instruction is outlined into a function, which is
// inlined again after the other instructions have been flushed.

#include "codegen/portable/KeepDenormals.h"

#include "codegen/ir/Editing.h"
#include "codegen/ir/Globals.h"
#include "codegen/ir/InlineLate.h"
#include "codegen/portable/FlushDenormals.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// Exempts instructions from -ftz. A call is redirected to an exempt copy of its callee.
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
      call->setCalledFunction(protectedCopy(*callee));
    else if (mayFlush(instruction))
      outline(instruction);
  }

private:
  Function *protectedCopy(Function &function) {
    if (isInlinedLate(function, kKeepsDenormals))
      return &function;
    if (Function *known = copies.lookup(&function))
      return known;
    ValueToValueMapTy values;
    Function *copy = CloneFunction(&function, values);
    copies[&function] = copy;
    copies[copy] = copy;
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

  /// Returns a function that applies the operation of `instruction` to its arguments.
  Function *functionFor(Instruction &instruction) {
    for (Instruction *known : outlined)
      if (known->isSameOperationAs(&instruction) &&
          known->hasSameSubclassOptionalData(&instruction) &&
          (!isa<CallInst>(known) || cast<CallInst>(known)->getCalledOperand() ==
                                        cast<CallInst>(instruction).getCalledOperand()))
        return known->getFunction();
    Function *function = Function::Create(
        signatureFor(instruction.getType(), to_vector_of<Value *>(inputsOf(instruction))),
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
    replaceAndErase(instruction,
                    IRBuilder<>(&instruction).CreateCall(functionFor(instruction), inputs));
  }

  DenseMap<Function *, Function *> copies;
  SmallVector<Instruction *> outlined;
};

/// The name of the intrinsic that `instruction` calls in the math library, or "".
StringRef intrinsicOf(const Instruction &instruction) {
  const auto *call = dyn_cast<CallInst>(&instruction);
  StringRef name = call && call->getType()->isFloatTy() ? call->getCalledOperand()->getName() : "";
  return name.consume_front("__cucc_math___") ? name : "";
}

bool hasDirectedRounding(StringRef intrinsic) {
  return intrinsic.ends_with("_rz") || intrinsic.ends_with("_ru") || intrinsic.ends_with("_rd");
}

Underflow underflowOf(StringRef intrinsic) {
  return StringSwitch<Underflow>(intrinsic.drop_back(3))
      .Cases({"fmul", "fdiv", "double2float"}, Underflow::Proportional)
      .Case("frcp", Underflow::Reciprocal)
      .Case("fmaf", Underflow::MultiplyAdd)
      .Default(Underflow::Exact);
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
  SmallVector<Instruction *> exempt;
  for (Function &function : definedFunctions(module)) {
    // The optimiser must not turn a program's bit manipulation of a float into floating-point
    // arithmetic.
    function.addFnAttr(Attribute::NoImplicitFloat);
    // NVPTX chooses its .ftz instructions by this attribute, which the device library's functions
    // lack.
    function.addFnAttr("denormal-fp-math-f32", "preserve-sign,preserve-sign");
    for (Instruction &instruction : instructions(function)) {
      const StringRef intrinsic = intrinsicOf(instruction);
      if (instruction.hasMetadata(mark) || intrinsic.contains("_ieee_")) {
        exempt.push_back(&instruction);
      } else if (hasDirectedRounding(intrinsic)) {
        flushOperands(cast<CallInst>(instruction));
        exempt.push_back(&instruction);
        if (Instruction *copy = flushResult(instruction, underflowOf(intrinsic)))
          exempt.push_back(copy);
      }
    }
  }
  Protector protector;
  for (Instruction *instruction : exempt)
    protector.protect(*instruction);
  for (GlobalObject *function : annotatedWith(kKeepsDenormalsMark, module))
    protector.protect(*cast<Function>(function));
}

} // namespace cucc::codegen

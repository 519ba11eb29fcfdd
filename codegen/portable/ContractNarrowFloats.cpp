// Arithmetic on 16-bit floats that may be fused is a call to one function of the device library,
// whose last argument is a NarrowOperation. So fusing only changes the arguments:
//
//   p = f(a, b, 0, kMultiplies)
//   s = f(p, 0, c, kAdds)           =>     s = f(a, b, c, kMultiplies | kAdds)
//
// Unlike with `float`, a GPU fuses a product only if all of its uses are sums.

#include "codegen/portable/ContractNarrowFloats.h"

#include "codegen/ir/InlineLate.h"
#include "cucc/device/narrow_operation.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

enum Argument : uint8_t { kFirst, kFactor, kAddend, kOperation };

/// The operation of `value` if it is a call to `function`, and otherwise 0.
uint32_t operationOf(const Value *value, const Function &function) {
  const auto *call = dyn_cast<CallInst>(value);
  const auto *operation = call && call->getCalledFunction() == &function
                              ? dyn_cast<ConstantInt>(call->getArgOperand(kOperation))
                              : nullptr;
  return operation ? operation->getZExtValue() : 0;
}

bool isPlainSum(uint32_t operation) { return (operation & (kAdds | kMultiplies)) == kAdds; }

bool goesOnlyToSums(const Value &value, const Function &function) {
  return all_of(value.users(), [&](const User *user) {
    const uint32_t operation = operationOf(user, function);
    return isPlainSum(operation) || (operation == kNegatesFirst && goesOnlyToSums(*user, function));
  });
}

/// One operand of a sum, without the negations that lead to it.
struct Term {
  Term(CallInst &sum, Argument argument, NarrowOperation negates)
      : value(sum.getArgOperand(argument)) {
    const Function &function = *sum.getCalledFunction();
    negated = operationOf(&sum, function) & negates;
    for (; operationOf(value, function) == kNegatesFirst; negated = !negated)
      value = cast<CallInst>(value)->getArgOperand(kFirst);
    canFuse = operationOf(value, function) == kMultiplies &&
              cast<CallInst>(value)->getParent() == sum.getParent() &&
              goesOnlyToSums(*value, function);
  }

  Value *value;
  bool negated, canFuse;
};

struct Fusion {
  CallInst *sum;
  Term product, addend;
};

void apply(const Fusion &fusion) {
  const auto &[sum, product, addend] = fusion;
  for (const Argument factor : {kFirst, kFactor})
    sum->setArgOperand(factor, cast<CallInst>(product.value)->getArgOperand(factor));
  sum->setArgOperand(kAddend, addend.value);
  sum->setArgOperand(kOperation,
                     ConstantInt::get(sum->getArgOperand(kOperation)->getType(),
                                      kMultiplies | kAdds | (product.negated ? kNegatesFirst : 0U) |
                                          (addend.negated ? kNegatesAddend : 0U)));
}

} // namespace

void contractNarrowFloats(Module &module) {
  SmallVector<Fusion> fusions;
  for (Function &function : module) {
    if (!isInlinedLate(function, kNarrowArithmetic))
      continue;
    for (User *user : function.users()) {
      if (!isPlainSum(operationOf(user, function)))
        continue;
      auto *sum = cast<CallInst>(user);
      const Term first(*sum, kFirst, kNegatesFirst), second(*sum, kAddend, kNegatesAddend);
      if (first.canFuse)
        fusions.push_back({sum, first, second});
      else if (second.canFuse)
        fusions.push_back({sum, second, first});
    }
  }
  for_each(fusions, apply);
}

} // namespace cucc::codegen

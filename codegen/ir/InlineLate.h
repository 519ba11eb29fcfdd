// Some operations stay calls while the optimiser runs, so that the later passes that fuse
// arithmetic and flush denormals can still recognise them.
#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// A function attribute, whose value is one of the kinds that follow.
inline constexpr llvm::StringLiteral kInlineLateAttribute = "cucc.inline-late";
/// The function is a NarrowOperation, which may be fused with another.
inline constexpr llvm::StringLiteral kNarrowArithmetic = "narrow-arithmetic";
/// The function is one instruction that -ftz does not apply to.
inline constexpr llvm::StringLiteral kKeepsDenormals = "keeps-denormals";
/// The function is a long formula of the math library, which a kernel may share among its uses.
inline constexpr llvm::StringLiteral kLongFormula = "long-formula";
/// The function adds the products of the signed bytes of its first two arguments to the third. It
/// is still a call in portable IR, so this kind is a stored format.
inline constexpr llvm::StringLiteral kDotProduct = "dot-product";
/// The function is one of the steps in cucc/math/steps.h. These kinds are also a stored format.
inline constexpr llvm::StringLiteral kScale = "scale", kMantissa = "mantissa",
                                     kExponent = "exponent";
inline constexpr llvm::StringLiteral kMathSteps[] = {kScale, kMantissa, kExponent};

inline llvm::StringRef lateKindOf(const llvm::Function &function) {
  return function.getFnAttribute(kInlineLateAttribute).getValueAsString();
}
inline bool isInlinedLate(const llvm::Function &function, llvm::StringRef kind) {
  return lateKindOf(function) == kind;
}
inline bool isMathStep(const llvm::Function *function) {
  return function && llvm::is_contained(kMathSteps, lateKindOf(*function));
}

/// Keeps the optimiser from inlining `function`, which must have no side effects.
void postponeInlining(llvm::Function &function, llvm::StringRef kind);
/// Inlines and deletes the functions that were postponed with `kind`. Returns whether there were
/// any.
bool inlineLate(llvm::Module &module, llvm::StringRef kind);

} // namespace cucc::codegen

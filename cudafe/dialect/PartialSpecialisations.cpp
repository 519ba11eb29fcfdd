// nvcc and g++ deduce a partial specialisation's integer parameter only from an argument of the
// same type, as ISO C++ says. So they never choose `template <int N> struct Size<std::array<char,
// N>>`, and Clang would.
#include "cudafe/dialect/Hook.h"

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

/// Returns the type of the template parameter that `argument` names, or null if it does more.
QualType typeOfParameter(const Expr *argument) {
  argument = argument->IgnoreImpCasts();
  if (const auto *substituted = dyn_cast<SubstNonTypeTemplateParmExpr>(argument))
    return typeOfParameter(substituted->getReplacement());
  const auto *name = dyn_cast<DeclRefExpr>(argument);
  return name && isa<NonTypeTemplateParmDecl>(name->getDecl()) && !name->isTypeDependent()
             ? name->getType()
             : QualType();
}

SmallVector<TemplateArgument, 8> withoutPacks(ArrayRef<TemplateArgument> arguments) {
  SmallVector<TemplateArgument, 8> flat;
  for (const TemplateArgument &argument : arguments)
    llvm::append_range(flat, argument.getKind() == TemplateArgument::Pack ? argument.pack_elements()
                                                                          : ArrayRef(argument));
  return flat;
}

const Type *innermostType(const TemplateArgument &type) {
  return type.getAsType().getCanonicalType().getNonReferenceType()->getPointeeOrArrayElementType();
}

bool needsConversion(const ASTContext &context, ArrayRef<TemplateArgument> patterns,
                     ArrayRef<TemplateArgument> arguments);

/// Whether matching `argument` to `pattern` converts an integer.
bool needsConversion(const ASTContext &context, const TemplateArgument &pattern,
                     const TemplateArgument &argument) {
  if (pattern.getKind() == TemplateArgument::Expression &&
      argument.getKind() == TemplateArgument::Integral) {
    const QualType declared = typeOfParameter(pattern.getAsExpr());
    return !declared.isNull() &&
           !context.hasSameUnqualifiedType(declared, argument.getIntegralType());
  }
  if (pattern.getKind() != TemplateArgument::Type || argument.getKind() != TemplateArgument::Type)
    return false;
  const auto *written = dyn_cast<TemplateSpecializationType>(innermostType(pattern));
  if (!written || written->getTemplateName().getAsDependentTemplateName())
    return false;
  const auto *instance = dyn_cast_if_present<ClassTemplateSpecializationDecl>(
      innermostType(argument)->getAsCXXRecordDecl());
  return instance && needsConversion(context, written->template_arguments(),
                                     instance->getTemplateArgs().asArray());
}

bool needsConversion(const ASTContext &context, ArrayRef<TemplateArgument> patterns,
                     ArrayRef<TemplateArgument> arguments) {
  const auto flatPatterns = withoutPacks(patterns);
  const TemplateArgument *pattern = flatPatterns.begin();
  for (const TemplateArgument &argument : withoutPacks(arguments)) {
    if (pattern == flatPatterns.end())
      break;
    const bool repeats = pattern->isPackExpansion();
    if (needsConversion(context, repeats ? pattern->getPackExpansionPattern() : *pattern, argument))
      return true;
    if (!repeats)
      ++pattern;
  }
  return false;
}

template <class Partial>
TemplateDeductionResult refuseConversion(const Partial &partial,
                                         ArrayRef<TemplateArgument> arguments,
                                         TemplateDeductionResult result) {
  return result == TemplateDeductionResult::Success &&
                 llvm::any_of(*partial.getTemplateParameters(),
                              llvm::IsaPred<NonTypeTemplateParmDecl>) &&
                 needsConversion(partial.getASTContext(), partial.getTemplateArgs().asArray(),
                                 arguments)
             ? TemplateDeductionResult::MiscellaneousDeductionFailure
             : result;
}

} // namespace

CUCC_HOOK(TemplateDeductionResult, deducePartialClass, Sema &sema,
          ClassTemplatePartialSpecializationDecl *partial, ArrayRef<TemplateArgument> arguments,
          sema::TemplateDeductionInfo &details) {
  return refuseConversion(*partial, arguments,
                          original::deducePartialClass(sema, partial, arguments, details));
}

CUCC_HOOK(TemplateDeductionResult, deducePartialVariable, Sema &sema,
          VarTemplatePartialSpecializationDecl *partial, ArrayRef<TemplateArgument> arguments,
          sema::TemplateDeductionInfo &details) {
  return refuseConversion(*partial, arguments,
                          original::deducePartialVariable(sema, partial, arguments, details));
}

} // namespace cucc::cudafe::dialect

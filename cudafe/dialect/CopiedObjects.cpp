// Speeds up copying a class that converts to and from many types, as __half does. For each
// constructor, Clang would rank all the conversion functions, and then choose the copy constructor.
#include "cudafe/dialect/Hook.h"

#include <clang/Sema/Overload.h>

using namespace clang;

namespace cucc::cudafe::dialect {

bool isCopiedImplicitly(const CXXRecordDecl &record, const Expr &object) {
  return declaresSameEntity(object.getType()->getAsCXXRecordDecl(), &record) &&
         !object.getType().isVolatileQualified() && record.hasSimpleCopyConstructor() &&
         record.hasCopyConstructorWithConstParam();
}

CUCC_HOOK(void, addOverloadCandidate, Sema &sema, FunctionDecl *function, DeclAccessPair found,
          ArrayRef<Expr *> arguments, OverloadCandidateSet &candidates,
          bool suppressesUserConversions, bool isPartial, bool allowsExplicit,
          bool allowsExplicitConversion, CallExpr::ADLCallKind lookup,
          ConversionSequenceList earlyConversions, OverloadCandidateParamOrder order,
          bool deducesAggregate, bool matchesPackStrictly) {
  if (const auto *constructor = dyn_cast<CXXConstructorDecl>(function);
      constructor && arguments.size() == 1 &&
      isCopiedImplicitly(*constructor->getParent(), *arguments[0]))
    suppressesUserConversions = true;
  original::addOverloadCandidate(sema, function, found, arguments, candidates,
                                 suppressesUserConversions, isPartial, allowsExplicit,
                                 allowsExplicitConversion, lookup, earlyConversions, order,
                                 deducesAggregate, matchesPackStrictly);
}

} // namespace cucc::cudafe::dialect

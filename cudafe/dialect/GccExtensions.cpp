// The builtins, function attributes and operators that host code has under g++, and that Clang
// lacks, either altogether or when it compiles for the device.
#include "cudafe/dialect/Hook.h"
#include "cudafe/dialect/HostDialect.h"

#include <clang/AST/ASTLambda.h>
#include <clang/Basic/Builtins.h>
#include <clang/Sema/ExternalSemaSource.h>
#include <clang/Sema/Lookup.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

/// Families of GCC's builtins, and the function of Clang's or of cucc/gcc_builtins.h that does the
/// same. The operands' types give the size of the lanes or of the object.
constexpr std::pair<const char *, const char *> kFamilies[] = {
    {"^__builtin_(copysign|fabs|huge_val|inf|nans?)q$", R"(__builtin_\1f128)"},
    {"^__atomic_(load|store|exchange|compare_exchange)_(1|2|4|8|16)$", R"(__atomic_\1_n)"},
    {"^(__atomic_[a-z_]*fetch[a-z_]*)_(1|2|4|8|16)$", R"(\1)"},
    {"^__builtin_ia32_(add|sub|mul|div|and|or|xor|sqrt|storeu)p[sd](256)?$", R"(__lanes_\1)"},
    {"^__builtin_ia32_loadup[sd]$", "__lanes_loadu"},
    {"^__builtin_ia32_p(add|sub|mul)(l?[wd]|b|q)(128|256)$", R"(__lanes_\1)"},
    {"^__builtin_ia32_p(and|or|xor)(128|256)$", R"(__lanes_\1)"},
};

/// Looks for an unknown name in those families, and in cucc/gcc_builtins.h. Failing that,
/// `__builtin_puts` is the C library's `puts`.
struct GccBuiltins : ExternalSemaSource {
  bool LookupUnqualified(LookupResult &result, Scope *scope) override {
    const IdentifierInfo *identifier = result.getLookupName().getAsIdentifierInfo();
    if (!identifier || !identifier->getName().starts_with("__") || result.isForRedeclaration() ||
        result.getLookupKind() != Sema::LookupOrdinaryName)
      return false;
    Sema &sema = result.getSema();
    ASTContext &context = sema.Context;
    if (DeclContext *ours = findToolkitNamespace(context, "gcc");
        ours && sema.LookupQualifiedName(result, ours))
      return true;
    StringRef name = identifier->getName();
    if (!name.starts_with("__builtin_") && !name.starts_with("__atomic_"))
      return false;
    for (auto [pattern, replacement] : kFamilies)
      if (const llvm::Regex family(pattern); family.match(name)) {
        result.setLookupName(&context.Idents.get(family.sub(replacement, name)));
        return sema.LookupName(result, scope, /*AllowBuiltinCreation=*/true);
      }
    name.consume_front("__builtin_");
    for (NamedDecl *found : context.getTranslationUnitDecl()->lookup(&context.Idents.get(name)))
      if (const auto *function = dyn_cast<FunctionDecl>(found);
          function && function->isExternC() && isInSystemHeader(*function->getFirstDecl()))
        result.addDecl(found);
    result.resolveKind();
    return !result.empty();
  }
};

/// Whether Clang can make versions of `function` for several CPUs. It must know that from the first
/// declaration on.
bool canBeCloned(const FunctionDecl &function, const Declarator &declarator) {
  const auto earlier =
      function.getDeclContext()->getRedeclContext()->lookup(function.getDeclName());
  return llvm::all_of(earlier, std::mem_fn(&Decl::hasAttr<TargetClonesAttr>)) &&
         Session::current().hostTargets.back().empty() && !function.isTemplated() &&
         !function.isConstexpr() && !isLambdaCallOperator(&function) &&
         !isa<CXXConstructorDecl, CXXDestructorDecl>(function) &&
         !declarator.getDeclSpec().isVirtualSpecified() &&
         !function.getReturnType()->isUndeducedType();
}

/// GCC's `target` takes several strings, and options that only affect speed. Clang takes one
/// string, and would ignore all of it for such an option.
void rewriteTarget(FunctionDecl &function, const ParsedAttr &attribute) {
  SmallVector<StringRef> options;
  for (unsigned index = 0; index < attribute.getNumArgs(); ++index) {
    const auto *text = attribute.isArgExpr(index)
                           ? dyn_cast<StringLiteral>(attribute.getArgAsExpr(index))
                           : nullptr;
    if (!text)
      return;
    for (StringRef option : llvm::split(text->getString(), ','))
      if (!option.contains('=') || option.trim().starts_with("arch="))
        options.push_back(option.trim());
  }
  attribute.setInvalid();
  if (!options.empty())
    function.addAttr(
        TargetAttr::Create(function.getASTContext(), llvm::join(options, ","), attribute));
}

} // namespace

void addGccBuiltinLookup(Sema &sema) {
  sema.addExternalSource(llvm::makeIntrusiveRefCnt<GccBuiltins>());
  // Clang refuses its own on the device side, even in a host function.
  if (sema.getLangOpts().CUDAIsDevice)
    for (const char *name : {"__builtin_cpu_init", "__builtin_longjmp", "__builtin_setjmp"})
      sema.Context.Idents.get(name).clearBuiltinID();
}

void matchAtomicOperands(Sema &sema, const FunctionDecl &callee, MultiExprArg arguments) {
  unsigned pointers = 0;
  switch (callee.getBuiltinID()) {
  case Builtin::BI__atomic_load:
  case Builtin::BI__atomic_store:
  case Builtin::BI__atomic_compare_exchange_n:
    pointers = 2;
    break;
  case Builtin::BI__atomic_exchange:
  case Builtin::BI__atomic_compare_exchange:
    pointers = 3;
    break;
  default:
    return;
  }
  const auto targetOf = [](const Expr *pointer) {
    const QualType type = pointer->getType();
    return !pointer->isTypeDependent() && type->isPointerType() &&
                   type->getPointeeType()->isScalarType()
               ? type->getPointeeType().getUnqualifiedType()
               : QualType();
  };
  if (arguments.size() < pointers || llvm::any_of(arguments, llvm::IsaPred<ParenListExpr>))
    return;
  ASTContext &context = sema.Context;
  const QualType object = targetOf(arguments[0]);
  for (Expr *&argument : arguments.slice(1, pointers - 1))
    if (const QualType target = targetOf(argument);
        !object.isNull() && !target.isNull() && !sema.CurContext->isDependentContext() &&
        context.getTypeSize(target) == context.getTypeSize(object))
      argument = sema.ImpCastExprToType(sema.DefaultLvalueConversion(argument).get(),
                                        context.getPointerType(object), CK_BitCast)
                     .get();
}

void adaptGccAttributes(Sema &sema, FunctionDecl &function, const Declarator &declarator) {
  const bool isDevice = sema.getLangOpts().CUDAIsDevice;
  const std::array<const ParsedAttributesView *, 3> lists = {
      &declarator.getDeclSpec().getAttributes(), &declarator.getDeclarationAttributes(),
      &declarator.getAttributes()};
  const size_t count = lists[0]->size() + lists[1]->size() + lists[2]->size();
  for (const ParsedAttributesView *attributes : lists)
    for (const ParsedAttr &attribute : *attributes) {
      // Without its clones a function is its default version, which gives the same results.
      // Clang allows hardly any other attribute beside this one.
      if (attribute.getKind() == ParsedAttr::AT_TargetClones &&
          (isDevice || count > 1 || !canBeCloned(function, declarator)))
        attribute.setInvalid();
      else if (attribute.getKind() == ParsedAttr::AT_Target && isDevice)
        attribute.setInvalid();
      else if (attribute.getKind() == ParsedAttr::AT_Target)
        rewriteTarget(function, attribute);
      // GCC's other attributes that Clang does not know affect only speed or warnings.
      else if (attribute.getKind() == ParsedAttr::UnknownAttribute &&
               attribute.getAttrName()->getName().trim('_') == "symver")
        report(sema.getDiagnostics(), attribute.getLoc(),
               "the attribute 'symver' is not supported; use asm(\".symver ...\")");
    }
}

/// The size and the alignment of `void` and of a function are 1. The parser calls this function.
/// Types.cpp has the hook for a template's instances.
CUCC_HOOK(ExprResult, actOnSizeOf, Sema &sema, SourceLocation location, UnaryExprOrTypeTrait kind,
          bool isType, void *operand, SourceRange range) {
  QualType type;
  if (operand)
    type = isType ? Sema::GetTypeFromParser(ParsedType::getFromOpaquePtr(operand))
                  : static_cast<Expr *>(operand)->getType();
  if (type.isNull() || !(type->isVoidType() || type->isFunctionType()))
    return original::actOnSizeOf(sema, location, kind, isType, operand, range);
  return sema.CreateUnaryExprOrTypeTraitExpr(
      sema.Context.getTrivialTypeSourceInfo(sema.Context.CharTy, location), location, kind, range);
}

} // namespace cucc::cudafe::dialect

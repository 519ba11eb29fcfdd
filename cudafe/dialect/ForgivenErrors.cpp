// Errors of Clang's that nvcc does not give, and after which Clang carries on with the meaning that
// nvcc gives the code. Such an error only has to be dropped. No option can do that, because only a
// warning's severity may be changed.
#include "cudafe/dialect/Hook.h"

#include <clang/Basic/DiagnosticParse.h>
#include <clang/Basic/DiagnosticSema.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

struct ForgivenError {
  unsigned id;
  bool (*applies)(Sema &sema, const Diagnostic &error);
};

bool anywhere(Sema &, const Diagnostic &) { return true; }

bool inDeviceCode(Sema &sema, const Diagnostic &) { return isDeviceCode(sema); }

/// Only what the host side does not read is free of these errors, as with nvcc.
bool onDeviceSide(Sema &sema, const Diagnostic &) { return sema.getLangOpts().CUDAIsDevice; }

bool underDeviceRules(Sema &sema, const Diagnostic &) { return followsDeviceRules(sema); }

bool ifPermissive(Sema &, const Diagnostic &) { return isPermissive(); }

/// Whether the error is in a template's definition. Clang checks again in each instance.
bool inTemplateDefinition(Sema &sema, const Diagnostic &) {
  return sema.CurContext->isDependentContext() && !sema.inTemplateInstantiation();
}

/// Whether the error begins a list of standard attributes outside any function, or an `alignas`
/// before a class. The first only affect warnings, and nvcc ignores the second.
bool atIgnorableAttributes(Sema &sema, const Diagnostic &error) {
  StringRef text = sema.getSourceManager().getCharacterData(error.getLocation());
  if (text.consume_front("alignas")) {
    text = text.drop_until([](char c) { return c == ')'; }).ltrim(") \t\r\n");
    return llvm::is_contained({"struct", "class", "union"}, text.take_while(llvm::isAlnum));
  }
  return !sema.CurContext->isFunctionOrMethod() && text.consume_front("[[") &&
         !text.take_until([](char c) { return c == ']' || c == '('; }).contains("::");
}

bool isAboutHint(Sema &sema, const Diagnostic &error) {
  StringRef text = sema.getSourceManager().getCharacterData(error.getLocation());
  return llvm::is_contained(
      {"maybe_unused", "nodiscard", "noreturn", "deprecated", "likely", "unlikely"},
      text.take_while([](char c) { return isAsciiIdentifierContinue(c); }));
}

bool mayQualifyMember(Sema &sema, const Diagnostic &error) {
  return onDeviceSide(sema, error) || isPermissive() ||
         DeclarationName::getFromOpaqueInteger(error.getRawArg(0)).getNameKind() ==
             DeclarationName::CXXConstructorName;
}

bool namesConstant(Sema &sema, const Diagnostic &error) {
  const auto *variable = dyn_cast<VarDecl>(pointerArgument<NamedDecl>(error, 0));
  return variable && needsNoCapture(sema, *variable);
}

bool namesAuto(Sema &, const Diagnostic &error) {
  return QualType::getFromOpaquePtr(pointerArgument<void>(error, 0))->isUndeducedAutoType();
}

bool mayBeResolved(Sema &sema, const Diagnostic &) { return holdsBackAmbiguity(sema); }

/// An OpenMP region may use a structured binding, if it captures the variable that holds the value.
bool capturesHolder(Sema &sema, const Diagnostic &error) {
  const auto &binding = *cast<BindingDecl>(pointerArgument<NamedDecl>(error, 0));
  ValueDecl *holder = binding.getHoldingVar();
  return !sema.getCurLambda(/*IgnoreNonLambdaCapturingScope=*/true) &&
         !sema.tryCaptureVariable(holder ? holder : binding.getDecomposedDecl(),
                                  error.getLocation());
}

constexpr ForgivenError kForgivenErrors[] = {
    // `struct alignas(4) S { double d; }` keeps its natural alignment.
    {diag::err_alignas_underaligned, anywhere},
    // In `int [[maybe_unused]] a` the attribute has no effect. Layout.cpp applies an alignment.
    {diag::err_attribute_not_type_attr, anywhere},
    // `__device__ __forceinline__ [[nodiscard]] int f()`
    {diag::err_attributes_not_allowed, atIgnorableAttributes},
    // `alignas(16) struct S {};`
    {diag::err_attributes_misplaced, anywhere},
    // `struct alignas(16) S; struct S {};` is aligned.
    {diag::err_alignas_missing_on_definition, anywhere},
    // `[[maybe_unused]] x++;` and `struct [[noreturn]] S {};`
    {diag::err_decl_attribute_invalid_on_stmt, isAboutHint},
    {diag::err_attribute_invalid_on_decl, isAboutHint},
    {diag::err_attribute_wrong_decl_type_str, isAboutHint},
    // `void f(); [[noreturn]] void f() {...}`
    {diag::err_attribute_missing_on_first_decl, isAboutHint},
    // `regparm` on a host function, when the device side reads it.
    {diag::err_attribute_regparm_wrong_platform, anywhere},
    // The first visibility that is declared holds.
    {diag::err_mismatched_visibility, anywhere},
    // `inline int local`
    {diag::err_inline_declaration_block_scope, inDeviceCode},
    // `int &const reference`
    {diag::err_invalid_reference_qualifier_application, anywhere},
    // `auto __restrict__ p = &x;`
    {diag::err_typecheck_invalid_restrict_not_pointer, namesAuto},
    // `void f(int a[__restrict__])`
    {diag::err_c99_array_usage_cxx, onDeviceSide},
    // `struct S { int S::f(); };`
    {diag::err_member_extra_qualification, mayQualifyMember},
    // `struct S { struct Inner; private: struct Inner {}; };`
    {diag::err_class_redeclared_with_different_access, anywhere},
    // `using Base::f; using Base::f;`
    {diag::err_using_decl_redeclaration, anywhere},
    // `Base::f;` without `using`
    {diag::err_access_decl, anywhere},
    // `struct Outer::Inner;`
    {diag::err_standalone_class_nested_name_specifier, anywhere},
    // `friend int ::f() {...}`
    {diag::err_qualified_friend_def, anywhere},
    // `template <class T = int> friend struct S;`
    {diag::err_template_parameter_default_friend_template, anywhere},
    // A local name, or an inner template's parameter, hides a template parameter.
    {diag::err_template_param_shadow, underDeviceRules},
    {diag::ext_compat_template_param_shadow, underDeviceRules},
    // `void f() override;` that overrides nothing, in a template that is never instantiated.
    {diag::override_keyword_only_allowed_on_virtual_member_functions, inTemplateDefinition},
    // `template <class T, class Unused> struct S<T *>` is never chosen.
    {diag::ext_partial_specs_not_deducible, onDeviceSide},
    // `template static inline void f<int>();`
    {diag::err_explicit_instantiation_inline, anywhere},
    {diag::err_explicit_instantiation_storage_class, anywhere},
    // An explicit instantiation outside its template's namespace, or before `extern template`.
    {diag::err_explicit_instantiation_unqualified_wrong_namespace, anywhere},
    {diag::err_explicit_instantiation_out_of_scope, onDeviceSide},
    {diag::err_explicit_instantiation_declaration_after_definition, anywhere},
    // A call in a template finds a member of a dependent base class.
    {diag::err_found_in_dependent_base, ifPermissive},
    // `S() : reference(1) {}` dangles once the constructor has returned.
    {diag::err_dangling_member, anywhere},
    // `int main(unsigned argc, char *argv)`. See setInvalidDecl.
    {diag::err_main_arg_wrong, anywhere},
    // `[x](int x) {...}` names the parameter.
    {diag::err_parameter_shadow_capture, underDeviceRules},
    // `auto global = [=] {...};`
    {diag::err_capture_default_non_local, onDeviceSide},
    {diag::err_capture_binding_openmp, capturesHolder},
    // This warns of a trap, which VariadicRecords.cpp takes out again.
    {diag::warn_cannot_pass_non_pod_arg_to_vararg, anywhere},
    // LambdaConstants.cpp and AmbiguousOverloads.cpp give these their meaning.
    {diag::err_lambda_impcap, namesConstant},
    {diag::err_reference_to_local_in_enclosing_context, namesConstant},
    {diag::err_ovl_ambiguous_call, mayBeResolved},
    {diag::err_ovl_ambiguous_member_call, mayBeResolved},
    {diag::err_ovl_ambiguous_object_call, mayBeResolved},
    {diag::err_ovl_ambiguous_oper_binary, mayBeResolved},
    {diag::err_ovl_ambiguous_subscript_call, mayBeResolved},
};

bool isForgiven(const Diagnostic &diagnostic) {
  return llvm::any_of(kForgivenErrors, [&](const ForgivenError &error) {
    return error.id == diagnostic.getID() && error.applies(*Session::current().sema, diagnostic);
  });
}

} // namespace

CUCC_HOOK(bool, emitDiagnostic, DiagnosticsEngine &engine, const DiagnosticBuilder &builder,
          bool force) {
  if (!isForgiven(Diagnostic(&engine, builder)))
    return original::emitDiagnostic(engine, builder, force);
  // This drops the error's notes.
  engine.setLastDiagnosticIgnored(true);
  return false;
}

/// Clang discards a function after some errors. If the error was dropped or deferred, `main` would
/// not link, and a template would have no instance to report it.
CUCC_HOOK(void, setInvalidDecl, Decl &declaration, bool isInvalid) {
  const auto *function = dyn_cast<FunctionDecl>(&declaration);
  const Sema *sema = Session::current().sema;
  if (!function || !sema || sema->getDiagnostics().hasErrorOccurred() ||
      sema->inTemplateInstantiation() ||
      !(function->isMain() || (function == sema->CurContext && function->isDependentContext())))
    original::setInvalidDecl(declaration, isInvalid);
}

} // namespace cucc::cudafe::dialect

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
  bool (*applies)(Sema &sema, SourceLocation location);
};

bool anywhere(Sema &, SourceLocation) { return true; }

bool inDeviceCode(Sema &sema, SourceLocation) { return isDeviceCode(sema); }

/// Whether `location` begins a list of standard attributes outside any function. Those only affect
/// warnings, so the list may be dropped.
bool atStandardAttributes(Sema &sema, SourceLocation location) {
  StringRef text = sema.getSourceManager().getCharacterData(location);
  return !sema.CurContext->isFunctionOrMethod() && text.consume_front("[[") &&
         !text.take_until([](char c) { return c == ']' || c == '('; }).contains("::");
}

constexpr ForgivenError kForgivenErrors[] = {
    // `struct alignas(4) S { double d; }` keeps its natural alignment.
    {diag::err_alignas_underaligned, anywhere},
    // In `float alignas(16) a[4]` and `int [[maybe_unused]] a`, the attribute has no effect.
    {diag::err_attribute_not_type_attr, anywhere},
    // `__device__ __forceinline__ [[nodiscard]] int f()`
    {diag::err_attributes_not_allowed, atStandardAttributes},
    // `regparm` on a host function, when the device side reads it.
    {diag::err_attribute_regparm_wrong_platform, anywhere},
    // The first visibility that is declared holds.
    {diag::err_mismatched_visibility, anywhere},
    // `inline int local`
    {diag::err_inline_declaration_block_scope, inDeviceCode},
};

bool isForgiven(const Diagnostic &diagnostic) {
  return llvm::any_of(kForgivenErrors, [&](const ForgivenError &error) {
    return error.id == diagnostic.getID() &&
           error.applies(*Session::current().sema, diagnostic.getLocation());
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

} // namespace cucc::cudafe::dialect

// A build must get no warning that neither nvcc nor g++ would give. Clang has many warnings of its
// own, and groups the shared ones differently: its -Wconversion includes -Wsign-conversion, and its
// -Wall includes -Wmissing-braces. So GCC's flags and pragmas never reach Clang's groups. Every
// warning is turned off, and a table says which ones each of GCC's names turns on.
#include "cudafe/dialect/Hook.h"
#include "cudafe/dialect/HostDialect.h"

#include <llvm/ADT/StringExtras.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

struct Warning {
  StringRef name; ///< GCC's, without the -W.
  /// GCC's groups that include it. "default" means that nvcc or g++ gives it without a flag.
  StringRef groups;
  /// Clang's groups that warn only where it does, if they have other names. Subgroups do not count.
  StringRef clangGroups = name;
};

/// nvcc gives g++ code that it has printed anew, with parentheses, braces and member initialisers
/// in order. So g++ never warns about those, and only nvcc's own -Wreorder has an effect.
constexpr Warning kWarnings[] = {
    {"address", "all", "pointer-bool-conversion tautological-pointer-compare string-compare"},
    {"address-of-packed-member", "default"},
    {"array-bounds", "default"},
    {"attribute-warning", "default"},
    {"bool-operation", "all"},
    {"cast-qual", ""},
    {"char-subscripts", "all"},
    {"class-conversion", "default"},
    {"comment", "all"},
    {"conversion", "", "implicit-float-conversion shorten-64-to-32"},
    {"conversion-null", "default", "null-conversion"},
    {"cpp", "default", "#warnings"},
    {"date-time", ""},
    {"delete-incomplete", "default"},
    {"delete-non-virtual-dtor", "all",
     "delete-abstract-non-virtual-dtor delete-non-abstract-non-virtual-dtor"},
    {"deprecated-copy", "extra", "deprecated-copy-with-user-provided-copy"},
    {"deprecated-declarations", "default"},
    {"div-by-zero", "default", "division-by-zero"},
    {"endif-labels", "default", "extra-tokens"},
    {"enum-compare", "default"},
    {"exceptions", "default"},
    {"float-conversion", "conversion", "literal-conversion"},
    {"float-equal", ""},
    {"format", "all", "format format-invalid-specifier"},
    {"format", "default", "format-insufficient-args"},
    {"format-extra-args", "default format"},
    {"format-nonliteral", "format=2"},
    {"format-security", "format=2"},
    {"free-nonheap-object", "default"},
    {"ignored-qualifiers", "extra"},
    {"inaccessible-base", "default"},
    {"infinite-recursion", "all"},
    {"int-to-pointer-cast", "default", "int-to-pointer-cast int-to-void-pointer-cast"},
    {"invalid-offsetof", "default"},
    {"memset-transposed-args", "all"},
    {"mismatched-new-delete", "all"},
    {"mismatched-tags", ""},
    {"missing-braces", ""},
    {"missing-field-initializers", "extra"},
    {"multichar", "default"},
    {"non-virtual-dtor", "effc++"},
    {"nonnull", "all format"},
    {"old-style-cast", ""},
    {"overflow", "default", "integer-overflow literal-range"},
    {"overloaded-virtual", ""},
    {"pessimizing-move", "all"},
    {"range-loop-construct", "all"},
    {"reorder", "", "reorder-ctor"},
    {"return-local-addr", "default", "return-stack-address"},
    {"return-type", "default"},
    {"sequence-point", "all", "unsequenced"},
    {"shadow", ""},
    {"shift-count-negative", "default"},
    {"shift-count-overflow", "default"},
    {"sign-compare", "all"},
    {"sign-conversion", ""},
    {"sizeof-array-argument", "default"},
    {"sizeof-array-div", "all"},
    {"sizeof-pointer-div", "all"},
    {"sizeof-pointer-memaccess", "all"},
    {"suggest-override", "", "suggest-override inconsistent-missing-override"},
    {"switch", "all"},
    {"switch-default", ""},
    {"switch-enum", ""},
    {"undef", ""},
    {"uninitialized", "default"},
    {"unused-but-set-variable", "all unused"},
    {"unused-function", "all unused"},
    {"unused-label", "all unused"},
    {"unused-parameter", "extra"},
    {"unused-result", "default"},
    {"unused-value", "all unused", "unused-value unused-comparison"},
    {"unused-variable", "all unused"},
    {"varargs", "default"},
    {"vexing-parse", "default"},
    {"write-strings", "default", "writable-strings c++11-compat-deprecated-writable-strings"},
    {"zero-as-null-pointer-constant", ""},
    // No flag of GCC's controls these.
    {"", "default",
     "#pragma-messages implicitly-unsigned-literal macro-redefined pragma-once-outside-header "
     "undefined-inline unknown-escape-sequence"},
};

bool lists(StringRef words, StringRef word) {
  return llvm::is_contained(llvm::split(words, ' '), word);
}

/// Whether `flags` enable `warning`. As with GCC, its own flag outranks any group's.
bool isEnabled(const Warning &warning, ArrayRef<std::string> flags) {
  std::optional<bool> byName, byGroup;
  for (StringRef flag : flags) {
    if (!flag.consume_front("-W"))
      continue;
    const bool enables = !flag.consume_front("no-") && !flag.ends_with("=0");
    if (enables)
      flag.consume_front("error=");
    if (flag.empty()) // -W is the old name of -Wextra.
      flag = "extra";
    // -Wshadow=local is a part of -Wshadow, but -Wformat=2 includes -Wformat.
    if (flag.rtrim("=0123456789") == warning.name)
      byName = enables;
    else if (lists(warning.groups, flag))
      byGroup = enables;
  }
  return byName.value_or(byGroup.value_or(lists(warning.groups, "default")));
}

void setSeverity(DiagnosticsEngine &engine, const Warning &warning, diag::Severity severity,
                 SourceLocation location) {
  DiagnosticIDs &ids = *engine.getDiagnosticIDs();
  for (StringRef group : llvm::split(warning.clangGroups, ' ')) {
    SmallVector<diag::kind> members;
    ids.getDiagnosticsInGroup(diag::Flavor::WarningOrError, group, members);
    for (diag::kind id : members)
      if (ids.getWarningOptionForDiag(id) == group && !ids.isDefaultMappingAsError(id))
        engine.setSeverity(id, severity, location);
  }
}

} // namespace

void selectWarnings(DiagnosticsEngine &engine, bool isDevice) {
  const Session &session = Session::current();
  if (!isDevice && !session.gcc)
    return;
  DiagnosticIDs &ids = *engine.getDiagnosticIDs();
  std::vector<diag::kind> all;
  DiagnosticIDs::getAllDiagnostics(diag::Flavor::WarningOrError, all);
  for (diag::kind id : all)
    if (ids.getDefaultMapping(id).getSeverity() == diag::Severity::Warning)
      engine.setSeverity(id, diag::Severity::Ignored, {});
  // The device side reads host code too, so it must not repeat what a host flag has turned off.
  for (const Warning &warning : kWarnings)
    if (isEnabled(warning, session.job.hostFlags) && (!isDevice || isEnabled(warning, {})))
      setSeverity(engine, warning, diag::Severity::Warning, {});
}

StringRef gccWarningName(DiagnosticsEngine &engine, unsigned id) {
  const StringRef group = engine.getDiagnosticIDs()->getWarningOptionForDiag(id);
  const Warning *found = llvm::find_if(
      kWarnings, [&](const Warning &warning) { return lists(warning.clangGroups, group); });
  return found == std::end(kWarnings) ? "" : found->name;
}

/// Clang calls this function for each -W flag, with no location, and for #pragma GCC diagnostic. It
/// returns whether the group is unknown.
CUCC_HOOK(bool, setSeverityForGroup, DiagnosticsEngine &engine, diag::Flavor flavor,
          StringRef group, diag::Severity severity, SourceLocation location) {
  if (location.isInvalid() || !Session::current().gcc)
    return original::setSeverityForGroup(engine, flavor, group, severity, location);
  // Headers that know that Clang reads them turn its warnings off by its own names.
  if (severity == diag::Severity::Ignored)
    original::setSeverityForGroup(engine, flavor, group, severity, location);
  else if (const Sema *sema = Session::current().sema; sema && sema->getLangOpts().CUDAIsDevice)
    return false;
  for (const Warning &warning : kWarnings)
    if (warning.name == group || lists(warning.groups, group))
      setSeverity(engine, warning, severity, location);
  return false;
}

} // namespace cucc::cudafe::dialect

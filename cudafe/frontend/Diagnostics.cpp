#include "cudafe/frontend/Diagnostics.h"

#include "cudafe/dialect/Dialect.h"
#include "cudafe/dialect/HostDialect.h"

#include <clang/Basic/DiagnosticSema.h>

#include <llvm/ADT/StringSet.h>

using namespace clang;

namespace cucc::cudafe {
namespace {

/// GCC's names for the warnings that Clang gives only where g++ would. Only these can become
/// errors: -Werror must not fail a build that passes with nvcc, which hides unused variables from
/// g++.
constexpr StringRef kPromotable[] = {
    "cpp",          "deprecated-declarations", "reorder",      "return-type", "sign-compare",
    "unused-label", "unused-parameter",        "unused-result"};

/// Whether `warning` is of a kind that g++ has, in a place where it gives none: a system header
/// that the program instantiates, a template's definition, or an unused function that is inline.
bool isExemptUnderGcc(const Diagnostic &warning, const DeclContext *context) {
  if (warning.getID() == diag::warn_deprecated || warning.getID() == diag::warn_deprecated_message)
    return warning.getSourceManager().isInSystemHeader(warning.getLocation()) ||
           (context && context->isDependentContext());
  if (warning.getID() != diag::warn_unused_function)
    return false;
  for (unsigned index = 0; index < warning.getNumArgs(); ++index)
    if (warning.getArgKind(index) == DiagnosticsEngine::ak_nameddecl)
      // NOLINTNEXTLINE(performance-no-int-to-ptr): Clang stores each argument as an integer.
      return reinterpret_cast<const NamedDecl *>(warning.getRawArg(index))
          ->getAsFunction()
          ->isInlined();
  return false;
}

/// Returns the key that identifies duplicates: the message and its position. Notes are left out,
/// because they may differ between the sides.
std::string identityOf(const Diagnostic &diagnostic) {
  SmallString<128> text;
  diagnostic.FormatDiagnostic(text);
  if (diagnostic.getLocation().isValid())
    if (PresumedLoc at = diagnostic.getSourceManager().getPresumedLoc(diagnostic.getLocation());
        at.isValid())
      text += llvm::formatv(" {0}:{1}:{2}", at.getFilename(), at.getLine(), at.getColumn()).str();
  return text.str().str();
}

} // namespace

void Diagnostics::attach(CompilerInstance &instance) {
  compiler = &instance;
  stream.enable_colors(instance.getDiagnosticOpts().ShowColors);
  printer.emplace(stream, instance.getDiagnosticOpts());
}

void Diagnostics::add(llvm::Error error) {
  if (!error)
    return;
  std::string text = llvm::toString(std::move(error));
  if (!StringRef(text).contains("error: "))
    text = "cucc: error: " + text;
  messages.push_back({text, StringRef(text).rtrim().str() + "\n"});
  ++NumErrors;
}

void Diagnostics::print(ArrayRef<const Diagnostics *> sides, raw_ostream &out) {
  llvm::StringSet<> printed;
  for (const Diagnostics *side : sides)
    for (const Message &message : side->messages)
      if (printed.insert(message.identity).second)
        out << message.text;
}

void Diagnostics::BeginSourceFile(const LangOptions &language, const Preprocessor *preprocessor) {
  printer->BeginSourceFile(language, preprocessor);
}

void Diagnostics::EndSourceFile() { printer->EndSourceFile(); }

const DeclContext *Diagnostics::currentContext() const {
  return compiler && compiler->hasSema() ? compiler->getSema().CurContext : nullptr;
}

bool Diagnostics::isPromoted(const Diagnostic &warning) const {
  if (!compiler)
    return false;
  const StringRef name = dialect::gccWarningName(compiler->getDiagnostics(), warning.getID());
  if (!llvm::is_contained(kPromotable, name))
    return false;
  // g++ does not warn about a template that is never instantiated.
  if (currentContext() && currentContext()->isDependentContext())
    return false;
  bool promoted = job.warningsAreErrors && !dialect::Session::current().silencesWarnings;
  if (name == "reorder")
    return promoted || job.cudaErrors.contains("reorder");
  if (!compiler->getLangOpts().CUDAIsDevice)
    for (StringRef flag : job.hostFlags) {
      if (flag == "-Werror" || flag == ("-Werror=" + name).str())
        promoted = true;
      else if (flag == "-Wno-error" || flag == ("-Wno-error=" + name).str())
        promoted = false;
    }
  return promoted;
}

bool Diagnostics::isDropped(DiagnosticsEngine::Level level, const Diagnostic &diagnostic) const {
  const DeclContext *context = currentContext();
  // The host compiler never sees device code, so the host's warning flags do not apply to it.
  // Nor does g++ warn about a template until it is instantiated.
  if (level == DiagnosticsEngine::Warning)
    return job.suppressWarnings || isExemptUnderGcc(diagnostic, context) ||
           (context && !compiler->getLangOpts().CUDAIsDevice &&
            (isDeviceOnly(*context) || context->isDependentContext()));
  return level == DiagnosticsEngine::Error && !hasErrors() && context &&
         dialect::deferUntilInstantiated(compiler->getSema(), diagnostic);
}

void Diagnostics::HandleDiagnostic(DiagnosticsEngine::Level level, const Diagnostic &diagnostic) {
  if (level != DiagnosticsEngine::Note)
    dropsNotes = isDropped(level, diagnostic);
  if (dropsNotes)
    return;
  if (level == DiagnosticsEngine::Warning && isPromoted(diagnostic))
    level = DiagnosticsEngine::Error;
  DiagnosticConsumer::HandleDiagnostic(level, diagnostic);
  if (level != DiagnosticsEngine::Note || messages.empty())
    messages.push_back({identityOf(diagnostic), ""});
  printer->setPrefix(diagnostic.getLocation().isValid() ? "" : "cucc");
  printer->HandleDiagnostic(level, diagnostic);
  messages.back().text += std::exchange(rendered, {});
}

} // namespace cucc::cudafe

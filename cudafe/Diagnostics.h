// Collects the diagnostics of the two passes, so that what both report is printed once.
#pragma once

#include "cudafe/Compile.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>

namespace cucc::cudafe {

/// The diagnostics of one pass.
class Diagnostics : public clang::DiagnosticConsumer {
public:
  explicit Diagnostics(const Job &job) : job(job) {}

  /// From now on, diagnostics are about the code that `instance` compiles, in its format.
  void attach(clang::CompilerInstance &instance);
  /// Adds an error that is a whole diagnostic already.
  void add(llvm::Error error);
  bool hasErrors() const { return getNumErrors() != 0; }

  /// For an attempt that may fail and be repeated, before which there was no error.
  size_t mark() const { return messages.size(); }
  void forgetSince(size_t mark) {
    messages.resize(mark);
    clear();
  }

  /// Prints the diagnostics of each of `passes` that no earlier one had.
  static void print(llvm::ArrayRef<const Diagnostics *> passes);

  void BeginSourceFile(const clang::LangOptions &language,
                       const clang::Preprocessor *preprocessor) override;
  void EndSourceFile() override;
  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic &diagnostic) override;

private:
  struct Message {
    std::string identity; ///< Equal for the two passes' reports of one problem.
    std::string text;     ///< With its notes.
  };

  bool concernsOtherSide() const;
  bool isDropped(clang::DiagnosticsEngine::Level level, const clang::Diagnostic &diagnostic) const;
  bool isPromoted(const clang::Diagnostic &warning) const;

  const Job &job;
  clang::CompilerInstance *compiler = nullptr;
  std::string rendered;
  llvm::raw_string_ostream stream{rendered};
  clang::DiagnosticOptions plainOptions;
  std::optional<clang::TextDiagnosticPrinter> printer{std::in_place, stream, plainOptions};
  std::vector<Message> messages;
  bool dropsNotes = false;
};

} // namespace cucc::cudafe

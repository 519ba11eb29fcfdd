// Filters and collects each compilation's diagnostics, so that a problem that both sides report is
// printed once.
#pragma once

#include "cudafe/support/Job.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>

namespace cucc::cudafe {

/// The diagnostics of one compilation.
class Diagnostics : public clang::DiagnosticConsumer {
public:
  explicit Diagnostics(const Job &job) : job(job) {}

  /// Formats later diagnostics with the options of `instance`, and filters them by the declaration
  /// that it is parsing.
  void attach(clang::CompilerInstance &instance);
  /// Adds `error`, unless it is a success. Its text may be a whole diagnostic or only a message.
  void add(llvm::Error error);
  bool hasErrors() const { return getNumErrors() != 0; }

  /// forgetSince(mark()) discards the diagnostics reported between the two calls. There must have
  /// been no error before mark().
  size_t mark() const { return messages.size(); }
  void forgetSince(size_t mark) {
    messages.resize(mark);
    clear();
  }

  /// Prints the diagnostics of `sides` in order, without duplicates.
  static void print(llvm::ArrayRef<const Diagnostics *> sides,
                    llvm::raw_ostream &out = llvm::errs());

  void BeginSourceFile(const clang::LangOptions &language,
                       const clang::Preprocessor *preprocessor) override;
  void EndSourceFile() override;
  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic &diagnostic) override;

private:
  struct Message {
    std::string identity; ///< Equal for the two sides' reports of one problem.
    std::string text;     ///< The printed form, with its notes.
  };

  /// Returns the declaration that Clang is parsing, or null.
  const clang::DeclContext *currentContext() const;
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

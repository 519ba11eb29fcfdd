// The functions that the device may run, with template instances apart, and what each may do.
#pragma once

#include "cudafe/source/Editor.h"

#include <clang/AST/ExprCXX.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>

namespace cucc::cudafe::source {

enum Effect : uint8_t {
  kSuspends = 1,      ///< Lets other threads run.
  kNeedsLockStep = 2, ///< A volatile access, or __activemask.
  kPolls = 4,         ///< A read that sees other threads' writes.
  kFences = 8,
  kWaits = 16, ///< Waits on memory.
  kUnknownEffects = kSuspends | kPolls | kWaits,
};
using Effects = unsigned;

/// Calls `visit` for each statement and expression that running `root` evaluates, outermost first.
/// That leaves out the bodies of lambdas.
void forEachEvaluated(const clang::Stmt *root, llvm::function_ref<void(const clang::Stmt &)> visit);

/// The operand of a volatile access by `statement` that other threads may take part in.
const clang::Expr *sharedVolatileOperand(const clang::Stmt &statement);

class DeviceProgram {
public:
  struct Function {
    std::vector<const clang::Stmt *> statements; ///< All that it evaluates, outermost first.
    llvm::SetVector<const clang::FunctionDecl *> callees;
    Effects effects = 0; ///< Its callees' too.
    bool isUsers = false;
    /// Itself if it is the user's, or else where the user's code leads to it.
    clang::SourceLocation blame;
  };

  explicit DeviceProgram(Editor &editor);

  /// The effects of evaluating `statement` alone, with what it calls but without its operands.
  Effects ownEffects(const clang::Stmt &statement) const;
  Effects effectsWithin(const clang::Stmt *root) const;
  /// Adds `effects` to `function` and its callers.
  void addEffects(const clang::FunctionDecl *function, Effects effects);
  llvm::SetVector<const clang::FunctionDecl *> reachedFrom(const clang::FunctionDecl *root) const;
  /// How many functions, on either side, share the text of `function`.
  unsigned instancesOf(const clang::FunctionDecl &function) const;

  /// By definition. Callees come before their callers, recursion aside.
  llvm::MapVector<const clang::FunctionDecl *, Function> functions;

private:
  void add(const clang::FunctionDecl *function, clang::SourceLocation blame);

  const Editor &editor;
  llvm::DenseSet<const clang::FunctionDecl *> entered;
  llvm::DenseMap<const clang::FunctionDecl *, std::vector<const clang::FunctionDecl *>> callers;
  llvm::DenseMap<clang::SourceLocation, unsigned> instances;
};

} // namespace cucc::cudafe::source

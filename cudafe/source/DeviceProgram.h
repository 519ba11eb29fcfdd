// Finds the functions that the device may run, and the effects of each. Each instance of a template
// counts as a function.
#pragma once

#include "cudafe/source/UserCode.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>

namespace cucc::cudafe::source {

enum Effect : uint8_t {
  kSuspends = 1,      ///< The code lets other threads run.
  kNeedsLockStep = 2, ///< The code has a volatile access, __activemask or printf.
  kPolls = 4,         ///< The code has a read that may see other threads' writes.
  kFences = 8,
  kWaits = 16, ///< The code may wait for another thread to write.
  kUnknownEffects = kSuspends | kPolls | kWaits,
};
using Effects = unsigned;

/// If `statement` is a volatile access to memory that other threads may use, returns its operand.
const clang::Expr *sharedVolatileOperand(const clang::Stmt &statement);

class DeviceProgram {
public:
  struct Function {
    std::vector<const clang::Stmt *> statements; ///< Everything it evaluates, outermost first.
    llvm::SetVector<const clang::FunctionDecl *> callees;
    Effects effects = 0; ///< Includes the effects of its callees.
    bool isUserCode = false;
    /// Where to report an error: the function itself if it is the user's, or else the user's call
    /// that leads to it.
    clang::SourceLocation errorLocation;
  };

  DeviceProgram(const Editor &editor, const UserCode &code);

  /// Returns the effects of `statement` itself, including its callee's but not its operands'.
  Effects ownEffects(const clang::Stmt &statement) const;
  Effects effectsWithin(const clang::Stmt *root) const;
  /// Adds `effects` to `function` and its callers.
  void addEffects(const clang::FunctionDecl *function, Effects effects);
  llvm::SetVector<const clang::FunctionDecl *> reachedFrom(const clang::FunctionDecl *root) const;
  /// How many functions, on either side, share the text of `function`.
  unsigned instancesOf(const clang::FunctionDecl &function) const;

  /// The entries of `functions` that the user wrote, which are those that can be edited.
  auto userFunctions() const {
    return llvm::make_filter_range(functions,
                                   [](const auto &entry) { return entry.second.isUserCode; });
  }

  /// The keys are definitions. Callees come before their callers, recursion aside.
  llvm::MapVector<const clang::FunctionDecl *, Function> functions;

private:
  void add(const clang::FunctionDecl *function, clang::SourceLocation errorLocation);

  const Editor &editor;
  llvm::DenseSet<const clang::FunctionDecl *> entered;
  llvm::DenseMap<const clang::FunctionDecl *, std::vector<const clang::FunctionDecl *>> callers;
  llvm::DenseMap<clang::SourceLocation, unsigned> instances;
};

/// Guesses whether `loop` may repeat until another thread writes something. See Waits.cpp.
bool mayWait(const clang::Stmt &loop, const DeviceProgram &program);

} // namespace cucc::cudafe::source

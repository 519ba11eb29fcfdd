// Makes Clang accept what nvcc accepts, and reject the mistakes that nvcc rejects. docs/dialect.md
// lists the differences. Each file of this folder covers one topic, using a public callback of
// Clang's where possible and a hook otherwise (see Hook.h). Differences that need only a Clang
// option are handled in frontend/Invocation.cpp.
#pragma once

#include "cudafe/support/CudaDecls.h"

#include <clang/Sema/Sema.h>

namespace clang {
class Parser;
} // namespace clang

namespace cucc::cudafe::dialect {

/// The dialect's state for one run of Clang. A hook receives only the parameters of Clang's
/// function, so it finds the session through a thread-local pointer. A session must exist whenever
/// Clang reads the input.
class Session {
public:
  Session(const Job &job, bool reversesArguments);
  ~Session();
  Session(const Session &) = delete;
  Session &operator=(const Session &) = delete;

  static Session &current();

  const Job &job;
  /// Whether nvcc's compiler for this side evaluates a call's last argument first.
  const bool reversesArguments;
  /// Null if the input is only preprocessed.
  clang::Sema *sema = nullptr;
  /// The calls that have had a diagnostic. Clang checks some calls more than once.
  llvm::DenseSet<clang::SourceLocation> reportedCalls;
  /// For each host function that is not yet defined, the device code that calls it, and where.
  llvm::DenseMap<const clang::FunctionDecl *,
                 std::vector<std::pair<const clang::FunctionDecl *, clang::SourceLocation>>>
      callsOfUndefined;
  /// For each __device__ function, the callees that the host side needs only if it runs the
  /// function.
  llvm::DenseMap<const clang::FunctionDecl *, std::vector<clang::FunctionDecl *>> withheldCallees;
  /// The __device__ functions that the host may run.
  llvm::DenseSet<const clang::FunctionDecl *> revealedFunctions;
  /// A #pragma nv_exec_check_disable that no function has followed yet, and those that have.
  clang::SourceLocation checkPragma;
  llvm::DenseSet<const clang::FunctionDecl *> uncheckedFunctions;
  /// Whether Sema is choosing a __shared__ variable's constructor and destructor, which never run.
  bool initialisesShared = false;
  /// Whether the user's code has one of nvcc's pragmas that silence warnings.
  bool silencesWarnings = false;
  /// The arguments of #pragma GCC target in effect at each level of #pragma GCC push_options.
  std::vector<std::vector<std::string>> hostTargets = {{}};

  /// The host compiler, unless that is Clang.
  struct Gcc {
    unsigned majorVersion;
    std::vector<std::string> libraryDirectories; ///< Those of the C++ library's headers.
  };
  std::optional<Gcc> gcc;
  /// The identifiers that the program gets in place of the names of Clang's macros.
  clang::IdentifierTable twins;

  /// Whether a lambda uses a constant that it does not capture.
  bool hasUncapturedConstants = false;

  /// What the parser has noted for the instances of templates.
  struct Templates {
    /// Is set before the parser asks about any member.
    const clang::Parser *parser = nullptr;
    /// The qualifier that is being parsed after `typename`.
    const clang::CXXScopeSpec *typenameQualifier = nullptr;
    /// The dependent names that may turn out to be types.
    llvm::DenseSet<clang::SourceLocation> possibleTypes;
    /// The namespace around each dependent operator.
    llvm::DenseMap<clang::SourceLocation, const clang::DeclContext *> operatorScopes;
  } templates;

  /// The call whose ambiguity is not to be reported yet.
  struct Ambiguity {
    /// The depth of template instantiation at the call. Empty if there is no such call.
    std::optional<size_t> depth;
    bool isFound = false;
  } ambiguity;

  /// The operands' classes whose conversion functions the operator in hand does not need.
  struct HiddenConversions {
    size_t depth = 0; ///< The depth of template instantiation at the operator.
    std::array<const clang::CXXRecordDecl *, 2> classes = {};
  } hiddenConversions;

  /// The state that the hooks in Tokens.cpp keep from one token to the next.
  struct Lexing {
    /// The number of open brackets within launch chevrons (`<<<...>>>`). Empty outside chevrons.
    std::optional<int> chevronDepth;
    /// The number of arguments so far between the chevrons. Empty after a `<`, since a comma may
    /// then separate a template's arguments.
    std::optional<unsigned> chevronCommas;
    /// Whether the next token is a brace before which a type has just been inserted.
    bool hasInsertedType = false;
    /// The depth of recursion in Preprocessor::Lex.
    unsigned depth = 0;
    /// The parser's current token.
    clang::tok::TokenKind lastToken = clang::tok::unknown;
    bool insideAsm = false;
  } lexing;
};

/// Gives the device the host's sizes and alignments.
void matchHostLayout(clang::TargetInfo &device, const clang::TargetInfo &host);

/// Installs the dialect's pragma handlers and other callbacks. Call it before parsing.
void adapt(clang::Sema &sema);

/// Returns a consumer that checks and numbers the extended lambdas as Clang completes them.
std::unique_ptr<clang::ASTConsumer> createLambdaWatcher();

/// Returns a consumer that keeps the host side from instantiating device code. It must precede the
/// code generator, and needs Clang's option to skip function bodies.
std::unique_ptr<clang::ASTConsumer> createDeviceBodySkipper();

/// If `error` is in a template that nvcc would not check yet, defers it until the template is
/// instantiated and returns true. No other error may have been reported before.
bool deferUntilInstantiated(clang::Sema &sema, const clang::Diagnostic &error);

/// Gives the optional warnings that the job asks for. Call it after parsing.
void giveOptionalWarnings(clang::ASTContext &context, const Job &job);

/// Rejects the host functions and variables of an NVRTC program. Call it after parsing.
void rejectHostCode(const clang::DeclContext &scope);

} // namespace cucc::cudafe::dialect

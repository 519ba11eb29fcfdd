// Makes Clang accept what nvcc accepts, and reject the mistakes that nvcc rejects. The other files
// of this folder are the adapters; docs/dialect.md lists them.
#pragma once

#include "cudafe/Compile.h"

#include <clang/AST/Attr.h>
#include <clang/Basic/Cuda.h>
#include <clang/Frontend/CompilerInstance.h>

namespace cucc::cudafe::dialect {

/// What the adapters know of the pass that runs on this thread, for as long as this object lives.
class Session {
public:
  explicit Session(const Job &job);
  ~Session();
  Session(const Session &) = delete;
  Session &operator=(const Session &) = delete;

  static Session &current();

  const Job &job;
  /// Whether the compiler that nvcc would give this side to evaluates a call's last argument first.
  bool reversesArguments = false;
  /// Calls that have had their diagnostic, which Clang checks more than once.
  llvm::DenseSet<clang::SourceLocation> reportedCalls;
  /// How many lambdas that are extended, or hold one that is, each function or initialiser has had.
  llvm::DenseMap<const clang::Decl *, unsigned> extendedLambdas;
  /// Set while the input is parsed, and not if it is only preprocessed.
  clang::Sema *sema = nullptr;
  /// Within launch chevrons: how many brackets are open.
  std::optional<int> chevronDepth;
  /// The lexer is about to read a brace before which it has supplied `dim3`.
  bool hasNamedBrace = false;
  /// How many calls to the preprocessor are under way.
  unsigned lexDepth = 0;
  /// The token at which the parser stands.
  clang::tok::TokenKind lastToken = clang::tok::unknown;
  bool insideAsm = false;
  /// A __shared__ variable is being given its constructor and destructor, which will not run.
  bool initialisesShared = false;
  /// The source has one of nvcc's pragmas that silence warnings.
  bool silencesWarnings = false;
  /// What #pragma GCC target has asked for, at each level of #pragma GCC push_options.
  std::vector<std::vector<std::string>> hostTargets = {{}};
};

/// The warning options that turn what Clang rejects by default, and nvcc does not, into no error.
llvm::ArrayRef<const char *> leniencyFlags();

/// Those that turn off the warnings that Clang gives unasked, and neither nvcc nor g++ does.
llvm::ArrayRef<const char *> quietFlags();

/// Gives the device the host's sizes and alignments.
void matchHostLayout(clang::TargetInfo &device, const clang::TargetInfo &host);

/// Installs the adapters that need no wrapped function.
void adapt(clang::Sema &sema);

void addTargetPragmas(clang::Preprocessor &preprocessor);
/// Lets the host's code for `function` use the instructions that those pragmas have named.
void applyTargetPragmas(clang::FunctionDecl &function);

void addTextureReferenceLookup(clang::Sema &sema);
bool isTextureReference(clang::QualType type);

/// Returns the namespace cucc::`name` of our headers, or null before they have declared it.
clang::NamespaceDecl *findToolkitNamespace(clang::ASTContext &ast, llvm::StringRef name);

/// Where nvcc takes `function` to run: an unannotated lambda runs where the code around it does.
clang::CUDAFunctionTarget executionSpace(const clang::FunctionDecl &function);

/// Whether only the device runs the code in `context`.
bool isDeviceOnly(const clang::DeclContext &context);

/// Whether the code being read is one that g++ would not see: the host pass judges the rest.
bool isDeviceCode(clang::Sema &sema);

/// The function whose evaluated code is being analysed, if any.
const clang::FunctionDecl *evaluatingFunction(clang::Sema &sema);

/// Whether the source has given `declaration` this attribute, and not only Clang.
template <class Attribute> bool hasWritten(const clang::Decl &declaration) {
  return llvm::any_of(declaration.specific_attrs<Attribute>(),
                      [](const Attribute *attribute) { return !attribute->isImplicit(); });
}

bool isManaged(const clang::Decl &variable);

/// Whether a macro of this name may be meant for cucc's headers or the C library's.
inline bool configuresHeaders(llvm::StringRef macro) {
  return macro.starts_with("_") || macro.starts_with("CU") || macro.starts_with("cuda") ||
         macro == "NDEBUG";
}

/// Whether `location` is in one of cucc's own headers, which CCCL's are not.
bool isInToolkitHeader(const clang::SourceManager &sources, clang::SourceLocation location);

/// Reports a kernel that is instantiated with the closure type of a host lambda.
void checkKernelClosures(clang::Sema &sema, const clang::FunctionDecl &kernel,
                         clang::SourceLocation launch);

/// Returns whether `error`, the pass's first, has been taken back for now.
bool holdUntilInstantiated(clang::Sema &sema, const clang::Diagnostic &error);

/// Reports device code that assigns to a __constant__ variable.
void checkAssignment(clang::Sema &sema, const clang::Expr &target, clang::SourceLocation location);

/// Lets a call to the device's printf pass small objects of class type, as their bytes.
void passObjectsAsIntegers(clang::Sema &sema, clang::CallExpr &call);

template <unsigned N>
clang::DiagnosticBuilder reportError(clang::DiagnosticsEngine &diagnostics,
                                     clang::SourceLocation location, const char (&format)[N]) {
  return diagnostics.Report(location,
                            diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Error, format));
}

} // namespace cucc::cudafe::dialect

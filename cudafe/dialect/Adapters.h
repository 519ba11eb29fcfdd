// The functions that the files of this folder share. A Clang function can have only one hook, so
// when several topics need the same event, that hook calls the other topics through this header.
#pragma once

#include "cudafe/dialect/Dialect.h"

namespace cucc::cudafe::dialect {

/// Whether Sema is in code that nvcc would hide from g++. Such code follows nvcc's own rules.
bool isDeviceCode(clang::Sema &sema);

/// Whether nvcc's device compiler alone decides what the code means. It also reads host code.
bool followsDeviceRules(clang::Sema &sema);

/// Whether g++ has -fpermissive. Host code then gets away with much that device code does.
bool isPermissive();

/// Returns the language options, for a hook that changes one while Clang does something.
clang::LangOptions &mutableLanguage(const clang::ASTContext &context);

/// Returns the declaration, scope or opaque type that `diagnostic` has for an argument.
template <class T> T *pointerArgument(const clang::Diagnostic &diagnostic, unsigned index) {
  return llvm::bit_cast<T *>(diagnostic.getRawArg(index));
}

/// Returns the function that Sema is in, or null in a template or in code that never runs.
const clang::FunctionDecl *evaluatingFunction(clang::Sema &sema);

void addTargetPragmas(clang::Preprocessor &preprocessor);
/// Lets the host's code for `function` use the instructions that #pragma GCC target has named.
void applyTargetPragmas(clang::FunctionDecl &function);

void addIntegerLookup(clang::Sema &sema);
/// Makes `declaration` __device__ if it names no space, and the program has -default-device.
void applyDefaultSpace(clang::Decl &declaration);

void addTextureReferenceLookup(clang::Sema &sema);
bool isTextureReference(clang::QualType type);

/// Makes `token` name nothing, if it names one of Clang's macros that the program must not see.
void hideClangMacro(const clang::SourceManager &sources, clang::Token &token);

/// Reports a kernel that is instantiated with the closure type of a host lambda.
void checkKernelClosures(clang::Sema &sema, const clang::FunctionDecl &kernel,
                         clang::SourceLocation launch);

/// Reports device code that assigns to a __constant__ variable.
void checkAssignment(clang::Sema &sema, const clang::Expr &target, clang::SourceLocation location);

/// `#pragma nv_exec_check_disable` switches off the checks of the next function's calls.
void addCheckPragmas(clang::Preprocessor &preprocessor);
void applyCheckPragma(const clang::FunctionDecl &function);

/// Withdraws the errors about device code that called `callee` before it was declared __device__.
void allowEarlierDeviceCalls(clang::Sema &sema, const clang::FunctionDecl &callee);

/// Has the host side instantiate the templates that the __device__ `function` uses, because the
/// host may run it after all.
void revealToHost(clang::Sema &sema, const clang::FunctionDecl &function);
/// Does that for a constexpr `callee`, as soon as the host may run the code that Sema is in.
void noteHostSideUse(clang::Sema &sema, clang::FunctionDecl &callee);

/// Returns `base`, or a view of it as an array if it is a GCC vector. With g++, a vector's element
/// has an address.
clang::Expr *viewVectorAsArray(clang::Sema &sema, clang::Expr *base);

/// Lets device code convert a function's address to `void *`, '\0' to any pointer and `T **` to
/// `const T **`, and any code `(int)0` to a pointer. Returns `operand`, with a cast to `to` if it
/// needs one.
clang::Expr *adaptConversion(clang::Sema &sema, clang::QualType to, clang::Expr *operand);
/// Does the same to each argument, if `callee` is not overloaded.
void adaptArguments(clang::Sema &sema, const clang::Expr &callee, clang::MultiExprArg arguments);

/// Makes the array that `declarator` declares one of plain elements, while `build` gives its type.
/// The elements may then be of a typedef whose alignment exceeds its size.
clang::TypeSourceInfo *withPlainElements(clang::Sema &sema, clang::Declarator &declarator,
                                         llvm::function_ref<clang::TypeSourceInfo *()> build);

/// Gives a variable or a member the alignment that follows its type, its `*` or its array bound.
void applyAlignmentOfType(clang::Sema &sema, clang::Scope *scope, clang::Decl &declaration,
                          const clang::Declarator &declarator);

/// Lets a parameter be `auto` before C++20, while `build` gives the type of `declarator`.
clang::TypeSourceInfo *withAutoParameters(clang::Sema &sema, const clang::Declarator &declarator,
                                          llvm::function_ref<clang::TypeSourceInfo *()> build);
/// Drops from a function's declarator what nvcc ignores there.
void normaliseFunctionDeclarator(clang::Declarator &declarator);
/// Drops `static` from `function` if it was declared without.
void keepEarlierLinkage(clang::Sema &sema, clang::FunctionDecl &function,
                        const clang::LookupResult &previous);

/// Reads a call as nvcc does. `build` has Clang make a call to the callee that it is given.
clang::ExprResult readCall(clang::Sema &sema, clang::Expr *callee, clang::SourceRange parentheses,
                           clang::MultiExprArg arguments,
                           llvm::function_ref<clang::ExprResult(clang::Expr *)> build);
/// Notes the dependent names in `callee` that may be types without `typename`.
void notePossibleTypes(clang::Sema &sema, clang::Expr &callee, size_t argumentCount);
/// Makes types of the template arguments of `callee` that have turned out to be. Returns the type
/// that `callee` itself is, or null.
clang::TypeSourceInfo *unwrapTypes(clang::Expr &callee);
/// Whether a call that Clang would resolve at once has to wait for a dependent base class.
bool mayCallBaseMember(clang::Sema &sema, clang::Expr &callee,
                       llvm::ArrayRef<clang::Expr *> arguments);
/// Returns the member of a base class that `callee` names in an instance, or else `callee`.
clang::ExprResult findInBaseClasses(clang::Sema &sema, clang::Expr &callee);

/// These have Clang `build` a call or an operator, and resolve it as g++ does if it is ambiguous.
clang::ExprResult resolveCall(clang::Sema &sema, clang::Expr *callee,
                              clang::SourceRange parentheses,
                              llvm::ArrayRef<clang::Expr *> arguments,
                              llvm::function_ref<clang::ExprResult(clang::Expr *)> build);
clang::ExprResult resolveBinaryOperator(clang::Sema &sema, clang::OverloadedOperatorKind kind,
                                        clang::SourceLocation location,
                                        const clang::UnresolvedSetImpl &functions,
                                        clang::Expr *left, clang::Expr *right,
                                        llvm::function_ref<clang::ExprResult()> build);
clang::ExprResult resolveMemberOperator(clang::Sema &sema, clang::OverloadedOperatorKind kind,
                                        clang::Expr *object, clang::SourceRange brackets,
                                        llvm::ArrayRef<clang::Expr *> arguments,
                                        llvm::function_ref<clang::ExprResult()> build);
/// Whether one of those is waiting for the ambiguity that Clang is about to report.
bool holdsBackAmbiguity(clang::Sema &sema);

/// Whether the implicit copy constructor of `record` takes `object` as it is. No constructor that
/// needs a user-defined conversion can then be the best.
bool isCopiedImplicitly(const clang::CXXRecordDecl &record, const clang::Expr &object);
/// Has Clang `build` a binary operator, without trying conversions that cannot win.
clang::ExprResult skipNeedlessConversions(clang::Sema &sema, clang::OverloadedOperatorKind kind,
                                          const clang::UnresolvedSetImpl &functions,
                                          bool searchesArguments, clang::Expr *left,
                                          clang::Expr *right,
                                          llvm::function_ref<clang::ExprResult()> build);

/// Whether a lambda may use `variable` without capturing it.
bool needsNoCapture(clang::Sema &sema, const clang::VarDecl &variable);
/// Gives `function`, if it is a lambda or in a local class, its own copies of such variables.
void copyUncapturedConstants(const clang::Decl &function);

/// Lets a call to the device's printf pass small objects of class type, as their bytes.
void passObjectsAsIntegers(clang::Sema &sema, clang::CallExpr &call);

/// Lets `function` pass any object through an ellipsis. Clang would trap if it is not trivial.
void passVariadicObjects(const clang::Decl &function);

/// Rewrites `statement` if it is a variadic call, and those of its children that are a va_arg.
void passVariadicRecordsByAddress(const clang::ASTContext &context, clang::Stmt &statement);

/// Build `&object` and `*pointer` without Sema, for code that has already been checked.
clang::Expr *addressOf(const clang::ASTContext &context, clang::Expr *object);
clang::Expr *dereference(const clang::ASTContext &context, clang::Expr *pointer);

} // namespace cucc::cudafe::dialect

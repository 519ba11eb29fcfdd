// The functions that the files of this folder share. A Clang function can have only one hook, so
// when several topics need the same event, that hook calls the other topics through this header.
#pragma once

#include "cudafe/dialect/Dialect.h"

namespace cucc::cudafe::dialect {

/// Whether Sema is in code that nvcc would hide from g++. Such code follows nvcc's own rules.
bool isDeviceCode(clang::Sema &sema);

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

/// Lets device code convert a function's address to `void *`, and '\0' to any pointer. Returns
/// `operand`, with a cast to `to` if it needs one.
clang::Expr *adaptConversion(clang::Sema &sema, clang::QualType to, clang::Expr *operand);
/// Does the same to each argument, if `callee` is not overloaded.
void adaptArguments(clang::Sema &sema, const clang::Expr &callee, clang::MultiExprArg arguments);

/// Makes the array that `declarator` declares one of plain elements, while `build` gives its type.
/// The elements may then be of a typedef whose alignment exceeds its size.
clang::TypeSourceInfo *withPlainElements(clang::Sema &sema, clang::Declarator &declarator,
                                         llvm::function_ref<clang::TypeSourceInfo *()> build);

/// Lets a call to the device's printf pass small objects of class type, as their bytes.
void passObjectsAsIntegers(clang::Sema &sema, clang::CallExpr &call);

/// Rewrites `statement` if it is a variadic call, and those of its children that are a va_arg.
void passVariadicRecordsByAddress(const clang::ASTContext &context, clang::Stmt &statement);

/// Build `&object` and `*pointer` without Sema, for code that has already been checked.
clang::Expr *addressOf(const clang::ASTContext &context, clang::Expr *object);
clang::Expr *dereference(const clang::ASTContext &context, clang::Expr *pointer);

} // namespace cucc::cudafe::dialect

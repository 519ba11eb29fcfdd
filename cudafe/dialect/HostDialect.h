// The parts of the dialect that come from the host compiler: GCC's warnings, attributes and
// builtins.
#pragma once

#include <clang/Sema/Sema.h>

namespace cucc::cudafe::dialect {

/// Leaves on only the warnings that nvcc or its host compiler would give. Call it before
/// preprocessing.
void selectWarnings(clang::DiagnosticsEngine &engine, bool isDevice);

/// Returns GCC's name for the warning that Clang's diagnostic `id` stands for, or an empty string.
llvm::StringRef gccWarningName(clang::DiagnosticsEngine &engine, unsigned id);

/// Makes lookup find the builtins that only GCC has.
void addGccBuiltinLookup(clang::Sema &sema);

/// Rewrites or drops the attributes of `function` that GCC takes and this side's Clang would not.
void adaptGccAttributes(clang::Sema &sema, clang::FunctionDecl &function,
                        const clang::Declarator &declarator);

/// Lets the pointers that a call of `callee` passes differ in type, if it is an __atomic builtin
/// and their targets have one size.
void matchAtomicOperands(clang::Sema &sema, const clang::FunctionDecl &callee,
                         clang::MultiExprArg arguments);

/// Returns `operand`, with a cast to `to` if both point or refer to variable-length arrays that
/// differ only in their bounds.
clang::Expr *matchVariableBounds(clang::Sema &sema, clang::QualType to, clang::Expr *operand);

} // namespace cucc::cudafe::dialect

#pragma once

#include <clang/AST/ASTContext.h>

namespace cucc::cudafe::dialect {

/// Rewrites `statement` if it is a variadic call, and those of its children that are a va_arg.
void passVariadicRecordsByAddress(const clang::ASTContext &context, clang::Stmt &statement);

} // namespace cucc::cudafe::dialect

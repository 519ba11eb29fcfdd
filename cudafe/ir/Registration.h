// Connects the host side of a unit to its device code.
#pragma once

#include <clang/CodeGen/ModuleBuilder.h>

namespace cucc::cudafe {

/// Rewrites the generator's finished host module to use cucc's registration and nvcc's names.
void registerDeviceCode(clang::CodeGenerator &generator, clang::ASTContext &ast, bool isDebugged);

} // namespace cucc::cudafe

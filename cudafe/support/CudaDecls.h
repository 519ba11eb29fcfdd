// Queries about a declaration under nvcc's rules: its execution or memory space, which other files
// can name it, and whether it belongs to the toolkit, that is, to cucc's own headers.
#pragma once

#include "cudafe/support/Ast.h"
#include "cudafe/support/Job.h"

#include <clang/AST/Attr.h>
#include <clang/Basic/Cuda.h>

namespace cucc::cudafe {

/// Whether the source gives `declaration` one of these attributes. Clang also adds some implicitly.
template <class... Attributes> bool hasWritten(const clang::Decl &declaration) {
  return llvm::any_of(declaration.attrs(), [](const clang::Attr *attribute) {
    return llvm::isa<Attributes...>(attribute) && !attribute->isImplicit();
  });
}

/// Returns the execution space that nvcc gives `function`. An unannotated lambda inherits the space
/// of the enclosing function.
clang::CUDAFunctionTarget executionSpace(const clang::FunctionDecl &function);

/// Whether only the device runs the code in `context`.
bool isDeviceOnly(const clang::DeclContext &context);

/// Whether `function` is a constexpr host function, which the device side compiles too.
bool isHostConstexpr(const clang::FunctionDecl &function);
/// Whether `function` is one of those, or a lambda in one.
bool isWithinHostConstexpr(const clang::FunctionDecl &function);

/// Whether the source declares `variable` __device__, __constant__ or __managed__.
bool isDeviceVariable(const clang::Decl &variable);
bool isManaged(const clang::Decl &variable);
bool isKernelOrDeviceVariable(const clang::Decl &entity);

/// Whether `function` is a kernel template, or an instance of one, that is private to its file.
bool isStaticTemplateKernel(const clang::FunctionDecl &function, const Job &job);

/// Whether `function` is an explicit instantiation or specialisation, which other files may use.
bool isExplicitInstance(const clang::FunctionDecl &function);

/// Whether `entity` is a kernel or device variable that host code of other shared objects cannot
/// name.
bool isHiddenEntity(const clang::NamedDecl &entity, const Job &job);

/// Whether `location` is in one of cucc's own headers. CCCL's do not count.
bool isInToolkitHeader(const clang::SourceManager &sources, clang::SourceLocation location,
                       const Job &job);
bool isInToolkitHeader(const clang::Decl &declaration, const Job &job);

/// Returns the namespace cucc::`name` of our headers, or null before they have declared it.
clang::NamespaceDecl *findToolkitNamespace(clang::ASTContext &ast, llvm::StringRef name);

/// Whether a user's macro of this name may be meant for cucc's headers or the C library's.
bool configuresHeaders(llvm::StringRef macro);

} // namespace cucc::cudafe

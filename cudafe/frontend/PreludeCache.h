// Keeps the implicit header precompiled, since parsing it is most of a small file's build time.
#pragma once

#include <clang/Frontend/CompilerInvocation.h>

namespace cucc::cudafe {

template <class Result>
using RunClang = llvm::function_ref<Result(std::shared_ptr<clang::CompilerInvocation>)>;

/// Calls `compile` with `invocation` changed to use the precompiled prelude, and first `precompile`
/// if it is time to make that. The prelude must be the first implicit include. `compile` returns
/// whether Clang accepted the file. The result is false if the caller must compile without it.
bool compileWithCachedPrelude(const clang::CompilerInvocation &invocation, llvm::StringRef prefix,
                              RunClang<void> precompile, RunClang<bool> compile);

} // namespace cucc::cudafe

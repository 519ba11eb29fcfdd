// Keeps the implicit header precompiled, since parsing it is most of a small file's build time.
#pragma once

#include <clang/Frontend/CompilerInvocation.h>

namespace cucc::cudafe {

template <class Result>
using RunClang = llvm::function_ref<Result(std::shared_ptr<clang::CompilerInvocation>)>;

/// Calls `compile` with a copy of `invocation` that uses the precompiled prelude. If that file
/// needs to be built, calls `precompile` first. The prelude must be the first implicit include, and
/// `compile` must return whether Clang accepted the file. Returns false if the caller must compile
/// without the cache.
bool compileWithCachedPrelude(const clang::CompilerInvocation &invocation, llvm::StringRef prefix,
                              RunClang<void> precompile, RunClang<bool> compile);

} // namespace cucc::cudafe

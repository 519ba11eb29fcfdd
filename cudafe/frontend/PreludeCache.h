// Keeps the implicit header precompiled, since parsing it is most of a small file's build time.
#pragma once

#include <clang/Frontend/CompilerInvocation.h>

#include <cstdio>

namespace cucc::cudafe {

class PreludeCache {
public:
  /// `invocation` is a compilation's options, with the prelude as the first implicit include.
  PreludeCache(const clang::CompilerInvocation &invocation, llvm::StringRef prefix);

  /// Returns the options that precompile the prelude into the cache, or null. The first miss only
  /// leaves a marker and returns null, so options that are used just once never pay for
  /// precompiling.
  std::shared_ptr<clang::CompilerInvocation> invocationToFill();
  /// Call after the prelude has been precompiled, since the umask may have let others write to it.
  void makePrivate();

  /// Returns the compilation's options with the precompiled prelude, or null if there is none. They
  /// are valid for as long as this object lives.
  std::shared_ptr<clang::CompilerInvocation> invocationToUse() const;

  /// Call when Clang has refused the precompiled prelude: a header has changed since.
  void discard() const;

private:
  void openIfTrusted();

  const clang::CompilerInvocation &invocation;
  std::shared_ptr<clang::CompilerInvocation> precompilation;
  std::string directory, file; ///< Empty if nothing may be cached.
  std::unique_ptr<FILE, int (*)(FILE *)> opened{nullptr, fclose};
};

} // namespace cucc::cudafe

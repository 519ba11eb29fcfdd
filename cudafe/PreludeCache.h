// Keeps the implicit header precompiled, since parsing it is most of a small file's build time.
#pragma once

#include <clang/Frontend/CompilerInvocation.h>

#include <cstdio>

namespace cucc::cudafe {

class PreludeCache {
public:
  /// `invocation` is a pass's, with the prelude as its first implicit include.
  PreludeCache(const clang::CompilerInvocation &invocation, llvm::StringRef prefix);

  /// Returns what would precompile the prelude, if it is missing and has been wanted before. So a
  /// configuration that is used only once never pays for it.
  std::shared_ptr<clang::CompilerInvocation> takeMiss();
  /// Call when it has been written, since the umask may have let others write to it.
  void makePrivate();

  /// Returns the pass's invocation with the precompiled prelude, or null if there is none. It can
  /// be executed for as long as this object lives.
  std::shared_ptr<clang::CompilerInvocation> use() const;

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

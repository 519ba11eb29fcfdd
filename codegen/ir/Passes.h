// Our own passes, in the order in which they run.
#pragma once

#include "codegen/DeviceCode.h"
#include "codegen/ir/Optimise.h"
#include "cucc/abi/jit.h"

namespace cucc::codegen {

class Target;

struct PassOptions {
  DeviceOptions device;
  Unpin unpin = nullptr;
  // For the SIMD passes:
  std::string kernel;
  abi::Dim3 blockSize = {1, 1, 1};
  bool hugeGrid = false; ///< See jit::Request.
  jit::Facts facts = {};
  const Target *target = nullptr;
};

/// An error from a SIMD pass is the reason why the kernel stays on fibers.
struct Pass {
  llvm::StringLiteral name;
  llvm::Error (*run)(llvm::Module &, const PassOptions &);
};

/// From Clang's IR to portable IR.
llvm::ArrayRef<Pass> portablePasses();
/// From portable IR to scalar functions that run on fibers.
llvm::ArrayRef<Pass> fiberPasses();
/// From portable IR to one function that runs whole blocks of one kernel.
llvm::ArrayRef<Pass> simdPasses();

inline llvm::ArrayRef<Pass> passesFrom(llvm::ArrayRef<Pass> passes, llvm::StringRef first) {
  return passes.drop_until([&](const Pass &pass) { return pass.name == first; });
}

/// Stops at the first error. If CUCC_DUMP_IR names a folder, writes the IR there after each pass.
/// With that or CUCC_VERIFY_IR, verifies it there too.
llvm::Error runPasses(llvm::ArrayRef<Pass> passes, llvm::Module &module,
                      const PassOptions &options);

/// Adapts a pass that needs no options.
template <auto Run> llvm::Error plainPass(llvm::Module &module, const PassOptions &) {
  if constexpr (std::is_void_v<decltype(Run(module))>) {
    Run(module);
    return llvm::Error::success();
  } else {
    return Run(module);
  }
}

llvm::Error writeIr(const llvm::Module &module, const llvm::Twine &path);

} // namespace cucc::codegen

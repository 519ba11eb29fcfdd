// The code of a PTX module that the program has loaded. Most kernels of a large module are compiled
// only when the program asks for them. Each then becomes a Module of its own, which is linked to
// the first Module by the variables that it imports.
#pragma once

#include "runtime-cpu/device/Context.h"
#include "runtime-cpu/module/Module.h"

#include <string_view>

namespace cucc::runtime {

class PtxModule {
public:
  /// Registers `image`, which the JIT made from `text`. `context` is null for a CUlibrary.
  PtxModule(std::string_view image, std::string_view text, Context *context);
  PtxModule(const PtxModule &) = delete;
  ~PtxModule();

  std::span<const jit::DeferredKernel> deferred() const {
    return {record->kernels, record->kernelCount};
  }
  /// Returns one of the deferred kernels, compiling it if that has not been done.
  Function &load(const jit::DeferredKernel &kernel);

  /// Holds the variables, and the kernels that are not deferred.
  std::shared_ptr<Module> module;

private:
  std::string textFor(const jit::DeferredKernel &kernel) const;

  const jit::PtxModule *record;
  std::string text; ///< Empty if no kernel is deferred.
  std::mutex mutex;
  std::map<const jit::DeferredKernel *, std::shared_ptr<Module>> parts;
};

} // namespace cucc::runtime

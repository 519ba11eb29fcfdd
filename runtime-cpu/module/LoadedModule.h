// The driver API's view of a module: a handle, and kernels and variables by name. The module is
// either compiled from PTX text while the program runs, or one that an object file registered.
#pragma once

#include "runtime-cpu/module/PtxModule.h"
#include "runtime-cpu/support/Mapping.h"

#include <unordered_map>

namespace cucc::runtime {

/// Refuses text that is not PTX, is too large, or has a later version than cucc knows.
void requirePtx(std::string_view text);
/// Compiles PTX into an image. `text` may hold several units, each starting at its own .version
/// directive, and they are linked together. If compilation fails, puts the reason in `log` and
/// refuses.
std::string compilePtxImage(std::string_view text, std::string &log);

class LoadedModule {
public:
  static constexpr size_t kMostTextBytes = 256 * kMiB;

  /// Loads the image that compilePtxImage made from `text`, and returns its handle. `context` is
  /// null for a CUlibrary, which belongs to no context.
  static CUmod_st *load(std::string_view image, std::string_view text, Context *context);
  /// Returns a module's CUmodule in `context`, or its CUlibrary if that is null. The handle is
  /// created on first use.
  static CUmod_st *handleOf(Module &module, Context *context);
  /// Looks up a handle. Refuses if it is stale, or if the module's shared library has been closed.
  static LoadedModule &fromHandle(CUmod_st *handle);
  static void unload(CUmod_st *handle);
  static void unloadAllOf(const Context &context);

  /// `ptx` is null for a module that an object file registered.
  LoadedModule(std::shared_ptr<Module> module, std::shared_ptr<PtxModule> ptx, Context *context);

  /// Look up a kernel or a variable by name, and refuse with cudaErrorSymbolNotFound if there is
  /// none. For a library, variable() returns the current context's copy.
  Function &kernel(const char *name) const;
  const abi::Variable &variable(const char *name) const;

  std::vector<const char *> kernelNames() const;

  const std::shared_ptr<Module> module;
  Context *const context;
  /// The texture and surface references of the module's variables. They are destroyed with the
  /// module.
  std::map<const abi::Variable *, std::shared_ptr<void>> references;

private:
  const std::shared_ptr<PtxModule> ptx;
  std::unordered_map<std::string_view, Function *> kernels;
  std::unordered_map<std::string_view, const jit::DeferredKernel *> deferred;
  std::unordered_map<std::string_view, const abi::Variable *> variables;
};

} // namespace cucc::runtime

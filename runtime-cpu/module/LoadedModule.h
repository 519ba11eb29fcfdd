// The driver API's view of a module: a handle, and kernels and variables by name. The module is
// either compiled from PTX text while the program runs, or one that an object file registered.
#pragma once

#include "runtime-cpu/device/Context.h"
#include "runtime-cpu/jit/LoadedImage.h"
#include "runtime-cpu/module/Module.h"

#include <unordered_map>

namespace cucc::runtime {

/// Refuses text that is not PTX, is too large, or has a later version than cucc knows.
void requirePtx(std::string_view text);
/// `text` may hold several units, each from its own .version directive, and these are linked.
/// Refuses text that cannot be compiled, having put the reason in `log`.
std::string compilePtxImage(std::string_view text, std::string &log);

class LoadedModule {
public:
  static constexpr size_t kMostTextBytes = 256 * kMiB;

  /// `image` is the result of compilePtxImage. `context` is null for a library, which has none.
  static CUmod_st *load(std::string_view image, const Context *context);
  /// The handle of the module that holds `function`. It is made on first use.
  static CUmod_st *holding(const Function &function);
  /// Refuses a stale handle, and the module of a plug-in that has been closed.
  static LoadedModule &fromHandle(CUmod_st *handle);
  static void unload(CUmod_st *handle);
  static void unloadAllOf(const Context &context);

  LoadedModule(std::shared_ptr<Module> module, std::unique_ptr<LoadedImage> image,
               const Context *context);
  ~LoadedModule();

  /// These two refuse with cudaErrorSymbolNotFound. The variable is the current device's copy.
  Function &kernel(const char *name) const;
  const abi::Variable &variable(const char *name) const;

  const std::shared_ptr<Module> module;
  const Context *const context;
  /// The texture and surface references of its variables, which are destroyed with it.
  std::map<const abi::Variable *, std::shared_ptr<void>> references;

private:
  const std::unique_ptr<LoadedImage> image;
  std::unordered_map<std::string_view, Function *> kernels;
  std::unordered_map<std::string_view, const abi::Variable *> variables;
};

} // namespace cucc::runtime

// The device code that objects register, and the handles by which host code names it.
#pragma once

#include "runtime-cpu/device/KernelInfo.h"
#include "runtime-cpu/jit/Variant.h"
#include "runtime-cpu/support/Settings.h"

#include <deque>
#include <functional>
#include <map>
#include <span>
#include <vector>

struct CUmod_st;

namespace cucc::runtime {

class Module;

class Function : public KernelInfo {
public:
  Function(Module &module, const abi::Kernel &kernel, Function *original);

  /// Takes a kernel's address in host or device code, or a Function's own. Null if it is neither,
  /// and never the function of an instance.
  static Function *find(const void *handle);

  /// The same kernel, with the variables of `device`.
  Function &on(int device);
  Variant &variantFor(abi::Dim3 grid, abi::Dim3 block);
  unsigned maxThreadsPerBlock() const;
  void resetAttributes();

  Module &module;
  Function &original;             ///< Itself, unless its module is an instance.
  const void *hostAddress = this; ///< What host code knows it by.
  /// Only the original's count.
  std::atomic<int> maxDynamicSharedBytes, preferredCarveout;
  std::atomic<bool> fallbackReported = false;
  std::atomic<bool> occupancyWasAsked = false; ///< Only the original's counts.

private:
  std::mutex variantMutex;
  std::unique_ptr<Variant> variants;
  std::atomic<Variant *> newestVariant = nullptr;
};

class Module : public std::enable_shared_from_this<Module> {
public:
  /// With an `original`, this is an instance of that module, and `code` lies in `storage`.
  explicit Module(const abi::Module &code, int device = 0, Module *original = nullptr,
                  std::shared_ptr<const void> storage = nullptr);

  /// This module or an instance of it, whichever has the variables of `device`.
  Module &on(int device);
  /// The copy of one of this module's variables that the current device has.
  const abi::Variable &onCurrentDevice(const abi::Variable &variable);

  std::span<const abi::Variable> variables() const { return {code.variables, code.variableCount}; }
  /// See abi::kLocatesVariablesName.
  bool locatesVariables() const;

  /// Takes charge of a variable, whose value is its initial one.
  void lookAfter(const abi::Variable &variable);
  /// Empty for zeros, and for a variable that another module looks after.
  std::span<const char> initialValueOf(const abi::Variable &variable) const;
  /// Restores what belongs to `resetDevice`. Managed variables and the attributes of kernels belong
  /// to the whole process.
  void reset(int resetDevice, bool wholeProcess);

  const std::shared_ptr<const void> storage;
  const abi::Module &code;
  const int device;
  const std::shared_ptr<Module> original; ///< Null unless this is an instance.
  /// What serves each device, once that is known. The registry owns the instances.
  std::array<std::atomic<Module *>, kMostDevices> instances{};
  std::deque<Function> functions;
  CUmod_st *handle = nullptr; ///< Once the program has one.

  /// A graph may outlive a plug-in whose kernels it holds.
  std::atomic<bool> isLoaded = true;

private:
  /// Of the variables that this module looks after. Empty for zeros.
  std::vector<std::pair<const abi::Variable *, std::vector<char>>> initialValues;
};

using Modules = std::vector<std::shared_ptr<Module>>;

/// The current device's copy of a variable. Null if `handle` is not a device variable's address in
/// host code.
const abi::Variable *findVariable(const void *handle);

/// For a module that has no host code.
void registerModule(const std::shared_ptr<Module> &module);
/// Null unless `code` is registered.
std::shared_ptr<Module> findModule(const abi::Module &code);
/// Visits instances too, and all in the order in which they were registered.
void forEachModule(const std::function<void(Module &)> &visit);
/// The modules that may share variables or functions with `module`, which is among them. They too
/// are in the order of registration.
Modules linkedModules(const Module &module);

} // namespace cucc::runtime

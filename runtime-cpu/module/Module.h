// Modules and their kernels. A module is the device code of one translation unit, which its object
// file registers at start-up (Registry.cpp). Host code names a kernel or variable by a handle,
// which is usually its address in host code.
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

  /// `handle` is a kernel's address in host or device code, or that of a Function. Returns null for
  /// anything else. The result is always the original, never an instance's copy.
  static Function *find(const void *handle);

  /// The copy of this kernel that uses the variables of `device`.
  Function &on(int device);
  Variant &variantFor(abi::Dim3 grid, abi::Dim3 block);
  unsigned maxThreadsPerBlock() const;
  void resetAttributes();

  Module &module;
  Function &original;             ///< The function itself, unless its module is an instance.
  const void *hostAddress = this; ///< The handle by which host code names it.
  /// These attributes are used only in the original.
  std::atomic<int> maxDynamicSharedBytes, preferredCarveout;
  std::atomic<bool> occupancyWasAsked = false;

private:
  std::atomic<bool> fallbackReported = false;
  /// The variants form a list that only grows, so a launch searches it without the lock.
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

  /// Saves the variable's present value as the one that a reset restores.
  void saveInitialValue(const abi::Variable &variable);
  /// The result is empty if the value is all zeros, or if another module saved it.
  std::span<const char> initialValueOf(const abi::Variable &variable) const;
  /// Restores the variables of `resetDevice`. Managed variables and the attributes of kernels
  /// belong to no device, so they are restored only with `wholeProcess`.
  void reset(int resetDevice, bool wholeProcess);

  const std::shared_ptr<const void> storage;
  const abi::Module &code;
  const int device;
  const std::shared_ptr<Module> original; ///< Null unless this is an instance.
  /// For each device, the module that serves it, or null if that is not yet known. The registry
  /// owns the instances.
  std::array<std::atomic<Module *>, kMostDevices> instances{};
  std::deque<Function> functions;
  CUmod_st *handle = nullptr; ///< Null until the program asks for one.

  /// False once its library is closed. A graph that holds its kernels may outlive that.
  std::atomic<bool> isLoaded = true;

private:
  /// An empty value stands for all zeros.
  std::vector<std::pair<const abi::Variable *, std::vector<char>>> initialValues;
};

using Modules = std::vector<std::shared_ptr<Module>>;

/// The current device's copy of a variable. Null if `handle` is not a device variable's address in
/// host code.
const abi::Variable *findVariable(const void *handle);

/// Registers a module that has no host code. Reports a failure, and returns false.
bool registerModule(const std::shared_ptr<Module> &module);
/// Visits the modules, instances included, in the order of registration.
void forEachModule(const std::function<void(Module &)> &visit);
/// The modules that define or import a symbol at `address`, each with its name for it.
std::vector<std::pair<std::shared_ptr<Module>, const char *>> symbolsAt(const void *address);
/// The modules that may share variables or functions with `module`, which is among them. They too
/// are in the order of registration.
Modules linkedModules(const Module &module);

} // namespace cucc::runtime

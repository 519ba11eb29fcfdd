// Modules and their kernels. A module is the device code of one translation unit, which its object
// file registers at start-up (Registry.cpp). Host code names a kernel or variable by a handle,
// which is usually its address in host code.
#pragma once

#include "driver_types.h"
#include "runtime-cpu/device/KernelInfo.h"
#include "runtime-cpu/jit/Variant.h"
#include "runtime-cpu/jit/WordFilter.h"
#include "runtime-cpu/support/Settings.h"

#include <deque>
#include <functional>
#include <map>
#include <set>
#include <span>
#include <vector>

struct CUmod_st;

namespace cucc::runtime {

class Context;
class Module;

class Function : public KernelInfo {
public:
  Function(Module &module, const abi::Kernel &kernel, Function *original);

  /// The copy of this kernel that uses the variables of `context`.
  Function &in(Context &context);
  Variant &variantFor(abi::Dim3 grid, abi::Dim3 block);
  unsigned maxThreadsPerBlock() const;
  /// Returns the CUfunction that names this kernel in `context`.
  const void *handleIn(Context &context);

  /// An attribute is set for a device, or for one of its contexts, whose value then takes
  /// precedence. `context` may be null. Only the original has attributes, never an instance's copy.
  int attribute(cudaFuncAttribute which, int device, const Context *context) const;
  void setAttribute(cudaFuncAttribute which, int device, const Context *context, int value);
  /// Forgets the values that were set for `context`, or all values if it is null.
  void resetAttributes(const Context *context);

  Module &module;
  Function &original;             ///< The function itself, unless its module is an instance.
  const void *hostAddress = this; ///< The handle by which host code names the kernel.
  std::atomic<bool> occupancyWasAsked = false;
  mutable WordFilter wordFilter;

private:
  /// The address of each element is a CUfunction. The registry's lock guards the set.
  std::set<Context *> contexts;
  mutable SpinLock attributeMutex;
  std::map<std::tuple<const Context *, int, cudaFuncAttribute>, int> attributes;
  std::atomic<bool> fallbackReported = false;
  /// The variants form a list that only grows, so a launch searches it without the lock.
  std::mutex variantMutex;
  std::unique_ptr<Variant> variants;
  std::atomic<Variant *> newestVariant = nullptr;
};

/// What the program names by a kernel's address in host or device code, by a CUkernel (which is the
/// address of a Function) or by a CUfunction.
struct KernelHandle {
  /// `function` is null in the result if `handle` is none of those.
  static KernelHandle find(const void *handle);

  /// Returns the handle's context, or else the current one.
  Context &scope() const;
  int attribute(cudaFuncAttribute which) const;

  Function *function; ///< A lookup gives the original, never an instance's copy.
  Context *context;   ///< Only a CUfunction belongs to a context.
};

class Module : public std::enable_shared_from_this<Module> {
public:
  /// If `original` is given, the new module is an instance of it. `storage` may own `code`.
  explicit Module(const abi::Module &code, int variableSet = 0, Module *original = nullptr,
                  std::shared_ptr<const void> storage = nullptr);

  /// Returns the module that holds the variables of `context`: the original or an instance of it.
  Module &in(Context &context);
  /// Returns a context's copy of one of this module's variables. Null stands for the current
  /// context.
  const abi::Variable &copyOf(const abi::Variable &variable, Context *context);
  /// Returns the module that serves a set of variables, or null if that is not yet known.
  Module *instanceFor(int set);
  void setInstance(int set, Module &serving);
  std::map<int, Module *> takeInstances();

  std::span<const abi::Variable> variables() const { return {code.variables, code.variableCount}; }
  /// Whether the module has no IR and looks up its variables at each use. See
  /// abi::kLocatesVariablesName.
  bool locatesVariables() const;

  /// Saves the variable's present value as the one that a reset restores.
  void saveInitialValue(const abi::Variable &variable);
  /// Returns the value that a reset restores. The result is empty if the value is all zeros, or if
  /// another module saved it.
  std::span<const char> initialValueOf(const abi::Variable &variable) const;
  /// Restores the variables of `context`. Managed variables and the attributes that were set
  /// for a device belong to no context, so they are restored only with `wholeProcess`.
  void reset(const Context &context, bool wholeProcess);

  const std::shared_ptr<const void> storage;
  const abi::Module &code;
  const int variableSet;                  ///< See Context::variableSet().
  const std::shared_ptr<Module> original; ///< Null unless this is an instance.
  /// A module that the driver API has loaded into a context never gets an instance.
  bool belongsToContext = false;
  /// The module that the program knows, which differs for a deferred kernel of a PtxModule.
  Module *whole = this;
  std::deque<Function> functions;
  /// The CUmodule of each context, and the CUlibrary under null, if the program has asked for them.
  std::map<const Context *, CUmod_st *> handles;

  /// False once the module's shared library is closed. A graph that holds its kernels may keep the
  /// Module alive for longer.
  std::atomic<bool> isLoaded = true;

private:
  SpinLock instanceMutex;
  std::map<int, Module *> instances; ///< The registry owns them.
  /// The saved initial values. An empty vector stands for all zeros.
  std::vector<std::pair<const abi::Variable *, std::vector<char>>> initialValues;
};

using Modules = std::vector<std::shared_ptr<Module>>;

/// Returns the current context's copy of a variable, or null if `handle` is not a device variable's
/// address in host code.
const abi::Variable *findVariable(const void *handle);

/// Registers a module that has no host code. On failure, reports the reason and returns false.
bool registerModule(const std::shared_ptr<Module> &module);
/// Visits the modules, instances included, in the order of registration.
void forEachModule(const std::function<void(Module &)> &visit);
/// Returns the modules that define or import a symbol at `address`, each paired with the name that
/// it gives the symbol.
std::vector<std::pair<std::shared_ptr<Module>, const char *>> symbolsAt(const void *address);
/// Returns `module` and the modules that may share variables or functions with it, in the order of
/// registration.
Modules linkedModules(const Module &module);

} // namespace cucc::runtime

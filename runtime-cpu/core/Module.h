// The device code that objects register, and the handles by which host code names it.
#pragma once

#include "cucc/launch_rules.h"
#include "runtime-cpu/simd/Variant.h"

#include <deque>
#include <functional>
#include <map>
#include <span>
#include <vector>

struct CUmod_st;

namespace cucc::runtime {

class Module;

class Function {
public:
  Function(Module &module, const abi::Kernel &kernel);

  /// Takes a kernel's address in host or device code, or a Function's own. Null if it is neither.
  static Function *find(const void *handle);

  Variant &variantFor(abi::Dim3 grid, abi::Dim3 block);
  unsigned maxThreadsPerBlock() const;
  void resetAttributes();

  Module &module;
  const abi::Kernel &kernel;
  uint64_t addressWords = 0; ///< See abi::Checkable.
  abi::LaunchRules rules{};
  const void *hostAddress = this; ///< What host code knows it by.
  std::atomic<int> maxDynamicSharedBytes, preferredCarveout;
  std::atomic<bool> fallbackReported = false;

private:
  std::mutex variantMutex;
  std::unique_ptr<Variant> variants;
  std::atomic<Variant *> newestVariant = nullptr;
};

class Module : public std::enable_shared_from_this<Module> {
public:
  explicit Module(const abi::Module &code);

  /// Takes charge of a variable, whose value is its initial one.
  void lookAfter(const abi::Variable &variable);

  std::span<const abi::Variable> variables() const { return {code.variables, code.variableCount}; }
  /// Gives the variables that are in place their initial values. Managed variables and the
  /// attributes of kernels belong to the whole process.
  void reset(bool wholeProcess);
  /// Keeps the values of the variables for one device, and puts those of another in their place.
  void exchangeVariables(int oldDevice, int newDevice);

  const abi::Module &code;
  std::deque<Function> functions;
  CUmod_st *handle = nullptr; ///< Once the program has one.

  /// A graph may outlive a plug-in whose kernels it holds.
  std::atomic<bool> isLoaded = true;

private:
  /// One for each variable that this module looks after. Empty for zeros.
  using Values = std::vector<std::vector<char>>;

  void write(const Values &values, bool managedToo);

  std::vector<const abi::Variable *> ownVariables;
  Values initialValues;
  std::map<int, Values> valuesOfOtherDevices;
};

/// Null if `handle` is not a device variable's address in host code.
const abi::Variable *findVariable(const void *handle);

/// Null unless `code` is registered.
std::shared_ptr<Module> findModule(const abi::Module &code);
void forEachModule(const std::function<void(Module &)> &visit);

} // namespace cucc::runtime

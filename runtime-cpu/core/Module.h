// The device code that objects register, and the handles by which host code names it.
#pragma once

#include "cucc/abi.h"
#include "runtime-cpu/simd/Variant.h"

#include <deque>
#include <span>
#include <vector>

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

  std::span<const abi::Variable> variables() const { return {code.variables, code.variableCount}; }
  /// Gives the variables their initial values, and the kernels their default attributes.
  void reset();

  const abi::Module &code;
  std::deque<Function> functions;
  /// A graph may outlive a plug-in whose kernels it holds.
  std::atomic<bool> isLoaded = true;

private:
  std::vector<std::vector<char>> initialValues; ///< Empty for zeros.
};

/// Null if `handle` is not a device variable's address in host code.
const abi::Variable *findVariable(const void *handle);

void resetModules();

} // namespace cucc::runtime

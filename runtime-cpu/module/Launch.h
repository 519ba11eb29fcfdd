// What a launch is, and which ones a GPU accepts.
#pragma once

#include "driver_types.h"
#include "runtime-cpu/engine/Children.h"
#include "runtime-cpu/engine/LaunchedKernel.h"
#include "runtime-cpu/module/Module.h"

namespace cucc::runtime {

struct Launch : LaunchConfig {
  /// Refuses a launch that a GPU would refuse.
  Launch(const void *kernel, dim3 grid, dim3 block, size_t sharedBytes);

  void makeCooperative();
  /// Most attributes are ignored, as they are hints or allow an overlap that need not happen.
  void apply(cudaLaunchAttributeID attribute, const cudaLaunchAttributeValue &value);

  /// Runs the grid, and then all the work that its threads submit, unless the context has failed.
  void run(Context &context, const char *parameters) const;
  /// Runs only the grid, and returns that work.
  std::vector<ChildWork> runAlone(Context &context, const char *parameters) const;

  Function *function;
};

/// The arguments of a launch, as either API takes them.
class Arguments {
public:
  /// `extra` is the driver API's list of options, which may give the whole parameter buffer.
  Arguments(const abi::Kernel &kernel, void **pointers, void **extra = nullptr);
  Arguments(const abi::Kernel &kernel, std::span<const char> buffer)
      : kernel(kernel), buffer(buffer) {}

  size_t bytes() const { return kernel.parameterBytes; }
  void writeTo(char *parameters) const;
  std::vector<char> copy() const;

private:
  const abi::Kernel &kernel;
  void **pointers = nullptr;
  std::span<const char> buffer;
};

/// Refuses a handle that is not a kernel's.
Function &requireFunction(const void *kernel);

} // namespace cucc::runtime

// A kernel launch and its arguments, checked against the rules that a GPU enforces.
#pragma once

#include "driver_types.h"
#include "runtime-cpu/engine/Children.h"
#include "runtime-cpu/engine/LaunchedKernel.h"
#include "runtime-cpu/module/Module.h"

namespace cucc::runtime {

struct Launch : LaunchConfig, KernelHandle {
  /// Refuses a launch that a GPU would refuse.
  Launch(const void *kernel, dim3 grid, dim3 block, size_t sharedBytes);

  /// Returns this launch in `target`, with the copy of its kernel that uses that context's
  /// variables. Refuses a launch that the context does not allow.
  Launch in(Context &target) const;
  void makeCooperative();
  /// Applies a launch attribute. Most are ignored, because they are hints or merely permit launches
  /// to overlap.
  void apply(cudaLaunchAttributeID attribute, const cudaLaunchAttributeValue &value);

  /// Runs the grid, and then all the work that its threads submit, unless the context has failed.
  void run(Context &context, const char *parameters) const;
  /// Runs only the grid, and returns the work that its threads submitted.
  std::vector<ChildWork> runAlone(Context &context, const char *parameters) const;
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

/// Looks up a kernel's handle, and refuses any other address.
KernelHandle requireKernel(const void *kernel);

} // namespace cucc::runtime

#include "runtime-cpu/module/Launch.h"

#include "runtime-cpu/device/Device.h"
#include "runtime-cpu/module/Occupancy.h"
#include "runtime-cpu/schedule/Queue.h"
#include "runtime-cpu/support/Error.h"

#include <algorithm>
#include <cstring>

namespace cucc::runtime {

Launch::Launch(const void *kernel, dim3 grid, dim3 block, size_t sharedBytes)
    : LaunchConfig{{grid.x, grid.y, grid.z}, {block.x, block.y, block.z}, uint32_t(sharedBytes)},
      KernelHandle(requireKernel(kernel)) {
  require(abi::fitsWithin(this->grid, abi::kMaxGridSize),
          "each dimension of the grid must be at least 1 and within the device's maxGridSize");
  require(abi::fitsWithin(this->block, abi::kMaxBlockSize),
          "each dimension of the block must be at least 1 and within the device's maxThreadsDim");
  require(volume(this->block) <= function->maxThreadsPerBlock(),
          "the block has more threads than the device or the kernel's __launch_bounds__ allows");
  require(sharedBytes <= maxSharedBytesPerBlock(),
          "the dynamic shared memory exceeds what a block may have");
  require(function->kernel.parameterBytes <= Queue::kMostPayloadBytes,
          "a kernel's parameters may take at most 32 KiB");
  const auto [x, y, z] = function->rules.requiredBlockSize;
  require(!x || (block.x == x && block.y == y && block.z == z),
          "the block must have the size that the kernel's .reqntid gives");
}

Launch Launch::in(Context &target) const {
  require(!context || context == &target, cudaErrorInvalidResourceHandle,
          "a CUfunction runs only in the context that it came from");
  Launch placed = *this;
  placed.context = &target;
  require(
      !sharedBytes ||
          std::cmp_less_equal(sharedBytes,
                              placed.attribute(cudaFuncAttributeMaxDynamicSharedMemorySize)),
      "the dynamic shared memory exceeds the kernel's cudaFuncAttributeMaxDynamicSharedMemorySize");
  placed.function = &function->in(target);
  return placed;
}

void Launch::makeCooperative() {
  // A program that has not queried the occupancy may assume that as many blocks fit as on a real
  // GPU.
  const uint64_t most =
      function->original.occupancyWasAsked ? residentBlocks(*this) : mostResidentBlocks(*this);
  require(volume(grid) <= most, cudaErrorCooperativeLaunchTooLarge,
          "a cooperative launch may have only as many blocks as the device holds at once");
  cooperative = true;
}

void Launch::apply(cudaLaunchAttributeID attribute, const cudaLaunchAttributeValue &value) {
  if (attribute == cudaLaunchAttributeCooperative && value.cooperative)
    makeCooperative();
  else if (attribute == cudaLaunchAttributeCooperative)
    cooperative = false;
  else if (attribute == cudaLaunchAttributeClusterDimension)
    require(value.clusterDim.x <= 1 && value.clusterDim.y <= 1 && value.clusterDim.z <= 1,
            cudaErrorInvalidClusterSize, "a cluster may have only one block on this device");
  else if (attribute == cudaLaunchAttributeDeviceUpdatableKernelNode)
    require(!value.deviceUpdatableKernelNode.deviceUpdatable, cudaErrorNotSupported,
            "device-updatable kernel nodes are not supported");
}

Arguments::Arguments(const abi::Kernel &kernel, void **pointers, void **extra)
    : kernel(kernel), pointers(pointers) {
  if (!extra) {
    require(!kernel.parameterCount ||
                (pointers && !std::count(pointers, pointers + kernel.parameterCount, nullptr)),
            "the kernel needs a pointer to each of its arguments");
    return;
  }
  constexpr uintptr_t kBufferPointer = 1, kBufferSize = 2;
  const char *start = nullptr;
  size_t size = 0;
  for (; *extra; extra += 2) {
    const auto option = reinterpret_cast<uintptr_t>(*extra);
    require(option == kBufferPointer || option == kBufferSize, "an option in 'extra' is unknown");
    if (option == kBufferPointer)
      start = static_cast<const char *>(extra[1]);
    else
      size =
          deref(static_cast<const size_t *>(extra[1]), "the size of the parameter buffer is null");
  }
  require(!pointers, "arguments may be given as pointers or in 'extra', but not both");
  if (kernel.parameterCount) {
    const abi::Parameter &last = kernel.parameters[kernel.parameterCount - 1];
    require(start && size, "the buffer in 'extra' must not be null or empty");
    require(size <= last.offset + last.size, cudaErrorLaunchOutOfResources,
            "the buffer in 'extra' must end with the last parameter, without padding");
    buffer = {start, size};
  }
}

void Arguments::writeTo(char *parameters) const {
  if (!pointers) {
    std::ranges::copy(buffer, parameters);
    return;
  }
  for (uint32_t i = 0; i < kernel.parameterCount; ++i) {
    // The usual sizes are spelt out, so that the compiler inlines their copies.
    const auto [offset, size] = kernel.parameters[i];
    if (size == 8)
      memcpy(parameters + offset, pointers[i], 8);
    else if (size == 4)
      memcpy(parameters + offset, pointers[i], 4);
    else
      memcpy(parameters + offset, pointers[i], size);
  }
}

std::vector<char> Arguments::copy() const {
  std::vector<char> parameters(bytes());
  writeTo(parameters.data());
  return parameters;
}

KernelHandle requireKernel(const void *kernel) {
  require(kernel, cudaErrorInvalidDeviceFunction, "the kernel is null");
  const KernelHandle found = KernelHandle::find(kernel);
  require(found.function, cudaErrorInvalidResourceHandle,
          "the address is not that of a registered kernel");
  return found;
}

} // namespace cucc::runtime

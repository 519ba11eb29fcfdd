// An object in a format that the runtime does not know gets an error, not a misreading.
// RUN: cucc %s -o %t && %t 2>&1 | FileCheck %s

// CHECK: cucc: an object in this program has format version 1000, and this runtime reads version 1,
// CHECK: launch: cudaErrorInvalid{{DeviceFunction|ResourceHandle}}
#include <cstdio>
#include <cucc/abi/objects.h>
#include <cuda_runtime.h>

int main() {
  static const cucc::abi::Module fromTheFuture = {1000, ~0u, ~0u, ~0u, ~0u, ~0u};
  const cucc::abi::Symbol kernel = {"kernel", &fromTheFuture};
  __cucc_register_module(&fromTheFuture, &kernel, 1);
  std::printf("launch: %s\n", cudaGetErrorName(cudaLaunchKernel(kernel.address, 1, 1, nullptr)));
  __cucc_unregister_module(&fromTheFuture);
}

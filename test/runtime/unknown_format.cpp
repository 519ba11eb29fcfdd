// An object from a later cucc is refused with a message, and its kernels cannot be launched.
// RUN: g++ -I%prefix/include %s -L%prefix/lib64 -lcudart -o %t && %t 2>&1 | FileCheck %s
// CHECK: cucc: an object in this program has format version 999, and this runtime reads version
// CHECK: cudaErrorInvalidResourceHandle
#include <cstdio>
#include <cucc/abi/objects.h>
#include <cuda_runtime_api.h>

int main() {
  static cucc::abi::Module module;
  module.formatVersion = 999;
  const cucc::abi::Symbol handle = {"kernel", &module};
  __cucc_register_module(&module, &handle, 1);
  puts(cudaGetErrorName(cudaLaunchKernel(&module, 1, 1, nullptr, 0, nullptr)));
  __cucc_unregister_module(&module);
}

// Each device has its own __device__ and __constant__ variables. A registered module holds the
// variables of one device. Any other device gets an instance of the module on first use.
#pragma once

#include "runtime-cpu/module/Module.h"

namespace cucc::runtime {

/// Sets `original.instances[device]`, and does the same for each module that `original` is linked
/// with. If none of these modules has a writable variable, the device uses `original` itself.
/// Refuses if the JIT fails.
void instantiate(Module &original, int device);

/// The device of the running kernel, or else that of this thread's context, or else 0.
int currentDevice();

} // namespace cucc::runtime

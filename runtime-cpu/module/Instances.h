// Each device has its own __device__ and __constant__ variables. A registered module has those of
// one device, and any other device gets an instance of the module when it first needs one.
#pragma once

#include "runtime-cpu/module/Module.h"

namespace cucc::runtime {

/// Sets `original.instances[device]`, and does the same for each module that it is linked with. If
/// none of them has a variable that can change, `original` itself serves. Refuses if the JIT fails.
void instantiate(Module &original, int device);

/// The device of the running kernel, or else that of this thread's context, or else 0.
int currentDevice();

} // namespace cucc::runtime

// Each device has its own __device__ and __constant__ variables. A registered module has those of
// one device, and any other device gets an instance of the module when it first needs one.
#pragma once

#include "runtime-cpu/module/Module.h"

namespace cucc::runtime {

/// Sets `original.instances[device]`, and that of each module that it is linked with. Where none of
/// them has a variable that can change, `original` itself serves. Refuses if it cannot be compiled.
void instantiate(Module &original, int device);

/// The device of the running kernel, or else of this thread's context; 0 if it has none.
int currentDevice();

} // namespace cucc::runtime

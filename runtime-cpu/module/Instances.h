// Each context has its own set of __device__ and __constant__ variables. A registered module holds
// the variables of one set. Any other set gets an instance of the module on first use. When a
// context ends, its set is restored and left for the next context on that device.
#pragma once

#include "runtime-cpu/device/Context.h"
#include "runtime-cpu/module/Module.h"

namespace cucc::runtime {

/// Returns the instance of `original` for `set`. The first call makes it, and one of each module
/// that `original` is linked with. If none of these modules has a writable variable, `original`
/// itself serves. Refuses if the JIT fails.
Module &instantiate(Module &original, int set);

/// The context of the running kernel, or else this thread's, or else device 0's primary context.
Context &currentContext();

} // namespace cucc::runtime

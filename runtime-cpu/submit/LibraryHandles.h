// On a GPU, the libraries' handles and plans own device memory. Making and destroying them has the
// effects of the runtime calls below: they may invalidate a capture, and programs rely on their
// waits.
#pragma once

#include "driver_types.h"

#pragma GCC visibility push(default)
namespace cucc::library {

cudaError_t actAsAllocation() noexcept;
void actAsFree() noexcept;
void actAsDeviceSynchronize() noexcept;

} // namespace cucc::library
#pragma GCC visibility pop

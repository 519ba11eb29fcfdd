// On a GPU, the libraries' handles and plans own device memory, so creating and destroying them
// calls cudaMalloc, cudaFree or cudaDeviceSynchronize. The functions below reproduce the side
// effects of those calls: they may invalidate a capture, and programs rely on their waits.
#pragma once

#include "driver_types.h"

#pragma GCC visibility push(default)
namespace cucc::library {

cudaError_t actAsAllocation() noexcept;
void actAsFree() noexcept;
void actAsDeviceSynchronize() noexcept;

} // namespace cucc::library
#pragma GCC visibility pop

// Checks what SIMD code assumes about the pointers among a launch's arguments. In a mask, bit i
// stands for the pointer that starts at the i-th 32-bit word of the parameters.
#pragma once

#include <cstdint>

namespace cucc::runtime {

/// Whether these pointers all lead into different allocations. A null pointer leads nowhere.
bool areApart(const void *parameters, uint64_t pointers);
/// Whether these pointers all lead into heaps of device memory.
bool areInDeviceHeaps(const void *parameters, uint64_t pointers);

} // namespace cucc::runtime

// Checks what SIMD code assumes about the pointers among a launch's arguments. In each mask, bit i
// stands for the pointer that starts at the i-th 32-bit word of the parameters.
#pragma once

#include <cstdint>

namespace cucc::runtime {

/// Whether each pointer in `some` leads into another allocation than every other pointer in
/// `others`. A null pointer leads nowhere.
bool areApart(const void *parameters, uint64_t some, uint64_t others);

} // namespace cucc::runtime

// Vector operations that run on the device. They throw std::runtime_error on a CUDA error.
#pragma once

#include <vector>

namespace vectors {

/// Aborts unless the sizes are equal.
float dot(const std::vector<float> &x, const std::vector<float> &y);

/// values[indices[i]] for each i. The kernel asserts that the indices are in range.
std::vector<float> gather(const std::vector<float> &values, const std::vector<int> &indices);

} // namespace vectors

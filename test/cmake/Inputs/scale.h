#pragma once

constexpr int kFactor = 2;
__device__ int scale(int x);

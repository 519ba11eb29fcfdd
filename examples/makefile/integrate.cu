#include "integrate.h"

__managed__ double total;

__global__ void sumMidpoints(int steps) {
  double sum = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < steps; i += gridDim.x * blockDim.x)
    sum += function((i + 0.5) / steps);
  for (int distance = warpSize / 2; distance > 0; distance /= 2)
    sum += __shfl_down_sync(0xffffffff, sum, distance);
  if (threadIdx.x % warpSize == 0)
    atomicAdd(&total, sum);
}

double integrate(int steps) {
  total = 0;
  sumMidpoints<<<16, 128>>>(steps);
  return cudaDeviceSynchronize() == cudaSuccess ? total / steps : NAN;
}

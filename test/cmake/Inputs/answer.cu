#include "scale.h"

__device__ int result;
__global__ void compute(int x) { result = scale(x); }

int answer() {
  int value = 0;
  compute<<<1, 1>>>(21);
  cudaMemcpyFromSymbol(&value, result, sizeof value);
  return value;
}

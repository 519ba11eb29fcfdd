// Counts byte values with shared memory, barriers and atomics, and checks the result on the host.
//
//   cucc histogram.cu -o histogram && ./histogram
#include <cstdio>
#include <cstdlib>
#include <vector>

constexpr int kBins = 256;

__global__ void histogram(const unsigned char *bytes, int count, unsigned *totals) {
  __shared__ unsigned bins[kBins];
  bins[threadIdx.x] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
    atomicAdd(&bins[bytes[i]], 1);
  __syncthreads();
  atomicAdd(&totals[threadIdx.x], bins[threadIdx.x]);
}

static void check(cudaError_t error) {
  if (error != cudaSuccess) {
    fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(error));
    exit(1);
  }
}

int main() {
  std::vector<unsigned char> bytes(1 << 22);
  std::vector<unsigned> expected(kBins), totals(kBins);
  for (size_t i = 0; i < bytes.size(); ++i) {
    bytes[i] = i * i >> 7;
    ++expected[bytes[i]];
  }

  unsigned char *deviceBytes;
  unsigned *deviceTotals;
  check(cudaMalloc(&deviceBytes, bytes.size()));
  check(cudaMalloc(&deviceTotals, kBins * sizeof(unsigned)));
  check(cudaMemcpy(deviceBytes, bytes.data(), bytes.size(), cudaMemcpyHostToDevice));
  check(cudaMemset(deviceTotals, 0, kBins * sizeof(unsigned)));
  histogram<<<64, kBins>>>(deviceBytes, bytes.size(), deviceTotals);
  check(cudaGetLastError());
  check(cudaMemcpy(totals.data(), deviceTotals, kBins * sizeof(unsigned), cudaMemcpyDeviceToHost));
  check(cudaFree(deviceBytes));
  check(cudaFree(deviceTotals));

  cudaDeviceProp device;
  check(cudaGetDeviceProperties(&device, 0));
  bool correct = totals == expected;
  printf("Histogram of %zu bytes on %s: %s\n", bytes.size(), device.name,
         correct ? "correct" : "WRONG");
  return correct ? 0 : 1;
}

#undef NDEBUG
#include "vectors.h"

#include <cassert>
#include <stdexcept>

namespace vectors {
namespace {

constexpr int kThreads = 128;

void check(cudaError_t error) {
  if (error != cudaSuccess)
    throw std::runtime_error(cudaGetErrorName(error));
}

template <class T> struct DeviceVector {
  explicit DeviceVector(const std::vector<T> &host) : size(host.size()) {
    check(cudaMalloc(&data, size * sizeof(T)));
    check(cudaMemcpy(data, host.data(), size * sizeof(T), cudaMemcpyHostToDevice));
  }
  DeviceVector(const DeviceVector &) = delete;
  ~DeviceVector() { cudaFree(data); }

  std::vector<T> read() const {
    std::vector<T> host(size);
    check(cudaMemcpy(host.data(), data, size * sizeof(T), cudaMemcpyDeviceToHost));
    return host;
  }

  T *data = nullptr;
  int size;
};

__global__ void dotKernel(const float *x, const float *y, int size, float *total) {
  __shared__ float sums[kThreads];
  int i = blockIdx.x * kThreads + threadIdx.x;
  sums[threadIdx.x] = i < size ? x[i] * y[i] : 0;
  for (unsigned half = kThreads / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half)
      sums[threadIdx.x] += sums[threadIdx.x + half];
  }
  if (threadIdx.x == 0)
    atomicAdd(total, sums[0]);
}

__global__ void gatherKernel(const float *values, int size, const int *indices, int count,
                             float *out) {
  int i = blockIdx.x * kThreads + threadIdx.x;
  if (i < count) {
    assert(indices[i] >= 0 && indices[i] < size);
    out[i] = values[indices[i]];
  }
}

} // namespace

float dot(const std::vector<float> &x, const std::vector<float> &y) {
  assert(x.size() == y.size());
  DeviceVector<float> a(x), b(y), total({0.0f});
  dotKernel<<<a.size / kThreads + 1, kThreads>>>(a.data, b.data, a.size, total.data);
  return total.read()[0];
}

std::vector<float> gather(const std::vector<float> &values, const std::vector<int> &indices) {
  DeviceVector<float> from(values), out(std::vector<float>(indices.size()));
  DeviceVector<int> at(indices);
  gatherKernel<<<at.size / kThreads + 1, kThreads>>>(from.data, from.size, at.data, at.size,
                                                     out.data);
  return out.read();
}

} // namespace vectors

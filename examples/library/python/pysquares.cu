#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

__global__ void square(float *out) { out[blockIdx.x] = float(blockIdx.x) * blockIdx.x; }

static std::vector<float> squares(unsigned count) {
  std::vector<float> host(count);
  float *device = nullptr;
  cudaMalloc(&device, count * sizeof(float));
  square<<<count, 1>>>(device);
  cudaMemcpy(host.data(), device, count * sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(device);
  if (cudaError_t error = cudaGetLastError())
    throw std::runtime_error(cudaGetErrorName(error));
  return host;
}

PYBIND11_MODULE(pysquares, module) { module.def("squares", squares); }

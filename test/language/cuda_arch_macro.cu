// One __host__ __device__ function has two bodies; __CUDA_ARCH__ is defined in the device one only.
// RUN: %check-core-case
#include "case.h"

#include <nv/target>

__host__ __device__ int arch() {
#ifdef __CUDA_ARCH__
  return __CUDA_ARCH__;
#else
  return -1;
#endif
}

// Inline and template functions have the same mangled name on both sides. They must not merge.
template <class T> __host__ __device__ __noinline__ T side(T x) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700
  return x + __popc(0xff) + threadIdx.x;
#else
  return -x;
#endif
}

struct Probe {
  int made_on;
  __host__ __device__ Probe() : made_on(arch()) {}
  __host__ __device__ int used_on() const { return arch(); }
};

__host__ __device__ inline int next_ticket() {
  static int ticket = 0; // One on the host and another on the device.
  return ++ticket;
}

__host__ __device__ int target() {
  NV_IF_ELSE_TARGET(NV_IS_HOST, (return 1;),
                    (NV_IF_ELSE_TARGET(NV_PROVIDES_SM_80, (return 80;), (return 2;))))
}

__global__ void on_device(int *out, Probe from_host) {
  int all[] = {arch(),          side(10),      from_host.made_on, from_host.used_on(),
               Probe().made_on, next_ticket(), target()};
  for (int i = 0; i < 7; ++i)
    out[i] = all[i];
}

int main() {
  Probe probe;
  Buffer<int> out(7);
  for (int round = 0; round < 2; ++round) {
    next_ticket();
    show("host", std::vector<int>{arch(), side(10), probe.made_on, probe.used_on(), Probe().made_on,
                                  next_ticket(), target()});
    on_device<<<1, 1>>>(out.p, probe);
    show("device", out.get());
  }
#if defined(__CUDACC__) && defined(__NVCC__) && defined(CUDART_VERSION)
  printf("__CUDACC__, __NVCC__ and CUDART_VERSION are defined; __CUDA_ARCH_LIST__ is %d\n",
         __CUDA_ARCH_LIST__);
#endif
}

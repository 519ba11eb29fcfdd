// The host side instantiates nothing for device code, and everything that host code needs.
// RUN: cucc --extended-lambda -Xcompiler -Wall,-Werror %s -o %t 2>&1 | count 0
// RUN: %t | FileCheck %s
// RUN: cucc --extended-lambda -rdc=true %s -o %t && %t | FileCheck %s
// RUN: not cucc --extended-lambda -DMISTAKE -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=MISTAKE
#include <cstdio>

#ifdef __CUDA_ARCH__
constexpr bool onDevice = true;
__device__ int onlyInDevicePass() { return 0; }
#else
constexpr bool onDevice = false;
#endif

template <class T> static __host__ __device__ int needsDevice(T x) {
  static_assert(onDevice || !sizeof(T));
  return int(x);
}
// Device code uses these first, and host code later.
template <class T> static __host__ __device__ T twice(T x) { return x + x; }
template <class T> struct Box {
  __host__ __device__ T get() const { return value; }
  T value;
};

template <class T> __device__ int perType = sizeof(T);
template <class T> __device__ auto deduced(T x) { return needsDevice(x); }
static __device__ int counter;
static const int kStep = 2;
static __device__ int step() { return kStep; }

template <class T> struct Empty {
  __device__ Empty() {}
  __device__ ~Empty() {}
  T value;
};
__device__ Empty<int> empty;

__global__ void plain() {
#ifdef MISTAKE
  // MISTAKE: :[[@LINE+1]]:{{.*}} error: {{.*}}'onlyInDevicePass'
  onlyInDevicePass();
#endif
  auto inner = [](char x) { return needsDevice(x); };
  printf("plain %d %d %d %d %d\n", needsDevice(1), inner(2), deduced(3.0), twice(2),
         Box<int>{5}.get());
}

template <class T> __global__ void instance(T x) {
  static int calls;
  counter += step();
  printf("instance %d %d %d %d\n", needsDevice(x), perType<T>, ++calls, counter + empty.value);
}
template __global__ void instance(short);

template <class F> __global__ void apply(F f) { printf("lambda %d\n", f()); }

int main() {
  // CHECK: plain 1 2 3 4 5
  plain<<<1, 1>>>();
  // CHECK: instance 6 2 1 2
  instance<<<1, 1>>>(short(6));
  // CHECK: instance 7 4 1 4
  instance<<<1, 1>>>(7.f);
  // CHECK: lambda 8
  apply<<<1, 1>>>([] __device__() -> int { return needsDevice(8u); });
  cudaDeviceSynchronize();
  // CHECK: host 4 5
  printf("host %d %d\n", twice(2), Box<int>{5}.get());
}

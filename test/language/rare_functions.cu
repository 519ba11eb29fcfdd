// Functions of the toolkit that few programs call.
// RUN: %check-case
#include <cstdio>
#include <cuda_fp16.h>

struct alignas(256) Aligned {
  int value;
};
template <class T> __device__ T viaPointer(T (*load)(const T *), const T *from) {
  return load(from);
}
__device__ int counter;
__device__ float total;
__device__ __half2 pair;

__global__ void call(double one) {
  printf("directed %a %a %a %a\n", dadd(one, 1e-30, cudaRoundPosInf),
         dsub(one, 1e-30, cudaRoundZero), dmul(one / 3, 3.0),
         fma(one / 3, 3.0, 0.0, cudaRoundMinInf));
  printf("to integers %d %d %u %lld %llu\n", double2int(-1.5 * one),
         double2int(-1.5 * one, cudaRoundMinInf), double2uint(2.5 * one, cudaRoundPosInf),
         double2ll(3.5 * one, cudaRoundNearest), double2ull(7.9 * one));
  printf("to doubles %a %a %g %g %g\n", ll2double((1ll << 60) + 1, cudaRoundPosInf),
         ull2double(~0ull), int2double(-3), uint2double(4), float2double(0.5f));
  printf("sizes %d %d %d %d\n", int(sizeof j0(1.f)), int(sizeof yn(1, 1.f)),
         int(sizeof copysign(1.f, 1.0)), int(sizeof exp10(1.f)));
  Aligned *single = new Aligned, *several = new Aligned[3];
  printf("aligned %d %d\n", int(size_t(single) % 256), int(size_t(several) % 256));
  delete single;
  delete[] several;
  printf("loads %d %g\n", viaPointer<int>(__ldg, &counter), __low2float(__ldg(&pair)));
}

template <cudaChannelFormatKind kKind> void show() {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<kKind>();
  printf("%d: %d %d %d %d %d\n", kKind, format.x, format.y, format.z, format.w, format.f);
}
template <int... kKinds> void showAll(std::integer_sequence<int, kKinds...>) {
  (show<cudaChannelFormatKind(kKinds)>(), ...);
}

int main() {
  call<<<1, 1>>>(1);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  showAll(std::make_integer_sequence<int, 32>());
  const cudaChannelFormatDesc planar = cudaCreateChannelDescNV12();
  printf("%d %d %d %d %d\n", planar.x, planar.y, planar.z, planar.w, planar.f);
  printf("host sizes %zu %zu %zu\n", sizeof j1(1.f), sizeof jn(1, 1.f), sizeof copysign(1.0, 1.f));
}

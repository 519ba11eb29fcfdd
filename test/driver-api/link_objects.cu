// cuLink joins PTX, an object and an archive, which call each other with every kind of argument,
// also through pointers.
// RUN: cucc -rdc=true -ptx -DPTX %s -o %t.ptx && cucc -dc -DOBJECT %s -o %t.o
// RUN: cucc -dc -ftz=true -DMEMBER %s -o %t.member.o && llvm-ar rc %t.a %t.member.o
// RUN: cucc -I %support -x c++ %s -o %t && head -c 2000 %t.o > %t.cut.o && head -c 2000 %t.a > %t.cut.a
// RUN: %on-each-engine %t %t.ptx %t.o %t.a | FileCheck %s
// RUN: %t %t.ptx %t.o | FileCheck %s --check-prefix=UNRESOLVED
// RUN: %t %t.cut.o %t.cut.a %t.o %t.o %t.a %prefix/lib64/libcudadevrt.a | FileCheck %s --check-prefix=BAD
// RUN: cucc -rdc=true -ptx -DPTX -DPOINTERS %s -o %t.ptx
// RUN: %t %t.ptx %t.o %t.a | FileCheck %s --check-prefix=POINTERS
// CHECK: 7.5 -3 1 0 42
// POINTERS: 7.5 -3 1 0 42 7.5 2.5
// UNRESOLVED: CUDA_ERROR_INVALID_PTX error: unresolved extern 'halve(float)'
// BAD: CUDA_ERROR_INVALID_IMAGE {{.*}}cut.o: error:
// BAD-NEXT: CUDA_ERROR_INVALID_IMAGE {{.*}}cut.a: error: the archive is truncated
// BAD-NEXT: CUDA_ERROR_INVALID_PTX {{.*}}multiply defined
struct Pair {
  float scale;
  const float *from;
};

#ifdef __CUDACC__
extern __device__ int answer;
__device__ Pair scaled(Pair pair, double by);
__device__ signed char negated(signed char x);
__device__ float offsetOf(Pair pair), halve(float x), neighbour(float own);
extern __device__ Pair (*scaling)(Pair, double);
__device__ float apply(float (*function)(float, Pair), float x);
#endif

#if defined(PTX)
__device__ float offsetOf(Pair pair) { return *pair.from; }
__device__ float scaledUp(float x, Pair pair) { return x * pair.scale + *pair.from; }
extern "C" __global__ void run(float *out) {
  const float other = neighbour(threadIdx.x), tiny = out[3] + 1.2e-38f, one = 1;
  if (threadIdx.x == 0) {
    out[0] = scaled({2, &one}, 3.25).scale;
    out[1] = negated(3);
    out[2] = other;
    out[3] = halve(tiny);
    out[4] = answer;
#ifdef POINTERS
    out[5] = scaling({2, &one}, 3.25).scale;
    out[6] = apply(scaledUp, 0.5f);
#endif
  }
}
#elif defined(OBJECT)
__device__ int answer = 42;
__device__ Pair scaled(Pair pair, double by) {
  return {float(pair.scale * by) + offsetOf(pair), nullptr};
}
__device__ Pair (*scaling)(Pair, double) = scaled;
__device__ float apply(float (*function)(float, Pair), float x) {
  const float one = 1;
  return function(x, {3, &one});
}
__device__ signed char negated(signed char x) { return -x; }
__device__ float neighbour(float own) {
  __shared__ float all[64];
  all[threadIdx.x] = own;
  __syncthreads();
  return all[threadIdx.x ^ 1];
}
#elif defined(MEMBER)
__device__ float halve(float x) { return x * 0.5f; }
__device__ int missing();
__device__ int unneeded() { return missing(); }
#else
#include "calls.h"
#include "case.h"

#include <cstring>

int main(int count, char **files) {
  Buffer<float> out(7);
  char log[300];
  CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *values[] = {log, (void *)sizeof log}, *image, *arguments[] = {&out.p};
  const auto fails = [&](CUresult result) {
    return result && printf("%s %s\n", name(result), log);
  };
  CUlinkState link;
  cuLinkCreate(2, options, values, &link);
  for (int i = 1; i < count; ++i) {
    const char last = files[i][strlen(files[i]) - 1];
    fails(cuLinkAddFile(link,
                        last == 'o'   ? CU_JIT_INPUT_OBJECT
                        : last == 'a' ? CU_JIT_INPUT_LIBRARY
                                      : CU_JIT_INPUT_PTX,
                        files[i], 0, nullptr, nullptr));
  }
  CUmodule module;
  CUfunction kernel;
  if (fails(cuLinkComplete(link, &image, nullptr)) || fails(cuModuleLoadData(&module, image)))
    return 0;
  cuModuleGetFunction(&kernel, module, "run");
  cuLaunchKernel(kernel, 1, 1, 1, 64, 1, 1, 0, nullptr, arguments, nullptr);
  for (const float result : out.get())
    printf("%g ", result);
}
#endif

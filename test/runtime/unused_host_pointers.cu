// A host pointer costs no checks if the other arguments keep a launch from using it. It still faults
// in a launch that does use it.
// RUN: %cucc %s -o %t
// RUN: env CUCC_PROFILE=1 %t 2>&1 | FileCheck %s --implicit-check-not=checked
// RUN: %t use 2>&1 | FileCheck %s --check-prefix=USED
#include "calls.h"

#include <mma.h>

struct Job {
  double *result, *staging;
  bool isDirect;
  char mode;
  unsigned count;
  float beta;
  long first, last;
};

__global__ void selected(Job job) {
  double *to = job.isDirect ? job.result : job.staging;
  for (double *end = to + blockDim.x; to != end; ++to)
    atomicAdd(to, 1);
}
__global__ void switched(Job job) {
  switch (job.mode) {
  case 1:
  case 7:
    *job.result = 1;
    break;
  case 3:
    job.staging[1] = 2;
    break;
  default:
    job.staging[2] = 3;
  }
}
__global__ void counted(Job job) {
  if (threadIdx.x < job.count)
    job.result[threadIdx.x] = 1;
}
__global__ void scaled(Job job) {
  if (job.staging[0] >= 0 && job.beta != 0)
    job.staging[1] = job.beta * *job.result;
}
__global__ void fragments(Job job) {
  using namespace nvcuda::wmma;
  fragment<matrix_a, 16, 16, 16, half, row_major> a;
  load_matrix_sync(a, (const half *)(job.isDirect ? job.result : job.staging), 0);
  job.staging[4] = a.x[0];
}
__global__ void ranged(Job job) {
  for (long i = job.first; i < job.last; ++i)
    job.result[i] = i;
  ((double **)job.staging)[3] = job.result;
}

int main(int argc, char **) {
  setvbuf(stdout, nullptr, _IONBF, 0);
  alignas(32) double result[5] = {};
  double *staging;
  for (auto kernel : {selected, switched, counted, scaled, fragments, ranged}) {
    cudaMallocManaged(&staging, sizeof result);
    memset(staging, 0, sizeof result);
    const int threads = kernel == fragments ? 32 : 2;
    kernel<<<1, threads>>>({result, staging, false, 3, 0, 0, 2, 2});
    if (argc > 1)
      kernel<<<1, threads>>>({result, staging, true, 7, 1, 2, 2, 3});
    const cudaError_t error = cudaDeviceSynchronize();
    printf("%s %d\n", name(error), !error && ((double **)staging)[3] == result);
    cudaDeviceReset();
  }
}

// CHECK-COUNT-5: cudaSuccess 0
// CHECK-NEXT: cudaSuccess 1
// CHECK-COUNT-6: kernel {{.*}}(Job), block {{2|32}}
// USED-COUNT-6: host memory that is neither pinned nor managed{{.*[[:space:]]}}cudaErrorIllegalAddress

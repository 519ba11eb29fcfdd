// A one-byte parameter is read through an int reference, and only its low bits matter. A GPU keeps it in a register,
// so nothing is misaligned. The argument also holds a host address that the kernel never uses.
// RUN: %check-case
#include <cstdio>
#include <initializer_list>

struct Job {
  unsigned char bytes[4];
  int *out, *elsewhere;
  bool use_elsewhere;
};

__device__ int lowest_set_bit(unsigned char byte) { return __ffs(reinterpret_cast<int &>(byte)); }

__global__ void run(Job job) {
  (job.use_elsewhere ? job.elsewhere : job.out)[threadIdx.x] =
      lowest_set_bit(job.bytes[threadIdx.x]);
}

int main() {
  int *out, host[4];
  cudaMallocManaged(&out, sizeof host);
  for (int *elsewhere : {out, &host[0]}) {
    run<<<1, 4>>>({{1, 6, 48, 128}, out, elsewhere, false});
    printf("%s:", cudaGetErrorName(cudaDeviceSynchronize()));
    for (int i = 0; i < 4; ++i)
      printf(" %d", out[i]);
    printf("\n");
  }
}

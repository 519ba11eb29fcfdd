// The barrier and the pipeline of nvcuda::experimental, which came before libcu++'s.
// The output was recorded with -arch=sm_90, as the GPU failed the launch of the code for sm_80.
// RUN: %check-case
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cstdio>
#include <cuda_awbarrier.h>
#include <cuda_pipeline.h>

using namespace nvcuda::experimental;
namespace cg = cooperative_groups;

__global__ void reverse(const int *from, int *to) {
  __shared__ awbarrier barrier;
  __shared__ int single[64], shared[64];
  __shared__ alignas(16) int rows[16][4];
  const unsigned rank = threadIdx.x;
  if (rank == 0)
    init(&barrier, 64);
  __syncthreads();

  pipeline pipe;
  memcpy_async(single[rank], from[rank], pipe);
  if (rank < 16)
    memcpy_async(&rows[rank], segment<4>(from) + rank, pipe);
  const size_t first = pipe.commit();
  pipe.wait(first);
  pipe.arrive_on(barrier);
  barrier.wait(barrier.arrive());
  to[rank] = single[63 - rank] + 100 * rows[15 - rank / 4][rank % 4];
  barrier.arrive_and_wait();

  cg::thread_block block = cg::this_thread_block();
  cg::memcpy_async(block, shared, 64, from, 64, pipe);
  cg::wait_prior<0>(block, pipe);
  to[rank] += 10000 * shared[(rank + 1) % 64];
  if (rank == 0)
    printf("batches %d %d, at most %u\n", int(first), int(pipe.commit()), awbarrier::max());
}

int main() {
  int *numbers;
  cudaMallocManaged(&numbers, 128 * sizeof(int));
  for (int i = 0; i < 64; ++i)
    numbers[i] = i;
  reverse<<<1, 64>>>(numbers, numbers + 64);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  for (int i = 0; i < 64; i += 9)
    printf("%d\n", numbers[64 + i]);
}

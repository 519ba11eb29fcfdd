// Twelve host threads allocate, launch and copy at once, each with its own launch shape.
// RUN: %check-case -lpthread
#include <cstdio>
#include <thread>
#include <vector>

__device__ unsigned long long threads_run;

__global__ void block_sum(const int *in, int *out) {
  extern __shared__ int values[];
  values[threadIdx.x] = in[blockIdx.x * blockDim.x + threadIdx.x];
  __syncthreads();
  atomicAdd(&threads_run, 1ULL);
  if (threadIdx.x != 0)
    return;
  int sum = 0;
  for (int i = 0; i < blockDim.x; i++)
    sum += values[i];
  atomicAdd(out, sum);
}

static void work(int id, long *total, cudaError_t *status) {
  cudaStream_t stream = id % 3 == 0 ? cudaStreamLegacy : cudaStreamPerThread;
  if (id % 3 == 2)
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  int blocks = 1 + id % 4, threads = 16 + 7 * id, n = blocks * threads;
  for (int round = 0; round < 15; round++) {
    std::vector<int> host(n, id + round);
    int *in, *out, sum = 0;
    cudaMalloc(&in, n * sizeof(int));
    cudaMalloc(&out, sizeof(int));
    cudaMemcpyAsync(in, host.data(), n * sizeof(int), cudaMemcpyHostToDevice, stream);
    cudaMemsetAsync(out, 0, sizeof(int), stream);
    block_sum<<<blocks, threads, threads * sizeof(int), stream>>>(in, out);
    cudaMemcpyAsync(&sum, out, sizeof sum, cudaMemcpyDeviceToHost, stream);
    cudaStreamSynchronize(stream);
    *total += sum;
    cudaFree(in);
    cudaFree(out);
  }
  if (id % 3 == 2)
    cudaStreamDestroy(stream);
  *status = cudaGetLastError();
}

int main() {
  // No CUDA call comes first: the threads also race to initialise the runtime.
  const int count = 12;
  long totals[count] = {};
  cudaError_t statuses[count];
  std::vector<std::thread> pool;
  for (int id = 0; id < count; id++)
    pool.emplace_back(work, id, totals + id, statuses + id);
  for (auto &thread : pool)
    thread.join();
  for (int id = 0; id < count; id++)
    printf("thread %2d: total=%ld %s\n", id, totals[id], cudaGetErrorName(statuses[id]));
  unsigned long long run = 0;
  cudaMemcpyFromSymbol(&run, threads_run, sizeof run);
  printf("device threads run: %llu\n", run);
  return 0;
}

// Stream-ordered allocation: frees take effect in stream order, and pools account for their use.
// RUN: %check-case
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <thread>

#define SHOW(call) printf("%-66s %s\n", #call, cudaGetErrorName(call))

__global__ void fill(int *data, int base) { data[threadIdx.x] = base + threadIdx.x; }
__global__ void add_up(const int *data, int *sum) { atomicAdd(sum, data[threadIdx.x]); }

static void CUDART_CB delay(void *) { std::this_thread::sleep_for(std::chrono::milliseconds(30)); }

static unsigned long long attribute(cudaMemPool_t pool, cudaMemPoolAttr which) {
  uint64_t value = 12345;
  cudaMemPoolGetAttribute(pool, which, &value);
  return value;
}

int main() {
  cudaStream_t stream;
  int *sums, *a, *b;
  cudaStreamCreate(&stream);
  cudaMallocHost(&sums, 4 * sizeof(int));
  for (int i = 0; i < 4; i++)
    sums[i] = 0;
  fill<<<1, 1>>>(sums, 0);
  add_up<<<1, 1>>>(sums, sums);

  cudaLaunchHostFunc(stream, delay, nullptr);
  for (int i = 0; i < 4; i++) {
    cudaMallocAsync(&a, 64 * sizeof(int), stream);
    fill<<<1, 64, 0, stream>>>(a, 100 * i);
    add_up<<<1, 64, 0, stream>>>(a, sums + i);
    cudaFreeAsync(a, stream);
  }
  SHOW(cudaStreamSynchronize(stream));
  printf("sums: %d %d %d %d\n", sums[0], sums[1], sums[2], sums[3]);

  cudaMemPool_t pool, standard, current;
  cudaMemPoolProps props = {};
  props.allocType = cudaMemAllocationTypePinned;
  props.location = {cudaMemLocationTypeDevice, 0};
  SHOW(cudaMemPoolCreate(&pool, &props));
  printf("release threshold: %llu\n", attribute(pool, cudaMemPoolAttrReleaseThreshold));
  uint64_t keep = UINT64_MAX;
  SHOW(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keep));
  SHOW(cudaMallocFromPoolAsync(&a, 4096, pool, stream));
  SHOW(cudaMallocFromPoolAsync(&b, 8192, pool, stream));
  printf("used: %llu\n", attribute(pool, cudaMemPoolAttrUsedMemCurrent));
  SHOW(cudaFreeAsync(a, stream));
  cudaStreamSynchronize(stream);
  printf("used: %llu\n", attribute(pool, cudaMemPoolAttrUsedMemCurrent));
  SHOW(cudaFreeAsync(b, stream));
  cudaStreamSynchronize(stream);
  printf("used: %llu\n", attribute(pool, cudaMemPoolAttrUsedMemCurrent));
  printf("peak: %llu\n", attribute(pool, cudaMemPoolAttrUsedMemHigh));
  printf("still reserves memory: %d\n", attribute(pool, cudaMemPoolAttrReservedMemCurrent) > 0);
  SHOW(cudaMemPoolTrimTo(pool, 0));
  printf("reserved: %llu\n", attribute(pool, cudaMemPoolAttrReservedMemCurrent));

  cudaDeviceGetDefaultMemPool(&standard, 0);
  SHOW(cudaDeviceSetMemPool(0, pool));
  SHOW(cudaMemPoolDestroy(pool));
  cudaDeviceGetMemPool(&current, 0);
  printf("back to the default pool: %d\n", current == standard);
  SHOW(cudaMemPoolDestroy(standard));

  puts("either kind of free accepts either kind of allocation");
  cudaMalloc(&a, 64);
  SHOW(cudaFreeAsync(a, stream));
  cudaMallocAsync(&b, 64, stream);
  cudaStreamSynchronize(stream);
  SHOW(cudaFree(b));
  return 0;
}

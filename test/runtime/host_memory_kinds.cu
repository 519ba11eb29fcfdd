// Pinned, mapped, registered and managed memory: kernel access and pointer attributes.
// RUN: %check-case
#include <cstdio>
#include <cstdlib>

#define SHOW(call) printf("%-62s %s\n", #call, cudaGetErrorName(call))

__managed__ int managed_total = 100;

__global__ void twice(int *data) {
  data[threadIdx.x] *= 2;
  atomicAdd(&managed_total, 1);
}

static void describe(const char *what, const void *p) {
  const char *types[] = {"unregistered", "host", "device", "managed"};
  cudaPointerAttributes a = {};
  cudaError_t e = cudaPointerGetAttributes(&a, p);
  printf("%-14s %s type=%s", what, cudaGetErrorName(e), types[a.type]);
  if (a.type != cudaMemoryTypeUnregistered)
    printf(" device=%d devicePointer=%s hostPointer=%s", a.device,
           a.devicePointer == p ? "same"
           : a.devicePointer    ? "other"
                                : "null",
           a.hostPointer == p ? "same"
           : a.hostPointer    ? "other"
                              : "null");
  printf("\n");
}

static void use(const char *what, int *host, int *device) {
  for (int i = 0; i < 4; i++)
    host[i] = i + 1;
  twice<<<1, 4>>>(device);
  cudaDeviceSynchronize();
  printf("%s: %d %d %d %d total=%d\n", what, host[0], host[1], host[2], host[3], managed_total);
}

int main() {
  int *device, *pinned, *mapped, *managed, *alias;
  int *heap = (int *)aligned_alloc(4096, 8192);
  cudaMalloc(&device, 256);
  cudaMallocHost(&pinned, 256);
  cudaHostAlloc(&mapped, 256, cudaHostAllocMapped);
  cudaMallocManaged(&managed, 256);
  printf("cudaMalloc is 256-byte aligned: %d\n", (size_t)device % 256 == 0);

  describe("device", device);
  describe("device + 5", device + 5);
  describe("pinned + 5", pinned + 5);
  describe("managed + 5", managed + 5);
  describe("__managed__", &managed_total);
  describe("heap", heap);
  describe("null", nullptr);

  use("pinned", pinned, pinned);
  SHOW(cudaHostGetDevicePointer(&alias, mapped + 8, 0));
  use("mapped", mapped + 8, alias);
  use("managed", managed, managed);

  SHOW(cudaHostRegister(heap, 8192, cudaHostRegisterMapped));
  SHOW(cudaHostRegister(heap, 8192, cudaHostRegisterMapped));
  SHOW(cudaHostRegister(heap + 1024, 4096, cudaHostRegisterMapped));
  SHOW(cudaHostGetDevicePointer(&alias, heap, 0));
  describe("registered", heap);
  use("registered", heap, alias);
  SHOW(cudaHostUnregister(heap));
  SHOW(cudaHostUnregister(heap));
  describe("unregistered", heap);

  SHOW(cudaFree(device));
  describe("freed", device);
  SHOW(cudaFree(managed));
  free(heap);
  return 0;
}

// Calls that must neither hang nor fail while a stream is held up, and memory that must stay intact.
// RUN: %cucc %s -o %t && CUCC_DEVICE_MEMORY=64M CUCC_DEVICES=2 %on-each-engine %t | FileCheck %s
// RUN: %cucc -Xcompiler -fsanitize=address %s -o %t.asan
// RUN: ASAN_OPTIONS=detect_leaks=0 CUCC_DEVICE_MEMORY=64M CUCC_DEVICES=2 %t.asan | FileCheck %s
#include "objects.h"

#include <vector>

__global__ void awaitHost(volatile int *word) {
  while (!*word) {
  }
}

__global__ void countUntilTold(volatile int *words, unsigned *counts) {
  unsigned trips = 0;
  words[1] = 1;
  do {
    atomicAdd(counts, 1);
    ++trips;
  } while (!words[0]);
  counts[1] = atomicAdd(counts, 0) - trips;
}

__global__ void waitForLastBlock(volatile int *word) {
  if (blockIdx.x + 1 == gridDim.x)
    *word = 1;
  while (!*word) {
  }
}

static void delay(cudaStream_t stream) {
  cudaLaunchHostFunc(stream, [](void *) { usleep(30000); }, nullptr);
}

template <class Export> void exportBesideWrites(cudaStream_t stream, void *counts, Export call) {
  volatile int *words = pinnedInts();
  countUntilTold<<<1, 1, 0, stream>>>(words, (unsigned *)counts);
  while (!words[1])
    usleep(100);
  const int result = call();
  words[0] = 1;
  int lost;
  cudaMemcpyAsync(&lost, (int *)counts + 1, 4, cudaMemcpyDefault, stream);
  printf("export %d, then %d, lost %d\n", result, cudaStreamSynchronize(stream), lost);
}

int main() {
  cudaStream_t a = newStream(), b = newStream();
  volatile int *word = pinnedInts();
  awaitHost<<<1, 1, 0, a>>>(word);
  for (int i = 0; i < 20000; ++i)
    nothing<<<1, 1, 0, a>>>();
  *word = 1;
  printf("a deep stream %d\n", cudaStreamSynchronize(a)); // CHECK: a deep stream 0

  std::vector<void *> pieces(20000);
  for (void *&piece : pieces)
    piece = pooled(a);
  *word = 0;
  awaitHost<<<1, 1, 0, a>>>(word);
  for (void *piece : pieces)
    cudaFree(piece);
  *word = 1;
  printf("many frees %d\n", cudaDeviceSynchronize()); // CHECK-NEXT: many frees 0

  int *counts = deviceInts();
  exportBesideWrites(a, counts,
                     [&] { return cudaIpcGetMemHandle(out<cudaIpcMemHandle_t>(), counts); });
  // CHECK-NEXT: export 0, then 0, lost 0
  CUmemAllocationProp properties = kPhysical;
  properties.requestedHandleTypes = CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR;
  CUmemGenericAllocationHandle handle;
  const CUdeviceptr start = addresses();
  cuMemCreate(&handle, kPage, &properties, 0);
  cuMemMap(start, kPage, 0, handle, 0);
  cuMemSetAccess(start, kPage, &kAccess, 1);
  cuMemsetD8(start, 0, 8);
  cudaDeviceSynchronize();
  exportBesideWrites(a, (void *)start, [&] {
    return cuMemExportToShareableHandle(out<int>(), handle, properties.requestedHandleTypes, 0);
  });
  // CHECK-NEXT: export 0, then 0, lost 0

  // Each of these takes most of the device.
  constexpr size_t kLarge = 40 << 20;
  void *large;
  cudaMallocAsync(&large, kLarge, a);
  delay(a);
  cudaFreeAsync(large, a);
  SHOW(cudaMallocAsync(&large, kLarge, b)); // CHECK-NEXT: : 0
  delay(b);
  cudaFreeAsync(large, b);
  cudaGraphExec_t graph = instantiated(captured(a, [&] {
    cudaMallocAsync(&large, kLarge, a);
    cudaFreeAsync(large, a);
  }));
  SHOW(cudaGraphUpload(graph, a));                   // CHECK-NEXT: : 0
  SHOW(cudaGraphLaunch(graph, a));                   // CHECK-NEXT: : 0
  SHOW(cuMemCreate(&handle, kLarge, &kPhysical, 0)); // CHECK-NEXT: : 0
  cuMemRelease(handle);
  SHOW(cudaGraphLaunch(graph, a));  // CHECK-NEXT: : 0
  SHOW(cudaMalloc(&large, kLarge)); // CHECK-NEXT: : 0

  // The wait and the record lie in different branches, and the event that is awaited needs the other.
  cudaEvent_t awaited = newEvent(), recorded = newEvent();
  cudaGraph_t branches;
  cudaGraphNode_t node;
  cudaGraphCreate(&branches, 0);
  cudaGraphAddEventWaitNode(&node, branches, nullptr, 0, awaited);
  cudaGraphAddEventRecordNode(&node, branches, nullptr, 0, recorded);
  *word = 0;
  awaitHost<<<1, 1, 0, b>>>(word);
  cudaEventRecord(awaited, b);
  cudaGraphLaunch(instantiated(branches), a);
  SHOW(cudaEventSynchronize(recorded)); // CHECK-NEXT: : 0
  SHOW(cudaStreamQuery(a));             // CHECK-NEXT: : 600
  *word = 1;
  SHOW(cudaStreamSynchronize(a)); // CHECK-NEXT: : 0

  *word = 0;
  delay(a);
  waitForLastBlock<<<8, 1, 1024, a>>>(word);
  cudaFuncSetAttribute(waitForLastBlock, cudaFuncAttributeMaxDynamicSharedMemorySize, 0);
  SHOW(cudaStreamSynchronize(a)); // CHECK-NEXT: : 0

  int *source = pinnedInts(), result;
  *source = 7;
  cudaSetDevice(1);
  int *target = deviceInts();
  delay(nullptr);
  cudaMemcpyAsync(target, source, 4, cudaMemcpyDefault);
  cudaSetDevice(0);
  cudaFreeHost(source);
  pinnedInts();
  cudaSetDevice(1);
  cudaMemcpy(&result, target, 4, cudaMemcpyDefault);
  printf("copied by another device %d\n", result); // CHECK-NEXT: copied by another device 7
}

// Misuse and corners of launches, limits, host functions, hints, arrays and textures.
// RUN: %check-case
#include "calls.h"

__global__ void nothing() {}
__global__ void allocate(int *got, size_t bytes) {
  void *memory = malloc(bytes);
  *got = memory != nullptr;
  free(memory);
}
__global__ void store(int *out, short value) { *out = value; }
static void not_a_kernel() {}

static void launches() {
  CALL(cudaLaunchKernel((void *)not_a_kernel, 1, 1, nullptr, 0, nullptr));
  CALL(cudaLaunchKernel((void *)nullptr, 1, 1, nullptr, 0, nullptr));
  CALL(cudaLaunchKernel((void *)store, 1, 1, nullptr, 0, nullptr));
  int *out, blocks = -1;
  cudaMallocManaged(&out, sizeof *out);
  cudaLaunchConfig_t config = {dim3(1), dim3(1), 0, nullptr, nullptr, 0};
  CALL(cudaLaunchKernelEx(&config, store, out, 7.9));
  cudaDeviceSynchronize();
  size_t offset = 0, bytes = 0;
  CALL(cudaFuncGetParamInfo((void *)store, 1, &offset, &bytes));
  printf("stored %d; parameter at %zu of %zu bytes\n", *out, offset, bytes);
  CALL(cudaFuncGetParamInfo((void *)store, 2, &offset, &bytes));
  CALL(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, nothing, 0, 0));
  CALL(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, nothing, 32, 50000));
  printf("blocks with too much shared memory: %d\n", blocks);
  CALL(cudaFuncSetAttribute(nothing, cudaFuncAttributePreferredSharedMemoryCarveout, 101));
  CALL(cudaFuncSetAttribute(nothing, cudaFuncAttributeNonPortableClusterSizeAllowed, 0));
}

static void limits() {
  size_t stack = 0, heap = 0;
  int *got;
  cudaMallocManaged(&got, sizeof *got);
  cudaDeviceGetLimit(&stack, cudaLimitStackSize);
  cudaDeviceGetLimit(&heap, cudaLimitMallocHeapSize);
  printf("stack %zu, heap %zu\n", stack, heap);
  CALL(cudaDeviceSetLimit(cudaLimitStackSize, 1 << 30));
  CALL(cudaDeviceGetLimit(&stack, (cudaLimit)99));
  CALL(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 32 << 20));
  for (size_t mebibytes : {16, 64}) {
    allocate<<<1, 1>>>(got, mebibytes << 20);
    cudaDeviceSynchronize();
    printf("malloc of %zu MiB: %d\n", mebibytes, *got);
  }
  CALL(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 128 << 20));
  CALL(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync));
  unsigned flags = 0;
  cudaGetDeviceFlags(&flags);
  printf("flags: %u\n", flags);
  CALL(cudaDeviceEnablePeerAccess(0, 0));
}

static void streams() {
  cudaStream_t stream;
  cudaEvent_t event;
  int priority = 9;
  cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, -100);
  cudaStreamGetPriority(stream, &priority);
  printf("priority: %d\n", priority);
  cudaLaunchHostFunc(stream, [](void *) { CALL(cudaDeviceSynchronize()); }, nullptr);
  cudaStreamSynchronize(stream);
  CALL(cudaEventCreateWithFlags(&event, cudaEventInterprocess));
  CALL(cudaStreamWaitEvent(stream, nullptr));
  CALL(cudaLaunchHostFunc(stream, nullptr, nullptr));
}

static void memory() {
  char *managed, *device, *pinned, host[16] = {};
  const cudaMemLocation gpu = {cudaMemLocationTypeDevice, 0}, cpu = {cudaMemLocationTypeHost, 0};
  const size_t half = 4 << 20;
  CALL(cudaMallocManaged(&managed, 0));
  CALL(cudaMallocManaged(&managed, 16, 0));
  cudaMallocManaged(&managed, 2 * half);
  cudaMalloc(&device, 64);
  cudaMallocHost(&pinned, 64);
  CALL(cudaMemAdvise(managed, half, cudaMemAdviseSetReadMostly, gpu));
  CALL(cudaMemAdvise(managed, 2 * half, cudaMemAdviseSetPreferredLocation, cpu));
  CALL(cudaMemPrefetchAsync(managed, half, gpu, 0));
  CALL(cudaMemPrefetchAsync(device, 64, gpu, 0));
  cudaDeviceSynchronize();
  for (size_t bytes : {half, 2 * half}) {
    printf("first %zu bytes:", bytes);
    for (auto attribute : {cudaMemRangeAttributeReadMostly, cudaMemRangeAttributePreferredLocation,
                           cudaMemRangeAttributeLastPrefetchLocation}) {
      int value = 99;
      cudaMemRangeGetAttribute(&value, sizeof value, attribute, managed, bytes);
      printf(" %d", value);
    }
    printf("\n");
  }
  CALL(cudaMemcpy(device, device + 32, 16, cudaMemcpyHostToDevice));
  CALL(cudaMemcpy(device, host, 16, cudaMemcpyHostToHost));
  CALL(cudaMemcpy(pinned, host, 16, cudaMemcpyHostToDevice));
  CALL(cudaMemcpy(device, host, 16, cudaMemcpyDeviceToDevice));
  CALL(cudaMemcpy(device, pinned, 16, cudaMemcpyDeviceToDevice));
  CALL(cudaMemset(pinned, 0, 64));
  CALL(cudaMemset(nullptr, 0, 0));
  CALL(cudaHostGetDevicePointer(&device, host, 0));
  CALL(cudaHostRegister(pinned, 64, 0));
  CALL(cudaFree(pinned));
  CALL(cudaFreeHost(managed));
}

static void textures() {
  cudaArray_t array;
  const cudaChannelFormatDesc ints = cudaCreateChannelDesc<int>(),
                              floats = cudaCreateChannelDesc<float>(),
                              three = {8, 8, 8, 0, cudaChannelFormatKindUnsigned};
  int host[32] = {};
  CALL(cudaMallocArray(&array, &three, 4, 4));
  CALL(cudaMallocArray(&array, &ints, 0, 4));
  CALL(cudaMallocArray(&array, &ints, 1 << 20, 4));
  CALL(cudaMallocArray(&array, &ints, 4, 4));
  CALL(cudaMemcpy2DToArray(array, 4, 0, host, 16, 16, 4, cudaMemcpyHostToDevice));
  CALL(cudaMemcpy2DToArray(array, 0, 0, host, 16, 16, 5, cudaMemcpyHostToDevice));
  CALL(cudaMemcpy2DToArray(array, 0, 0, host, 16, 16, 4, cudaMemcpyDeviceToHost));
  cudaResourceDesc resource = {};
  cudaTextureDesc sampling = {};
  cudaTextureObject_t texture;
  resource.res.array.array = array;
  sampling.filterMode = cudaFilterModeLinear;
  CALL(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
  sampling.readMode = cudaReadModeNormalizedFloat;
  CALL(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
  cudaMallocArray(&resource.res.array.array, &floats, 4, 4);
  CALL(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
  CALL(cudaCreateSurfaceObject(&texture, &resource));
  CALL(cudaDestroyTextureObject(0));
  CALL(cudaFreeArray(nullptr));
}

int main() {
  limits();
  launches();
  streams();
  memory();
  textures();
}

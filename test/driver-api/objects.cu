// Copies, arrays, textures, a stream's operations on memory, each form of launch, and graphs.
// RUN: %check-case -lcuda
#include "calls.h"

__global__ void add(unsigned *data, unsigned amount) { data[threadIdx.x] += amount; }
__global__ void sample(cudaTextureObject_t texture, unsigned *out) {
  out[threadIdx.x] = tex2D<float>(texture, threadIdx.x, 1) * 255;
}

static CUdeviceptr data;
static CUfunction function;
static CUstream stream;

static void dump(const char *what) {
  unsigned host[4];
  cuCtxSynchronize();
  cuMemcpyDtoH(host, data, sizeof host);
  printf("%s: %u %u %u %u\n", what, host[0], host[1], host[2], host[3]);
  cuMemsetD32(data, 0, 4);
  cuCtxSynchronize();
}

static void textures() {
  const unsigned char texels[2][8] = {{1, 2, 3, 4}, {0, 51, 102, 255}};
  CUarray array;
  CUDA_ARRAY_DESCRIPTOR shape = {4, 2, CU_AD_FORMAT_UNSIGNED_INT8, 1};
  CALL(cuArrayCreate(&array, &shape));
  CUDA_MEMCPY2D copy = {};
  copy.srcMemoryType = CU_MEMORYTYPE_HOST;
  copy.srcHost = texels;
  copy.srcPitch = 8;
  copy.dstMemoryType = CU_MEMORYTYPE_ARRAY;
  copy.dstArray = array;
  copy.WidthInBytes = 4;
  copy.Height = 2;
  CALL(cuMemcpy2D(&copy));
  CUDA_RESOURCE_DESC resource = {};
  CUDA_TEXTURE_DESC sampling = {};
  CUtexObject texture;
  resource.res.array.hArray = array;
  CALL(cuTexObjectCreate(&texture, &resource, &sampling, nullptr));
  sample<<<1, 4>>>(texture, (unsigned *)data);
  dump("sampled");
  shape = {};
  CALL(cuArrayGetDescriptor(&shape, array));
  printf("%zu x %zu, format %d, %u channel\n", shape.Width, shape.Height, shape.Format,
         shape.NumChannels);
  CALL(cuTexObjectDestroy(texture));
  CALL(cuArrayDestroy(array));
}

static void launches() {
  struct {
    CUdeviceptr data;
    unsigned amount;
  } buffer = {data, 1};
  size_t bytes = 12;
  void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &buffer, CU_LAUNCH_PARAM_BUFFER_SIZE, &bytes,
                   CU_LAUNCH_PARAM_END};
  void *arguments[] = {&buffer.data, &buffer.amount};
  CALL(cuLaunchKernel(function, 1, 1, 1, 4, 1, 1, 0, nullptr, nullptr, extra));
  CALL(cuLaunchKernel(function, 1, 1, 1, 4, 1, 1, 0, nullptr, arguments, extra));
  CALL(cuLaunchKernel(nullptr, 1, 1, 1, 4, 1, 1, 0, nullptr, arguments, nullptr));
  buffer.amount = 10;
  const CUlaunchConfig config = {1, 1, 1, 3, 1, 1, 0, nullptr, nullptr, 0};
  CALL(cuLaunchKernelEx(&config, function, arguments, nullptr));
  buffer.amount = 100;
  CALL(cuLaunchCooperativeKernel(function, 1, 1, 1, 2, 1, 1, 0, nullptr, arguments));
  cuFuncSetBlockShape(function, 1, 1, 1);
  cuFuncSetSharedSize(function, 0);
  cuParamSetv(function, 0, &data, sizeof data);
  cuParamSeti(function, 8, 1000);
  cuParamSetSize(function, 12);
  CALL(cuLaunchGrid(function, 1, 1));
  dump("launched");
  int threads = 0;
  cuFuncGetAttribute(&threads, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, function);
  printf("threads: %d\n", threads);
}

static void stream_operations() {
  CUstream other;
  cuStreamCreate(&other, CU_STREAM_NON_BLOCKING);
  cuCtxSynchronize();
  CALL(cuStreamWaitValue32(stream, data + 12, 5, CU_STREAM_WAIT_VALUE_GEQ));
  add<<<1, 4, 0, stream>>>((unsigned *)data, 1);
  CALL(cuStreamWriteValue32(other, data + 12, 4, 0));
  cuStreamSynchronize(other);
  CALL(cuStreamQuery(stream));
  CALL(cuStreamWriteValue32(other, data + 12, 6, 0));
  dump("released");
}

static void graphs() {
  CUgraph graph;
  CUgraphNode fill, kernel;
  CUgraphExec exec;
  CUcontext context;
  cuCtxGetCurrent(&context);
  cuGraphCreate(&graph, 0);
  const CUDA_MEMSET_NODE_PARAMS filling = {data, 0, 7, 4, 4, 1};
  CALL(cuGraphAddMemsetNode(&fill, graph, nullptr, 0, &filling, context));
  unsigned amount = 20;
  void *arguments[] = {&data, &amount};
  const CUDA_KERNEL_NODE_PARAMS launching = {function, 1, 1, 1, 2, 1, 1, 0, arguments};
  CALL(cuGraphAddKernelNode(&kernel, graph, &fill, 1, &launching));
  CALL(cuGraphInstantiate(&exec, graph, 0));
  amount = 30;
  CALL(cuGraphExecKernelNodeSetParams(exec, kernel, &launching));
  CALL(cuGraphLaunch(exec, stream));
  dump("graph");
}

static void pointers() {
  int host, device = 9, managed = 9;
  unsigned type = 9;
  CUpointer_attribute attributes[] = {CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
                                      CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
                                      CU_POINTER_ATTRIBUTE_IS_MANAGED};
  void *values[] = {&type, &device, &managed};
  CUdeviceptr unified, base;
  cuMemAllocManaged(&unified, 16, CU_MEM_ATTACH_GLOBAL);
  for (CUdeviceptr pointer : {data, unified, (CUdeviceptr)&host}) {
    managed = 0;
    CUresult result = cuPointerGetAttributes(3, attributes, values, pointer);
    printf("type %u, device %d, managed %d: %s\n", type, device, managed, name(result));
  }
  CALL(cuPointerGetAttribute(&type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, (CUdeviceptr)&host));
  CALL(cuMemGetAddressRange(&base, nullptr, (CUdeviceptr)&host));
  const int on = 1;
  CALL(cuPointerSetAttribute(&on, CU_POINTER_ATTRIBUTE_SYNC_MEMOPS, data));
}

int main() {
  cudaGetFuncBySymbol(&function, (void *)add);
  cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING);
  cuMemAlloc(&data, 16);
  cuMemsetD32(data, 0, 4);
  textures();
  launches();
  stream_operations();
  graphs();
  pointers();
}

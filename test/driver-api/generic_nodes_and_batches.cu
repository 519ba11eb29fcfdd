// The driver API's generic graph nodes, operations of a whole context, and batches of transfers.
// RUN: %check-case
// NATIVE-ONLY: it finds a kernel by its mangled name
#include "calls.h"
#include "case.h"

__global__ void countDown(int *words, cudaGraphConditionalHandle again) {
  words[1] += words[0];
  cudaGraphSetConditional(again, --words[0] > 0);
}
__global__ void twice(int *words) { words[3] *= 2; }

static CUdeviceptr address(const void *pointer) { return (CUdeviceptr)pointer; }

static CUstreamBatchMemOpParams operation(CUstreamBatchMemOpType kind, int *word, unsigned value) {
  CUstreamBatchMemOpParams result = {};
  result.waitValue.operation = kind;
  result.waitValue.address = address(word);
  result.waitValue.value = value;
  return result;
}

static void nodes(CUcontext context, CUstream stream) {
  Buffer<int> words(4);
  int *host;
  cudaMallocHost(&host, 4 * sizeof(int));
  CUgraph graph;
  CUgraphNode fill, batch, loop, body, allocation, copy;
  CUgraphConditionalHandle again;
  cuGraphCreate(&graph, 0);
  CALL(cuGraphConditionalHandleCreate(&again, graph, context, 1, CU_GRAPH_COND_ASSIGN_DEFAULT));

  CUgraphNodeParams p = {CU_GRAPH_NODE_TYPE_MEMSET};
  p.memset = {address(words.p), 0, 4, 4, 4, 1, context};
  CALL(cuGraphAddNode(&fill, graph, nullptr, nullptr, 0, &p));
  CUstreamBatchMemOpParams operations[] = {
      operation(CU_STREAM_MEM_OP_WAIT_VALUE_32, words.p, 1),
      operation(CU_STREAM_MEM_OP_WRITE_VALUE_32, words.p + 2, 77)};
  CUDA_BATCH_MEM_OP_NODE_PARAMS list = {context, 2, operations, 0}, listed = {};
  CALL(cuGraphAddBatchMemOpNode(&batch, graph, &fill, 1, &list));
  CALL(cuGraphBatchMemOpNodeGetParams(batch, &listed));
  printf("%u operations, the last writes %u\n", listed.count,
         listed.paramArray[1].writeValue.value);
  p = {CU_GRAPH_NODE_TYPE_CONDITIONAL};
  p.conditional = {again, CU_GRAPH_COND_TYPE_WHILE, 1, nullptr, context};
  CALL(cuGraphAddNode(&loop, graph, &batch, nullptr, 1, &p));
  const CUgraph inner = p.conditional.phGraph_out[0];
  void *arguments[] = {&words.p, &again};
  p = {CU_GRAPH_NODE_TYPE_KERNEL};
  p.kernel = {nullptr, 1, 1, 1, 1, 1, 1, 0, arguments, nullptr, nullptr, context};
  cudaGetKernel(&p.kernel.kern, countDown);
  CALL(cuGraphAddNode(&body, inner, nullptr, nullptr, 0, &p));
  p = {CU_GRAPH_NODE_TYPE_MEMCPY};
  p.memcpy.copyCtx = context;
  CUDA_MEMCPY3D &what = p.memcpy.copyParams;
  what.srcMemoryType = CU_MEMORYTYPE_DEVICE;
  what.srcDevice = address(words.p);
  what.dstMemoryType = CU_MEMORYTYPE_HOST;
  what.dstHost = host;
  what.WidthInBytes = 4 * sizeof(int);
  what.Height = what.Depth = 1;
  CALL(cuGraphAddNode(&copy, graph, &loop, nullptr, 1, &p));
  CALL(cuGraphNodeSetParams(fill, &p));

  CUgraphExec exec;
  CALL(cuGraphInstantiate(&exec, graph, 0));
  for (int round = 0; round < 2; ++round) {
    cuGraphLaunch(exec, stream);
    cuStreamSynchronize(stream);
    printf("words: %d %d %d\n", host[0], host[1], host[2]);
    p = {CU_GRAPH_NODE_TYPE_MEMSET};
    p.memset = {address(words.p), 0, 2, 4, 4, 1, context};
    operations[1].writeValue.value = 78;
    CALL(cuGraphExecNodeSetParams(exec, fill, &p));
    CALL(cuGraphExecBatchMemOpNodeSetParams(exec, batch, &list));
  }

  cuGraphCreate(&graph, 0);
  p = {CU_GRAPH_NODE_TYPE_MEM_ALLOC};
  p.alloc.poolProps.allocType = CU_MEM_ALLOCATION_TYPE_PINNED;
  p.alloc.poolProps.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
  p.alloc.bytesize = 100;
  CALL(cuGraphAddNode(&allocation, graph, nullptr, nullptr, 0, &p));
  printf("has an address: %d\n", p.alloc.dptr != 0);
  CUgraph clone;
  CALL(cuGraphClone(&clone, graph));
  CALL(cuGraphDestroyNode(allocation));

  size_t count;
  cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL);
  cuStreamBatchMemOp(stream, 2, operations, 0);
  cuStreamEndCapture(stream, &graph);
  cuGraphGetNodes(graph, nullptr, &count);
  printf("a captured batch has %zu node\n", count);
  cuGraphInstantiate(&exec, graph, 0);
  cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL);
  CALL(cuGraphLaunch(exec, stream));
  CALL(cuStreamEndCapture(stream, &graph));
}

static void wholeContext(CUcontext context, CUstream stream) {
  int *words;
  CUstream other;
  CUevent event;
  cudaMallocHost(&words, 4 * sizeof(int));
  cuStreamCreate(&other, CU_STREAM_NON_BLOCKING);
  cuEventCreate(&event, 0);
  twice<<<1, 1, 0, other>>>(words);
  cuStreamSynchronize(other);
  words[0] = 0;
  cuStreamWaitValue32(stream, address(words), 1, CU_STREAM_WAIT_VALUE_EQ);
  cuStreamWriteValue32(stream, address(words + 3), 21, 0);
  CALL(cuCtxRecordEvent(context, event));
  CALL(cuCtxWaitEvent(context, event));
  twice<<<1, 1, 0, other>>>(words);
  CALL(cuEventQuery(event));
  CALL(cuStreamQuery(other));
  __atomic_store_n(words, 1, __ATOMIC_SEQ_CST);
  cuStreamSynchronize(other);
  printf("after the event: %d\n", words[3]);

  CUfunction function;
  CUmodule module;
  cudaGetFuncBySymbol(&function, (void *)twice);
  CALL(cuFuncGetModule(&module, function));
  CALL(cuModuleGetFunction(&function, module, "_Z9countDownPiy"));
  CUdevprop properties;
  CALL(cuDeviceGetProperties(&properties, 0));
  printf("%d threads in warps of %d\n", properties.maxThreadsPerBlock, properties.SIMDWidth);
}

static void batches(CUstream stream) {
  int *managed;
  cudaArray_t array;
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
  cudaMallocManaged(&managed, 12 * sizeof(int));
  cudaMallocArray(&array, &format, 4, 3);
  for (int i = 0; i < 12; ++i)
    managed[i] = i;
  cudaMemcpy3DBatchOp in = {}, out = {};
  in.src.type = cudaMemcpyOperandTypePointer;
  in.src.op.ptr = {managed + 1, 6, 0, {}};
  in.dst.type = cudaMemcpyOperandTypeArray;
  in.dst.op.array = {array, {1, 1, 0}};
  in.extent = {2, 2, 1};
  CALL(cudaMemcpy3DBatchAsync(1, &in, 0, stream));
  in.srcAccessOrder = cudaMemcpySrcAccessOrderStream;
  out = {in.dst, in.src, in.extent, in.srcAccessOrder, 0};
  out.dst.op.ptr = {managed, 0, 0, {}};
  CALL(cudaMemcpy3DBatchAsync(1, &in, 0, stream));
  CALL(cudaMemcpy3DBatchAsync(1, &out, 0, stream));
  cudaStreamSynchronize(stream);
  show("through an array", std::vector<int>(managed, managed + 5));
}

int main() {
  CUcontext context;
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cuCtxGetCurrent(&context);
  nodes(context, stream);
  wholeContext(context, stream);
  batches(stream);
}

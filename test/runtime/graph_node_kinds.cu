// Conditional, child, allocation and event nodes, clones, and the objects that graphs own.
// RUN: %check-case
#include "calls.h"

#include <atomic>
#include <chrono>
#include <thread>

__managed__ int value;

__global__ void append(int digit) { value = value * 10 + digit; }
__global__ void choose(cudaGraphConditionalHandle handle, unsigned choice) {
  cudaGraphSetConditional(handle, choice);
}
__global__ void repeat_below(cudaGraphConditionalHandle handle, int limit) {
  cudaGraphSetConditional(handle, value < limit);
}
__global__ void put(int *to, int number) { *to = number; }
__global__ void take(const int *from) { value = *from; }

static cudaStream_t stream;

template <class Calls> static void capture_into(cudaGraph_t graph, Calls calls) {
  cudaStreamBeginCaptureToGraph(stream, graph, nullptr, nullptr, 0, cudaStreamCaptureModeGlobal);
  calls();
  cudaStreamEndCapture(stream, &graph);
}

static cudaGraph_t new_graph() {
  cudaGraph_t graph;
  cudaGraphCreate(&graph, 0);
  return graph;
}

static void run(const char *what, cudaGraph_t graph) {
  cudaGraphExec_t exec;
  cudaGraphInstantiate(&exec, graph);
  printf("%s:", what);
  for (int launch = 0; launch < 2; ++launch) {
    value = 0;
    cudaGraphLaunch(exec, stream);
    cudaStreamSynchronize(stream);
    printf(" %d", value);
  }
  printf(" %s\n", name(cudaGetLastError()));
  cudaGraphExecDestroy(exec);
}

static void conditional(const char *what, cudaGraphConditionalNodeType type, unsigned bodies,
                        unsigned choice) {
  cudaGraph_t graph = new_graph();
  cudaGraphConditionalHandle handle;
  cudaGraphConditionalHandleCreate(&handle, graph, choice, cudaGraphCondAssignDefault);
  cudaGraphNode_t first, node;
  size_t roots = 1;
  capture_into(graph, [&] {
    if (type == cudaGraphCondTypeWhile)
      append<<<1, 1, 0, stream>>>(9);
    else
      choose<<<1, 1, 0, stream>>>(handle, choice);
  });
  cudaGraphGetRootNodes(graph, &first, &roots);
  cudaGraphNodeParams params = {cudaGraphNodeTypeConditional};
  params.conditional.handle = handle;
  params.conditional.type = type;
  params.conditional.size = bodies;
  cudaGraphAddNode(&node, graph, &first, nullptr, 1, &params);
  for (unsigned body = 0; body < bodies; ++body)
    capture_into(params.conditional.phGraph_out[body], [&] {
      append<<<1, 1, 0, stream>>>(body + 1);
      if (type == cudaGraphCondTypeWhile)
        repeat_below<<<1, 1, 0, stream>>>(handle, 5000);
    });
  run(what, graph);
}

static void children_and_clones() {
  cudaGraph_t child = new_graph(), parent = new_graph(), clone, inner;
  cudaGraphNode_t first, second, found;
  capture_into(child, [] { append<<<1, 1, 0, stream>>>(3); });
  cudaGraphAddChildGraphNode(&first, parent, nullptr, 0, child);
  cudaGraphAddChildGraphNode(&second, parent, &first, 1, child);
  cudaGraphDestroy(child);
  cudaGraphClone(&clone, parent);
  CALL(cudaGraphNodeFindInClone(&found, second, clone));
  cudaGraphChildGraphNodeGetGraph(found, &inner);
  size_t count = 1;
  cudaGraphGetNodes(inner, &found, &count);
  cudaKernelNodeParams params;
  CALL(cudaGraphKernelNodeGetParams(found, &params));
  printf("same kernel: %d, argument: %d\n", params.func == (void *)append,
         *(int *)params.kernelParams[0]);
  int digit = 4;
  void *arguments[] = {&digit};
  params.kernelParams = arguments;
  cudaGraphKernelNodeSetParams(found, &params);
  run("parent", parent);
  run("clone", clone);
  CALL(cudaGraphDestroyNode(first));
  run("without the first", parent);
  cudaMemsetParams fill;
  CALL(cudaGraphMemsetNodeGetParams(second, &fill));
  cudaGetLastError();
}

static void allocations() {
  int *memory;
  cudaGraph_t balanced = new_graph(), leaking = new_graph();
  capture_into(balanced, [&] {
    cudaMallocAsync(&memory, sizeof(int), stream);
    put<<<1, 1, 0, stream>>>(memory, 21);
    take<<<1, 1, 0, stream>>>(memory);
    cudaFreeAsync(memory, stream);
  });
  run("allocated and freed", balanced);
  capture_into(leaking, [&] {
    cudaMallocAsync(&memory, sizeof(int), stream);
    put<<<1, 1, 0, stream>>>(memory, 22);
  });
  cudaGraphExec_t exec;
  cudaGraphInstantiate(&exec, leaking);
  CALL(cudaGraphLaunch(exec, stream));
  CALL(cudaGraphLaunch(exec, stream));
  CALL(cudaFreeAsync(memory, stream));
  CALL(cudaGraphLaunch(exec, stream));
  cudaGraphExecDestroy(exec);
  cudaGraphDestroy(leaking);
  take<<<1, 1, 0, stream>>>(memory);
  cudaStreamSynchronize(stream);
  printf("outlives its graph: %d\n", value);
  CALL(cudaFree(memory));
  cudaGetLastError();
}

static void events() {
  cudaEvent_t start, stop, inside, outside;
  for (cudaEvent_t *event : {&start, &stop, &inside, &outside})
    cudaEventCreate(event);
  cudaGraph_t graph = new_graph(), other = nullptr;
  capture_into(graph, [&] {
    cudaEventRecordWithFlags(start, stream, cudaEventRecordExternal);
    append<<<1, 1, 0, stream>>>(5);
    cudaEventRecordWithFlags(stop, stream, cudaEventRecordExternal);
  });
  run("timed", graph);
  float milliseconds;
  CALL(cudaEventElapsedTime(&milliseconds, start, stop));

  cudaEventRecord(outside, stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  CALL(cudaStreamWaitEvent(stream, outside));
  CALL(cudaStreamEndCapture(stream, &other));
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaEventRecord(inside, stream);
  CALL(cudaEventQuery(inside));
  CALL(cudaStreamEndCapture(stream, &other));
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed);
  void *memory;
  CALL(cudaMalloc(&memory, 4));
  CALL(cudaStreamEndCapture(stream, &other));
  cudaGetLastError();
}

static void user_objects() {
  static std::atomic<int> destroyed;
  const auto settled = [](int milliseconds) {
    while (milliseconds-- && !destroyed)
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    return destroyed.load();
  };
  cudaUserObject_t object;
  cudaGraph_t graph = new_graph();
  cudaGraphExec_t exec;
  cudaUserObjectCreate(
      &object, nullptr, [](void *) { ++destroyed; }, 1, cudaUserObjectNoDestructorSync);
  CALL(cudaGraphRetainUserObject(graph, object, 1, cudaGraphUserObjectMove));
  cudaGraphInstantiate(&exec, graph);
  cudaGraphDestroy(graph);
  printf("destroyed with the graph: %d\n", settled(10));
  cudaGraphExecDestroy(exec);
  printf("with its executable: %d\n", settled(2000));
}

int main() {
  cudaStreamCreate(&stream);
  conditional("if", cudaGraphCondTypeIf, 1, 7);
  conditional("if not", cudaGraphCondTypeIf, 1, 0);
  conditional("else", cudaGraphCondTypeIf, 2, 0);
  conditional("switch", cudaGraphCondTypeSwitch, 3, 2);
  conditional("switch past the end", cudaGraphCondTypeSwitch, 3, 3);
  conditional("while", cudaGraphCondTypeWhile, 1, 1);
  children_and_clones();
  allocations();
  events();
  user_objects();
}

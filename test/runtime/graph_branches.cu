// Branches of a graph that wait for each other through memory, with every kind of node.
// RUN: %cucc %s -o %t && %on-each-engine %t | diff %S/graph_branches.expected -
// RUN: CUCC_THREADS=1 %t | diff %S/graph_branches.expected -
// RUN: CUCC_SCHEDULE=shuffle %t | diff %S/graph_branches.expected -
#include "objects.h"

__global__ void takeTurn(volatile int *turn, int mine) {
  while (*turn != mine) {
  }
  *turn = mine + 1;
}
__global__ void store(volatile int *to, int value) { *to = value; }

static cudaStream_t a, b;
static int *turn;

template <class First, class Second> cudaGraph_t forked(First first, Second second) {
  cudaEvent_t event = newEvent();
  return captured(a, [&] {
    cudaEventRecord(event, a);
    cudaStreamWaitEvent(b, event);
    first();
    second();
    cudaEventRecord(event, b);
    cudaStreamWaitEvent(a, event);
  });
}

template <class Make> void trial(const char *name, Make make) {
  isolated(name, [&] {
    a = newStream(), b = newStream(), turn = pinnedInts();
    turn[1] = 1;
    cudaGraphExec_t exec = instantiated(make());
    for (int launch = 0; launch < 3; ++launch) {
      *turn = 0;
      cudaGraphLaunch(exec, a);
      const cudaError_t error = cudaStreamSynchronize(a);
      printf("  %s, turn %d\n", cudaGetErrorName(error), *turn);
    }
  });
}

static void take(cudaStream_t stream, int mine) { takeTurn<<<1, 1, 0, stream>>>(turn, mine); }

int main() {
  trial("chains take turns", [] {
    return forked([] { take(a, 1), take(a, 3), take(a, 5); },
                  [] { take(b, 0), take(b, 2), take(b, 4); });
  });
  trial("a plain kernel releases", [] {
    return forked([] { take(a, 1); },
                  [] { nothing<<<1, 1, 0, b>>>(), store<<<1, 1, 0, b>>>(turn, 1); });
  });
  trial("a copy releases", [] {
    int *one = deviceInts();
    cudaMemcpy(one, turn + 1, 4, cudaMemcpyDefault);
    return forked([] { take(a, 1); }, [=] { cudaMemcpyAsync(turn, one, 4, cudaMemcpyDefault, b); });
  });
  trial("a fill releases",
        [] { return forked([] { take(a, 1); }, [] { cudaMemsetAsync(turn, 1, 1, b); }); });
  trial("a host node releases", [] {
    return forked(
        [] { take(a, 1); },
        [] { cudaLaunchHostFunc(b, [](void *) { *(volatile int *)turn = 1; }, nullptr); });
  });
  trial("a host node waits", [] {
    return forked(
        [] {
          cudaLaunchHostFunc(
              a,
              [](void *) {
                while (!*(volatile int *)turn)
                  usleep(100);
              },
              nullptr);
        },
        [] { take(b, 0); });
  });
  trial("a stream's operation waits", [] {
    return forked([] { cuStreamWaitValue32(a, CUdeviceptr(turn), 1, 0); }, [] { take(b, 0); });
  });
  trial("child graphs", [] {
    cudaGraph_t graph;
    cudaGraphCreate(&graph, 0);
    for (int mine : {2, 0})
      cudaGraphAddChildGraphNode(out<cudaGraphNode_t>(), graph, nullptr, 0,
                                 forked([=] { take(a, mine + 1); }, [=] { take(b, mine); }));
    return graph;
  });
  trial("the body of a conditional node", [] {
    cudaGraph_t graph;
    cudaGraphCreate(&graph, 0);
    cudaGraphNodeParams params = {cudaGraphNodeTypeConditional};
    cudaGraphConditionalHandleCreate(&params.conditional.handle, graph, 1,
                                     cudaGraphCondAssignDefault);
    params.conditional.size = 1;
    cudaGraphAddNode(out<cudaGraphNode_t>(), graph, nullptr, nullptr, 0, &params);
    cudaGraphAddChildGraphNode(out<cudaGraphNode_t>(), params.conditional.phGraph_out[0], nullptr,
                               0, forked([] { take(a, 1); }, [] { take(b, 0); }));
    return graph;
  });
  trial("an event releases another stream", [] {
    static cudaEvent_t event = newEvent();
    return forked([] { take(a, 1); },
                  [] { cudaEventRecordWithFlags(event, b, cudaEventRecordExternal), take(b, 0); });
  });
}

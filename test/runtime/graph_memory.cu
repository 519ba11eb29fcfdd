// Graphs share memory that none of them has allocated, and give it back when they are trimmed.
// RUN: %cucc %s -o %t && CUCC_DEVICE_MEMORY=1G %on-each-engine %t | diff %S/graph_memory.expected -
#include "objects.h"

__global__ void store(int *to, int value) { *to = value; }
__global__ void add(int *to, const int *from) { *to += *from; }

static size_t available() {
  cudaMemGetInfo(out<size_t>(), new size_t);
  return *out<size_t>();
}
static size_t mebibytes(cudaGraphMemAttributeType attribute) {
  cudaDeviceGetGraphMemAttribute(0, attribute, out<size_t>());
  return *out<size_t>() >> 20;
}
static void showSizes(const char *when) {
  printf("  %s: used %zu, reserved %zu\n", when, mebibytes(cudaGraphMemAttrUsedMemCurrent),
         mebibytes(cudaGraphMemAttrReservedMemCurrent));
}
static int typeOf(void *pointer) {
  cudaPointerGetAttributes(out<cudaPointerAttributes>(), pointer);
  return out<cudaPointerAttributes>()->type;
}
static cudaGraph_t usingMemory(cudaStream_t s, size_t bytes, int *total, int **kept = nullptr) {
  return captured(s, [=] {
    int *memory;
    cudaMallocAsync(&memory, bytes, s);
    store<<<1, 1, 0, s>>>(memory + bytes / 4 - 1, 1);
    add<<<1, 1, 0, s>>>(total, memory + bytes / 4 - 1);
    if (kept)
      *kept = memory;
    else
      cudaFreeAsync(memory, s);
  });
}

int main() {
  isolated("between graphs", [] {
    cudaStream_t s = newStream();
    int *total = pinnedInts();
    const size_t bytes = available() / 4 >> 21 << 21;
    cudaGraphExec_t graphs[8];
    for (cudaGraphExec_t &graph : graphs)
      graph = instantiated(usingMemory(s, bytes, total));
    for (cudaGraphExec_t graph : graphs)
      cudaGraphLaunch(graph, s);
    SHOW(cudaStreamSynchronize(s));
    SHOW(cudaGetLastError());
    SHOW(*total);
    SHOW(cudaDeviceGraphMemTrim(0));
    showSizes("trimmed");
    SHOW(cudaGraphLaunch(graphs[0], s));
    SHOW(cudaStreamSynchronize(s));
    SHOW(*total);
  });
  isolated("sizes", [] {
    cudaStream_t s = newStream();
    int *total = pinnedInts(), *kept;
    cudaGraphExec_t a = instantiated(usingMemory(s, 64 << 20, total)),
                    b = instantiated(usingMemory(s, 128 << 20, total));
    cudaGraph_t keeping = usingMemory(s, 64 << 20, total, &kept);
    cudaGraphExec_t c = instantiated(keeping);
    showSizes("instantiated");
    SHOW(typeOf(kept));
    SHOW(cudaFreeAsync(kept, s));
    cudaGraphUpload(a, s), cudaStreamSynchronize(s), showSizes("uploaded");
    cudaGraphLaunch(a, s), cudaStreamSynchronize(s), showSizes("a");
    cudaGraphLaunch(b, s), cudaStreamSynchronize(s), showSizes("b");
    cudaGraphLaunch(c, s), cudaStreamSynchronize(s), showSizes("c");
    SHOW(typeOf(kept));
    SHOW(cudaGraphLaunch(c, s));
    cudaGraphLaunch(b, s), cudaStreamSynchronize(s), showSizes("b beside c");
    cudaDeviceGraphMemTrim(0), showSizes("trimmed");
    SHOW(cudaFree(kept));
    SHOW(cudaFree(kept));
    SHOW(typeOf(kept));
    showSizes("freed");
    cudaGraphExec_t freeing = instantiated(captured(s, [&] { SHOW(cudaFreeAsync(kept, s)); }));
    SHOW(cudaGraphLaunch(freeing, s));
    SHOW(cudaGraphLaunch(c, s));
    SHOW(cudaGraphLaunch(freeing, s));
    SHOW(cudaGraphLaunch(freeing, s));
    cudaStreamSynchronize(s);
    cudaGraphExecDestroy(a), cudaGraphExecDestroy(b), showSizes("destroyed");
    cudaDeviceGraphMemTrim(0), showSizes("trimmed");
  });
  isolated("addresses", [] {
    cudaStream_t s = newStream();
    char *p[5];
    cudaGraph_t graph = captured(s, [&] {
      cudaMallocAsync(&p[0], 64 << 20, s);
      cudaFreeAsync(p[0], s);
      cudaMallocAsync(&p[1], 64 << 20, s);
      cudaFreeAsync(p[1], s);
      cudaMallocAsync(&p[2], 32 << 20, s);
      cudaMallocAsync(&p[3], 32 << 20, s);
      cudaFreeAsync(p[2], s);
      cudaFreeAsync(p[3], s);
      cudaMallocAsync(&p[4], 64 << 20, s);
    });
    for (char *each : p)
      SHOW((each - p[0]) >> 20);
    SHOW(cudaGraphLaunch(instantiated(graph), s));
    cudaStreamSynchronize(s), showSizes("launched");
    SHOW(cudaFree(p[4]));
  });
  isolated("too much", [] {
    cudaStream_t s = newStream();
    const size_t bytes = available() / 3 * 2;
    cudaGraph_t graph = captured(s, [&] {
      SHOW(cudaMallocAsync(out<void *>(), bytes, s));
      SHOW(cudaMallocAsync(out<void *>(), bytes, s));
    });
    SHOW(cudaGraphLaunch(instantiated(graph), s));
    SHOW(cudaStreamSynchronize(s));
  });
  isolated("updates", [] {
    cudaStream_t s = newStream();
    int *total = pinnedInts();
    cudaGraph_t first = usingMemory(s, 4096, total);
    cudaGraphExec_t exec = instantiated(first);
    SHOW(cudaGraphLaunch(exec, s));
    SHOW(cudaGraphExecUpdate(exec, usingMemory(s, 4096, total + 1),
                             out<cudaGraphExecUpdateResultInfo>()));
    SHOW(cudaGraphLaunch(exec, s));
    SHOW(cudaGraphExecUpdate(exec, usingMemory(s, 64 << 20, total + 2),
                             out<cudaGraphExecUpdateResultInfo>()));
    SHOW(cudaGraphLaunch(exec, s));
    cudaStreamSynchronize(s);
    printf("  %d %d %d\n", total[0], total[1], total[2]);
  });
}

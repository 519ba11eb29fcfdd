// Stream capture records a fork and join without running it; illegal calls invalidate a capture.
// RUN: %check-case
#include <cstdio>

#define SHOW(call) printf("  %-58s %s\n", #call, cudaGetErrorName(call))

__global__ void affine(int *out, const int *in, int scale, int add) { *out = *in * scale + add; }
__global__ void join(int *v) { v[0] = v[1] + v[2]; }

static void status(const char *what, cudaStream_t stream) {
  const char *names[] = {"none", "active", "invalidated"};
  cudaStreamCaptureStatus s = cudaStreamCaptureStatusNone;
  cudaStreamIsCapturing(stream, &s);
  printf("  %s: capture %s\n", what, names[s]);
}

template <class F> static void during_capture(const char *what, cudaStream_t stream, F call) {
  cudaGraph_t graph = nullptr;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaError_t inner = call();
  cudaError_t end = cudaStreamEndCapture(stream, &graph);
  printf("%s\n  call=%s end=%s graph=%d\n", what, cudaGetErrorName(inner), cudaGetErrorName(end),
         graph != nullptr);
  cudaGetLastError();
}

int main() {
  int *v, *host, *extra;
  cudaStream_t a, b;
  cudaEvent_t forked, joined;
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  cudaMalloc(&v, 3 * sizeof(int));
  cudaMemset(v, 0, 3 * sizeof(int));
  cudaMallocHost(&host, sizeof(int));
  *host = -1;
  cudaStreamCreate(&a);
  cudaStreamCreate(&b);
  cudaEventCreate(&forked);
  cudaEventCreate(&joined);

  puts("diamond");
  SHOW(cudaStreamBeginCapture(a, cudaStreamCaptureModeGlobal));
  affine<<<1, 1, 0, a>>>(v, v, 1, 1);
  cudaEventRecord(forked, a);
  status("b before the fork", b);
  cudaStreamWaitEvent(b, forked);
  status("b after the fork", b);
  affine<<<1, 1, 0, a>>>(v + 1, v, 2, 0);
  affine<<<1, 1, 0, b>>>(v + 2, v, 3, 7);
  cudaEventRecord(joined, b);
  cudaStreamWaitEvent(a, joined);
  join<<<1, 1, 0, a>>>(v);
  cudaMemcpyAsync(host, v, sizeof(int), cudaMemcpyDeviceToHost, a);
  SHOW(cudaStreamEndCapture(a, &graph));
  status("b after the end", b);
  size_t nodes = 0, edges = 0, roots = 0;
  cudaGraphGetNodes(graph, nullptr, &nodes);
  cudaGraphGetEdges(graph, nullptr, nullptr, nullptr, &edges);
  cudaGraphGetRootNodes(graph, nullptr, &roots);
  cudaDeviceSynchronize();
  printf("  nodes=%zu edges=%zu roots=%zu result so far=%d\n", nodes, edges, roots, *host);
  SHOW(cudaGraphInstantiate(&exec, graph));
  SHOW(cudaGraphDestroy(graph));
  for (int i = 0; i < 3; i++) {
    cudaGraphLaunch(exec, b);
    cudaStreamSynchronize(b);
    printf("  launch %d: %d\n", i, *host);
  }

  during_capture("stream synchronise", a, [&] { return cudaStreamSynchronize(a); });
  during_capture("stream query", a, [&] { return cudaStreamQuery(a); });
  during_capture("device synchronise", a, [&] { return cudaDeviceSynchronize(); });
  during_capture("cudaMalloc", a, [&] { return cudaMalloc(&extra, 4); });
  during_capture("legacy stream copy", a,
                 [&] { return cudaMemcpy(host, v, 4, cudaMemcpyDeviceToHost); });
  during_capture("second begin", a,
                 [&] { return cudaStreamBeginCapture(a, cudaStreamCaptureModeGlobal); });
  during_capture("fork never joined", a, [&] {
    cudaEventRecord(forked, a);
    cudaStreamWaitEvent(b, forked);
    return cudaMemsetAsync(v, 0, 4, b);
  });
  puts("outside a capture");
  SHOW(cudaStreamEndCapture(a, &graph));
  SHOW(cudaStreamBeginCapture(0, cudaStreamCaptureModeGlobal));
  SHOW(cudaStreamSynchronize(a));
  return 0;
}

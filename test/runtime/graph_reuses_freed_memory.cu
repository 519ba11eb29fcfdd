// A graph allocates and frees sixteen buffers of different sizes in turn. Each is an eighth of the free memory.
// RUN: %check-case
#include "case.h"

static const char *wait() { return cudaGetErrorName(cudaDeviceSynchronize()); }

int main() {
  size_t available, total;
  cudaMemGetInfo(&available, &total);
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaError_t error = cudaSuccess;
  for (int i = 0; i < 16 && !error; ++i) {
    void *p;
    error = cudaMallocAsync(&p, available / 8 - i * (size_t(4) << 20), stream);
    if (!error)
      cudaMemsetAsync(p, 0, 4, stream), cudaFreeAsync(p, stream);
  }
  cudaGraph_t graph;
  cudaStreamEndCapture(stream, &graph);
  cudaGraphExec_t exec;
  if (!error)
    error = cudaGraphInstantiate(&exec, graph, 0);
  if (!error)
    error = cudaGraphLaunch(exec, stream);
  printf("launch: %s\n", cudaGetErrorName(error));
  printf("wait: %s\n", wait());
}

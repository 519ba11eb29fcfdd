// Which calls on unrelated, idle objects does a capture in the global mode forbid?
// RUN: %check-case
#include <cstdio>
#include <cstdlib>
#include <functional>

cudaStream_t captured, other;

void trial(const char *name, std::function<cudaError_t()> call) {
  cudaStreamBeginCapture(captured, cudaStreamCaptureModeGlobal);
  cudaError_t result = call();
  cudaGraph_t graph;
  cudaError_t end = cudaStreamEndCapture(captured, &graph);
  cudaGetLastError();
  printf("%-48s %s, end %s\n", name, cudaGetErrorName(result), cudaGetErrorName(end));
  cudaDeviceSynchronize();
}
#define TRIAL(call) trial(#call, [&] { return call; })

int main() {
  cudaStreamCreateWithFlags(&captured, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking);
  cudaEvent_t event;
  cudaEventCreate(&event);
  cudaEventRecord(event, other);
  int host = 0, *device, *pooled, *spare;
  float time;
  cudaMalloc(&device, 4);
  cudaMallocAsync(&pooled, 4, other);
  void *page = aligned_alloc(4096, 4096);
  cudaArray_t array;
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaDeviceSynchronize();
  TRIAL(cudaEventQuery(event));
  TRIAL(cudaEventSynchronize(event));
  TRIAL(cudaEventElapsedTime(&time, event, event));
  TRIAL(cudaStreamQuery(other));
  TRIAL(cudaStreamSynchronize(other));
  TRIAL(cudaMemcpy(&host, device, 4, cudaMemcpyDefault));
  TRIAL(cudaMemset(device, 0, 4));
  TRIAL(cudaMallocAsync(&spare, 4, other));
  TRIAL(cudaFreeAsync(pooled, other));
  TRIAL(cudaHostRegister(page, 4096, 0));
  TRIAL(cudaMallocArray(&array, &format, 8, 8));
  TRIAL(cudaFree(nullptr));

  // An event whose last recording was in a capture that has ended.
  cudaGraph_t graph;
  cudaStreamBeginCapture(captured, cudaStreamCaptureModeGlobal);
  cudaEventRecord(event, captured);
  cudaStreamEndCapture(captured, &graph);
  printf("afterwards: query %s", cudaGetErrorName(cudaEventQuery(event)));
  printf(", synchronise %s", cudaGetErrorName(cudaEventSynchronize(event)));
  printf(", time %s\n", cudaGetErrorName(cudaEventElapsedTime(&time, event, event)));
}

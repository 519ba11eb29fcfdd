// Which streams wait for which: legacy default, blocking, non-blocking and per-thread streams.
// RUN: %check-case
#include <atomic>
#include <chrono>
#include <cstdio>
#include <thread>

static std::atomic<bool> gate_open;
static volatile int *done;

static void nap() { std::this_thread::sleep_for(std::chrono::milliseconds(1)); }

static void CUDART_CB gate(void *) {
  for (int ms = 0; ms < 4000 && !gate_open; ms++)
    nap();
}

__global__ void mark(volatile int *flag) { *flag = 1; }

// Holds `held` behind the gate and reports whether a kernel in `other` runs meanwhile.
static void probe(const char *what, cudaStream_t held, cudaStream_t other, int patience_ms) {
  gate_open = false;
  *done = 0;
  cudaLaunchHostFunc(held, gate, nullptr);
  mark<<<1, 1, 0, other>>>(done);
  for (int ms = 0; ms < patience_ms && !*done; ms++)
    nap();
  int early = *done;
  gate_open = true;
  cudaError_t e = cudaDeviceSynchronize();
  printf("%-40s %-9s finally=%d %s\n", what, early ? "overtakes" : "waits", *done,
         cudaGetErrorName(e));
}

int main() {
  cudaStream_t blocking, blocking2, nonblocking;
  cudaStreamCreate(&blocking);
  cudaStreamCreate(&blocking2);
  cudaStreamCreateWithFlags(&nonblocking, cudaStreamNonBlocking);
  cudaHostAlloc((void **)&done, sizeof(int), cudaHostAllocMapped);
  mark<<<1, 1>>>(done); // loads the kernel, which may synchronise
  cudaDeviceSynchronize();

  const int brief = 25, ample = 2000;
  probe("same stream", nonblocking, nonblocking, brief);
  probe("legacy after blocking", blocking, 0, brief);
  probe("blocking after legacy", 0, blocking, brief);
  probe("per-thread after legacy", cudaStreamLegacy, cudaStreamPerThread, brief);
  probe("legacy after per-thread", cudaStreamPerThread, cudaStreamLegacy, brief);
  probe("blocking after another blocking", blocking, blocking2, ample);
  probe("non-blocking after legacy", 0, nonblocking, ample);
  probe("legacy after non-blocking", nonblocking, 0, ample);
  probe("per-thread after blocking", blocking, cudaStreamPerThread, ample);

  unsigned flags = 9;
  cudaStreamGetFlags(blocking, &flags);
  printf("blocking flags: %u\n", flags);
  cudaStreamGetFlags(nonblocking, &flags);
  printf("non-blocking flags: %u\n", flags);
  printf("bad flags: %s\n", cudaGetErrorName(cudaStreamCreateWithFlags(&blocking2, 64)));
  printf("destroy stream 0: %s\n", cudaGetErrorName(cudaStreamDestroy(0)));
  return 0;
}

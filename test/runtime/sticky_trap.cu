// __trap ends the kernel, drops the work queued behind it, and fails all streams and threads.
// RUN: %check-case
// FINDS: fault
#include <cstdio>
#include <thread>

#define SHOW(call) printf("%-40s %s\n", #call, cudaGetErrorName(call))

__global__ void store(volatile int *slot, int value) { *slot = value; }

__global__ void trap_in_one_thread(volatile int *slot, int victim) {
  if (threadIdx.x == victim) {
    __trap();
    *slot = 2;
  }
}

int main() {
  int *slots;
  cudaStream_t failing, other;
  cudaEvent_t event;
  cudaHostAlloc(&slots, 3 * sizeof(int), cudaHostAllocMapped);
  slots[0] = slots[1] = slots[2] = 0;
  cudaStreamCreateWithFlags(&failing, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking);
  cudaEventCreate(&event);

  store<<<1, 1, 0, failing>>>(slots, 1);
  trap_in_one_thread<<<1, 64, 0, failing>>>(slots + 1, -1);
  SHOW(cudaStreamSynchronize(failing));

  trap_in_one_thread<<<1, 64, 0, failing>>>(slots + 1, 37);
  store<<<1, 1, 0, failing>>>(slots + 2, 3);
  SHOW(cudaStreamSynchronize(failing));
  printf("earlier kernel=%d after the trap=%d later kernel=%d\n", slots[0], slots[1], slots[2]);

  SHOW(cudaStreamSynchronize(other));
  SHOW(cudaStreamQuery(other));
  SHOW(cudaEventRecord(event, other));
  std::thread([] {
    void *p;
    puts("in a second host thread");
    SHOW(cudaMalloc(&p, 16));
    SHOW(cudaDeviceSynchronize());
  }).join();
  return 0;
}

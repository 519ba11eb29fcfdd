// Exporting one allocation must not disturb another thread's work on another.
// RUN: %check-case
#include <atomic>
#include <cstdio>
#include <thread>

__global__ void increment(unsigned *counter) { ++*counter; }

int main() {
  unsigned *counter, launched = 0, counted;
  void *exported;
  cudaMalloc(&counter, 4);
  cudaMalloc(&exported, 24 << 20);
  cudaMemset(counter, 0, 4);
  cudaMemset(exported, 1, 24 << 20);
  cudaDeviceSynchronize();
  std::atomic<int> phase{0};
  std::thread other([&] {
    for (; phase != 2; ++launched) {
      increment<<<1, 1, 0, cudaStreamPerThread>>>(counter);
      cudaStreamSynchronize(cudaStreamPerThread);
      int waiting = 0;
      phase.compare_exchange_strong(waiting, 1);
    }
  });
  while (phase == 0)
    std::this_thread::yield();
  cudaIpcMemHandle_t handle;
  printf("export %d\n", cudaIpcGetMemHandle(&handle, exported));
  phase = 2;
  other.join();
  cudaMemcpy(&counted, counter, 4, cudaMemcpyDeviceToHost);
  printf("every increment is kept %d\n", counted == launched);
}

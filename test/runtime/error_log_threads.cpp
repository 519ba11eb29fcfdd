// Threads may be refused at once. No message is lost, and a callback that has been unregistered is
// no longer running.
// RUN: g++ -I%prefix/include %s -L%prefix/lib64 -lcudart -pthread -o %t && %t | FileCheck %s
// CHECK: 2000 logged, 2000 delivered, 0 late
#include <atomic>
#include <cstdio>
#include <cuda_runtime_api.h>
#include <thread>

static std::atomic<int> delivered, late;
static std::atomic<bool> isRegistered;

static void count(void *, cudaLogLevel, char *, size_t) { ++delivered; }
static void checkRegistered(void *, cudaLogLevel, char *, size_t) {
  std::this_thread::yield();
  late += !isRegistered;
}

int main() {
  cudaLogsRegisterCallback(count, nullptr, nullptr);
  std::thread threads[4];
  for (std::thread &thread : threads)
    thread = std::thread([] {
      for (int i = 0; i < 500; ++i)
        cudaRuntimeGetVersion(nullptr);
    });
  for (int i = 0; i < 20; ++i) {
    cudaLogsCallbackHandle handle;
    isRegistered = true;
    cudaLogsRegisterCallback(checkRegistered, nullptr, &handle);
    std::this_thread::yield();
    cudaLogsUnregisterCallback(handle);
    isRegistered = false;
  }
  for (std::thread &thread : threads)
    thread.join();
  cudaLogIterator logged;
  cudaLogsCurrent(&logged, 0);
  printf("%u logged, %d delivered, %d late\n", logged, delivered.load(), late.load());
}

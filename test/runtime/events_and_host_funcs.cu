// Events order streams and report pending work; host functions run in stream order.
// RUN: %check-case
#include <atomic>
#include <chrono>
#include <cstdio>
#include <string>
#include <thread>

#define SHOW(call) printf("  %-52s %s\n", #call, cudaGetErrorName(call))

static std::atomic<bool> gate_open;
static std::string order;
static std::thread::id callback_thread;

static void CUDART_CB gate(void *) {
  for (int ms = 0; ms < 4000 && !gate_open; ms++)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

static void CUDART_CB note(void *text) {
  order += (const char *)text;
  callback_thread = std::this_thread::get_id();
}

static void CUDART_CB old_style(cudaStream_t, cudaError_t status, void *) {
  order += cudaGetErrorName(status);
}

int main() {
  cudaStream_t a, b;
  cudaEvent_t start, stop, untimed;
  float ms = -1;
  cudaStreamCreateWithFlags(&a, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&b, cudaStreamNonBlocking);
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming);

  puts("never recorded");
  SHOW(cudaEventQuery(stop));
  SHOW(cudaEventSynchronize(stop));
  SHOW(cudaStreamWaitEvent(b, stop));
  SHOW(cudaEventElapsedTime(&ms, start, stop));
  cudaGetLastError();

  cudaEventRecord(start, a);
  cudaEventSynchronize(start);
  cudaLaunchHostFunc(a, gate, nullptr);
  cudaLaunchHostFunc(a, note, (void *)"a1 ");
  cudaLaunchHostFunc(a, note, (void *)"a2 ");
  cudaEventRecord(stop, a);
  cudaStreamWaitEvent(b, stop);
  cudaLaunchHostFunc(b, note, (void *)"b1 ");
  cudaStreamAddCallback(b, old_style, nullptr, 0);
  cudaEventRecord(untimed, b);

  puts("pending");
  SHOW(cudaEventQuery(start));
  SHOW(cudaEventQuery(stop));
  SHOW(cudaStreamQuery(a));
  SHOW(cudaStreamQuery(b));
  SHOW(cudaGetLastError());
  SHOW(cudaEventElapsedTime(&ms, start, stop));

  gate_open = true;
  puts("released");
  SHOW(cudaEventSynchronize(untimed));
  SHOW(cudaEventQuery(stop));
  SHOW(cudaEventElapsedTime(&ms, start, stop));
  printf("elapsed is positive: %d\n", ms > 0);
  SHOW(cudaEventElapsedTime(&ms, start, untimed));
  SHOW(cudaEventRecord(nullptr, a));
  printf("order: %s\n", order.c_str());
  printf("ran on the calling thread: %d\n", callback_thread == std::this_thread::get_id());
  return 0;
}

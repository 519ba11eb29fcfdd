// Many threads use many streams, allocations, events and graphs, and give all the memory back.
// thread-sanitizer.test runs it on a runtime that is built with ThreadSanitizer.
// RUN: %cucc -c %s -o %t.o && cucc %t.o -o %t && %on-each-engine %t | FileCheck %s
// RUN: g++ -fsanitize=leak %t.o -L%prefix/lib64 -lcudart -o %t.leaks
// RUN: CUCC_THREADS=4 %t.leaks | FileCheck %s
// CHECK: wrong results: 0, bytes leaked: 0
#include "case.h"

#include <atomic>
#include <random>
#include <thread>

constexpr int kThreads = 6, kRounds = 40, kSteps = 12, kBlocks = 24, kBlockSize = 64;
constexpr int kCount = kBlocks * kBlockSize;

__global__ void rotate_and_increment(int *data) {
  const int first = blockIdx.x * blockDim.x, value = data[first + (threadIdx.x + 1) % blockDim.x];
  __syncthreads();
  data[first + threadIdx.x] = value + 1;
}

static void increment(int *data, cudaStream_t stream) {
  rotate_and_increment<<<kBlocks, kBlockSize, 0, stream>>>(data);
}

static void incrementByGraph(int *data, cudaStream_t stream) {
  cudaStream_t capturing;
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  check(cudaStreamCreateWithFlags(&capturing, cudaStreamNonBlocking));
  check(cudaStreamBeginCapture(capturing, cudaStreamCaptureModeRelaxed));
  increment(data, capturing);
  check(cudaStreamEndCapture(capturing, &graph));
  check(cudaGraphInstantiate(&exec, graph));
  check(cudaGraphLaunch(exec, stream));
  check(cudaGraphExecDestroy(exec));
  check(cudaGraphDestroy(graph));
  check(cudaStreamDestroy(capturing));
}

/// Passes one array from stream to stream, and returns whether every step was taken in order.
static bool round(std::minstd_rand &random) {
  cudaStream_t streams[] = {cudaStreamLegacy, cudaStreamPerThread, nullptr, nullptr};
  cudaEvent_t event;
  check(cudaStreamCreate(&streams[2]));
  check(cudaStreamCreateWithFlags(&streams[3], cudaStreamNonBlocking));
  check(cudaEventCreateWithFlags(&event, random() % 2 ? cudaEventDisableTiming : 0));
  cudaStream_t stream = streams[random() % 4];
  int *data, callbacks = 0;
  const size_t bytes = kCount * sizeof *data;
  check(random() % 2 ? cudaMalloc(&data, bytes) : cudaMallocAsync(&data, bytes, stream));
  check(cudaMemsetAsync(data, 0, bytes, stream));
  for (int step = 0; step < kSteps; ++step) {
    check(cudaEventRecord(event, stream));
    stream = streams[random() % 4];
    check(random() % 4 ? cudaStreamWaitEvent(stream, event) : cudaEventSynchronize(event));
    (random() % 4 ? increment : incrementByGraph)(data, stream);
    if (step % 4 == 0)
      check(cudaLaunchHostFunc(
          stream, [](void *count) { ++*static_cast<int *>(count); }, &callbacks));
  }
  std::vector<int> host(kCount);
  check(cudaMemcpyAsync(host.data(), data, bytes, cudaMemcpyDeviceToHost, stream));
  check(random() % 2 ? cudaFree(data) : cudaFreeAsync(data, stream));
  check(cudaEventDestroy(event));
  check(cudaStreamDestroy(streams[2]));
  check(cudaStreamDestroy(streams[3]));
  return host == std::vector<int>(kCount, kSteps) && callbacks == kSteps / 4;
}

int main() {
  size_t before, after;
  check(cudaMemGetInfo(&before, nullptr));
  std::atomic<int> wrong{0};
  std::vector<std::thread> threads;
  for (int seed = 1; seed <= kThreads; ++seed)
    threads.emplace_back([&wrong, seed] {
      std::minstd_rand random(seed);
      for (int i = 0; i < kRounds; ++i)
        wrong += !round(random);
    });
  for (std::thread &thread : threads)
    thread.join();

  // Far more launches than a stream holds at once.
  {
    Buffer<int> data(kCount);
    for (int i = 0; i < 9000; ++i)
      rotate_and_increment<<<1, 1>>>(data.p);
    wrong += data.get()[0] != 9000;
  }
  check(cudaDeviceSynchronize());
  check(cudaMemGetInfo(&after, nullptr));
  printf("wrong results: %d, bytes leaked: %zu\n", wrong.load(), before - after);
}

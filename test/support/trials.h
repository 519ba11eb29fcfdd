// Trials of the runtime's rules: calls that print their status, and processes of their own.
#pragma once

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cuda.h>
#include <cuda_runtime.h>
#include <sys/wait.h>
#include <unistd.h>

#define SHOW(...) printf("  %s: %lld\n", #__VA_ARGS__, (long long)(__VA_ARGS__))

// Runs `body` in a child process. The parent must not have called CUDA.
template <class Body> void isolated(const char *name, Body body) {
  setvbuf(stdout, nullptr, _IOLBF, 0);
  puts(name);
  if (fork() == 0) {
    alarm(200);
    body();
    _exit(0);
  }
  int status;
  wait(&status);
  if (status)
    printf("  ended with status %d\n", status);
}

inline cudaStream_t newStream(unsigned flags = cudaStreamNonBlocking) {
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, flags);
  return stream;
}

inline int *deviceInts(size_t count = 1024) {
  int *memory;
  cudaMalloc(&memory, count * sizeof(int));
  cudaMemset(memory, 0, count * sizeof(int));
  cudaStreamSynchronize(nullptr);
  return memory;
}

inline int *pinnedInts(size_t count = 1024) {
  int *memory;
  cudaMallocHost(&memory, count * sizeof(int));
  for (size_t i = 0; i < count; ++i)
    memory[i] = 0;
  return memory;
}

template <class Body> cudaGraph_t captured(cudaStream_t stream, Body body) {
  cudaGraph_t graph = nullptr;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  body();
  cudaStreamEndCapture(stream, &graph);
  return graph;
}

inline cudaGraphExec_t instantiated(cudaGraph_t graph, unsigned long long flags = 0) {
  cudaGraphExec_t exec = nullptr;
  if (cudaError_t error = cudaGraphInstantiate(&exec, graph, flags))
    printf("  instantiation: %s\n", cudaGetErrorName(error));
  return exec;
}

// Whether `call` waits for the earlier work of `stream`. A busy machine can make any call seem to
// wait for a short time, so the stream is held for longer and longer.
template <class Call> bool waitsFor(cudaStream_t stream, Call call) {
  static std::atomic<int> left;
  for (int milliseconds : {2, 10, 40}) {
    left = milliseconds;
    const auto hold = [](void *) {
      while (--left > 0)
        usleep(1000);
    };
    cudaLaunchHostFunc(stream, hold, nullptr);
    call();
    const bool wasHeld = left.exchange(0) > 0;
    cudaStreamSynchronize(stream);
    if (wasHeld)
      return false;
  }
  return true;
}

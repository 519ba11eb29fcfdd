// In random graphs, no node starts before its dependencies end, and live allocations never overlap.
// Host nodes sleep, so that other branches start beside them.
// RUN: %cucc %s -o %t && %on-each-engine %t | FileCheck %s
// RUN: CUCC_SCHEDULE=shuffle %t | FileCheck %s
// CHECK: 0 early nodes, 0 damaged words, cudaSuccess
// CHECK-NEXT: addresses were reused: 1
#include "objects.h"

#include <random>
#include <set>
#include <vector>

constexpr int kStreams = 4, kSteps = 80;

struct Results {
  int early, damaged;
  int progress[kStreams];
};

// How far each stream must have got.
struct Clock {
  int steps[kStreams];
};

__global__ void advance(Results *results, Clock known, int stream) {
  for (int i = 0; i < kStreams; ++i)
    if (atomicAdd(results->progress + i, 0) < known.steps[i])
      atomicAdd(&results->early, 1);
  atomicAdd(results->progress + stream, 1);
}

__global__ void verify(Results *results, const int *words, size_t count, int byte) {
  for (size_t i = threadIdx.x; i < count; i += blockDim.x)
    if (words[i] != byte * 0x01010101)
      atomicAdd(&results->damaged, 1);
}

struct Live {
  int *words;
  size_t count;
  int byte;
};

struct Builder {
  void follow(int stream, int other) {
    cudaEventRecord(event, streams[other]);
    cudaStreamWaitEvent(streams[stream], event);
    for (int i = 0; i < kStreams; ++i)
      clocks[stream].steps[i] = std::max(clocks[stream].steps[i], clocks[other].steps[i]);
  }

  void allocate(int stream, int byte) {
    Live made{nullptr, 1 + random() % 3000, byte};
    cudaMallocAsync(&made.words, made.count * sizeof(int), streams[stream]);
    cudaMemsetAsync(made.words, byte, made.count * sizeof(int), streams[stream]);
    reuses += !addresses.insert(made.words).second;
    live[stream].push_back(made);
  }

  void release(int stream) {
    const auto chosen = live[stream].begin() + random() % live[stream].size();
    verify<<<1, 32, 0, streams[stream]>>>(results, chosen->words, chosen->count, chosen->byte);
    cudaFreeAsync(chosen->words, streams[stream]);
    live[stream].erase(chosen);
  }

  void addStep(int step) {
    const int stream = random() % kStreams, choice = random() % 20;
    if (choice < 4)
      follow(stream, random() % kStreams);
    else if (choice == 4)
      cudaLaunchHostFunc(streams[stream], [](void *) { usleep(6000); }, nullptr);
    else if (choice == 5)
      cudaEventRecordWithFlags(newEvent(), streams[stream], cudaEventRecordExternal);
    else if (choice < 13)
      allocate(stream, step + 1);
    else if (!live[stream].empty())
      release(stream);
    advance<<<1, 1, 0, streams[stream]>>>(results, clocks[stream], stream);
    ++clocks[stream].steps[stream];
  }

  cudaGraph_t build() {
    addresses.clear();
    std::fill_n(clocks, kStreams, Clock{});
    return captured(streams[0], [&] {
      cudaMemsetAsync(results->progress, 0, sizeof results->progress, streams[0]);
      for (int stream = 1; stream < kStreams; ++stream)
        follow(stream, 0);
      for (int step = 0; step < kSteps; ++step)
        addStep(step);
      for (int stream = 0; stream < kStreams; ++stream) {
        while (!live[stream].empty())
          release(stream);
        follow(0, stream);
      }
    });
  }

  std::minstd_rand random{1};
  cudaStream_t streams[kStreams] = {newStream(), newStream(), newStream(), newStream()};
  cudaEvent_t event = newEvent();
  Results *results = (Results *)pinnedInts();
  Clock clocks[kStreams];
  std::vector<Live> live[kStreams];
  std::set<int *> addresses;
  int reuses = 0;
};

int main() {
  Builder builder;
  for (int i = 0; i < 8; ++i) {
    cudaGraphExec_t exec = instantiated(builder.build());
    for (int launch = 0; launch < 2; ++launch)
      cudaGraphLaunch(exec, builder.streams[0]);
    cudaStreamSynchronize(builder.streams[0]);
  }
  printf("%d early nodes, %d damaged words, %s\n", builder.results->early, builder.results->damaged,
         cudaGetErrorName(cudaGetLastError()));
  printf("addresses were reused: %d\n", builder.reuses > 0);
}

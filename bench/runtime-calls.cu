// Times the runtime's common calls, and large copies and fills beside the C library's. Each is
// timed again with many allocations, streams and events alive, which should change nothing.
//
//   cucc -O2 bench/runtime-calls.cu -o runtime-calls -lcuda && ./runtime-calls
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <cuda.h>
#include <functional>
#include <thread>
#include <vector>

__global__ void nothing() {}
__global__ void increment(int *data) { ++data[blockIdx.x * blockDim.x + threadIdx.x]; }

namespace {

struct Measure {
  const char *name;
  int repeats; ///< In one sample, which ends with the device idle.
  std::function<void()> call;
  std::chrono::milliseconds idleBefore{}; ///< Each sample follows a pause of this length.
};

/// The median over the samples that fit in a fifth of a second.
double nanosecondsPerCall(const Measure &measure) {
  using Clock = std::chrono::steady_clock;
  std::vector<double> samples;
  for (const auto start = Clock::now();
       samples.size() < 5 || Clock::now() - start < std::chrono::milliseconds(200);) {
    if (measure.idleBefore.count())
      std::this_thread::sleep_for(measure.idleBefore);
    const auto before = Clock::now();
    for (int i = 0; i < measure.repeats; ++i)
      measure.call();
    cudaDeviceSynchronize();
    samples.push_back(std::chrono::duration<double, std::nano>(Clock::now() - before).count() /
                      measure.repeats);
  }
  std::sort(samples.begin(), samples.end());
  return samples[samples.size() / 2];
}

void createLiveObjects(int count) {
  constexpr int kAllocationsPerStream = 10;
  cudaStream_t stream;
  for (int i = 0; i < count; ++i) {
    void *memory;
    cudaEvent_t event;
    cudaMalloc(&memory, 256);
    if (i % kAllocationsPerStream == 0)
      cudaStreamCreate(&stream);
    cudaEventCreate(&event);
    cudaMemsetAsync(memory, 0, 4, stream);
    cudaEventRecord(event, stream);
  }
  cudaDeviceSynchronize();
}

} // namespace

int main() {
  constexpr size_t kLarge = 256 << 20;
  constexpr int kGraphNodes = 100, kLiveObjects = 100000;
  int *data, word = 0;
  void *memory;
  cudaStream_t stream;
  cudaEvent_t event;
  cudaFunction_t function;
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  std::vector<char> host(kLarge, 1), other(kLarge, 2);
  cudaMalloc(&data, kLarge);
  cudaMemset(data, 0, kLarge);
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cudaEventCreate(&event);
  cudaGetFuncBySymbol(&function, (void *)nothing);
  const auto launchChain = [&] {
    for (int i = 0; i < kGraphNodes; ++i)
      increment<<<4, 64, 0, stream>>>(data);
  };
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  launchChain();
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&exec, graph);

  const Measure measures[] = {
      {"empty launch and synchronize", 1000, [] { nothing<<<1, 32>>>(), cudaDeviceSynchronize(); }},
      {"the same once the workers sleep", 1, [] { nothing<<<1, 32>>>(); },
       std::chrono::milliseconds(3)},
      {"cuLaunchKernel and synchronize", 1000,
       [&] {
         cuLaunchKernel(function, 1, 1, 1, 32, 1, 1, 0, nullptr, nullptr, nullptr),
             cuCtxSynchronize();
       }},
      {"launch in a burst, 4 x 64 threads", 1000, [&] { increment<<<4, 64>>>(data); }},
      {"launch in a burst, 256 x 256 threads", 1000, [&] { increment<<<256, 256>>>(data); }},
      {"100 launches", 1, launchChain},
      {"a graph of those 100", 1, [&] { cudaGraphLaunch(exec, stream); }},
      {"cudaMalloc and cudaFree, 1 MiB", 1000,
       [&] { cudaMalloc(&memory, 1 << 20), cudaFree(memory); }},
      {"cudaMallocAsync and cudaFreeAsync", 1000,
       [&] { cudaMallocAsync(&memory, 1 << 20, stream), cudaFreeAsync(memory, stream); }},
      {"event record and synchronize", 1000,
       [&] { cudaEventRecord(event, stream), cudaEventSynchronize(event); }},
      {"cudaMemcpy, 4 bytes", 1000,
       [&] { cudaMemcpy(&word, data, sizeof word, cudaMemcpyDeviceToHost); }},
      {"cudaMemcpy to the device, 256 MiB", 1,
       [&] { cudaMemcpy(data, host.data(), kLarge, cudaMemcpyHostToDevice); }},
      {"memcpy, 256 MiB", 1, [&] { memcpy(other.data(), host.data(), kLarge); }},
      {"cudaMemset, 256 MiB", 1, [&] { cudaMemset(data, 1, kLarge); }},
      {"memset, 256 MiB", 1, [&] { memset(other.data(), 1, kLarge); }},
  };
  std::vector<double> alone;
  for (const Measure &measure : measures)
    alone.push_back(nanosecondsPerCall(measure));
  createLiveObjects(kLiveObjects);
  printf("%-40s %12s %12s\n", "ns per call", "alone", "100,000 live");
  for (size_t i = 0; i < alone.size(); ++i)
    printf("%-40s %12.0f %12.0f\n", measures[i].name, alone[i], nanosecondsPerCall(measures[i]));
  return cudaGetLastError();
}

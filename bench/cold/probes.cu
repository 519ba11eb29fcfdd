// Single launches of two long blocks, and a process that ends while a kernel is being compiled.
// Prints a hash of the result, and the time on the monotonic clock at which the last launch ended.
//
//   probes NAME [SECONDS]
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <map>
#include <string>
#include <sys/prctl.h>
#include <vector>

namespace {

constexpr int kBlocks = 2, kThreads = 256, kCells = kBlocks * kThreads;

__device__ unsigned mix(unsigned bits) { return (bits ^ bits >> 7) * 2654435761U + 1; }
__device__ int globalIndex() { return blockIdx.x * blockDim.x + threadIdx.x; }

// The first three kernels read their length from memory, so no argument gives it away.

__global__ void pure(const int *steps, unsigned *cells) {
  unsigned bits = globalIndex();
  for (int step = *steps; step > 0; --step)
    bits = mix(bits);
  cells[globalIndex()] = bits;
}

__global__ void inPlace(const int *steps, unsigned *cells) {
  unsigned bits = cells[globalIndex()] + globalIndex();
  for (int step = *steps; step > 0; --step)
    bits = mix(bits);
  cells[globalIndex()] += bits;
}

__global__ void withBarriers(const int *steps, unsigned *cells) {
  __shared__ unsigned ring[kThreads];
  unsigned bits = globalIndex();
  for (int step = *steps; step > 0; --step) {
    ring[threadIdx.x] = bits;
    __syncthreads();
    bits = mix(bits + ring[(threadIdx.x + 1) % kThreads]);
    __syncthreads();
  }
  cells[globalIndex()] += bits;
}

__global__ void inPlaceWithBarriers(int steps, unsigned *cells) {
  unsigned *ring = cells + blockIdx.x * kThreads;
  for (int step = 0; step < steps; ++step) {
    const unsigned bits = mix(ring[(threadIdx.x + 1) % kThreads] + threadIdx.x);
    __syncthreads();
    ring[threadIdx.x] += bits;
    __syncthreads();
  }
}

/// This takes long to compile, and little time to run.
__global__ void large(unsigned *cells) {
  unsigned bits = globalIndex();
#pragma unroll
  for (int step = 0; step < 400; ++step)
    if (bits >> step % 29 & 1)
      bits = mix(bits + cells[(bits + step) % kCells]);
  if (!bits)
    cells[0] = 1;
}

double now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

} // namespace

int main(int count, char **arguments) {
  int *steps;
  unsigned *cells;
  cudaMalloc(&steps, sizeof *steps);
  cudaMalloc(&cells, kCells * sizeof *cells);
  cudaMemset(cells, 0, kCells * sizeof *cells);
  const auto run = [&](void (*kernel)(const int *, unsigned *), int length) {
    return [=] {
      cudaMemcpy(steps, &length, sizeof length, cudaMemcpyHostToDevice);
      kernel<<<kBlocks, kThreads>>>(steps, cells);
    };
  };
  const auto repeat = [&] {
    for (const double start = now(); now() - start < strtod(arguments[count - 1], nullptr);) {
      large<<<1, 32>>>(cells);
      cudaDeviceSynchronize();
    }
  };
  const std::map<std::string, std::function<void()>> probes = {
      {"pure", run(pure, 8'000'000)},
      {"in-place", run(inPlace, 8'000'000)},
      {"barriers", run(withBarriers, 4'000'000)},
      {"in-place-barriers", [&] { inPlaceWithBarriers<<<kBlocks, kThreads>>>(4'000'000, cells); }},
      {"exit", repeat},
      // This program must reap the JIT itself, as in a container whose init does not.
      {"reaping-exit", [&] { prctl(PR_SET_CHILD_SUBREAPER, 1), repeat(); }}};
  if (count < 2 || !probes.count(arguments[1])) {
    fputs("usage: probes NAME [SECONDS]\n", stderr);
    return 2;
  }
  probes.at(arguments[1])();
  std::vector<unsigned> host(kCells);
  if (cudaMemcpy(host.data(), cells, kCells * sizeof *cells, cudaMemcpyDeviceToHost) != cudaSuccess)
    return 1;
  unsigned hash = 0;
  for (const unsigned cell : host)
    hash = hash * 31 + cell;
  printf("%08x %.6f\n", hash, now());
}

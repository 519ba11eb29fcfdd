// What the recorded cases share: error checks, device arrays and printing.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>
#include <vector>

inline void check(cudaError_t error) {
  if (error == cudaSuccess)
    return;
  printf("CUDA error: %s\n", cudaGetErrorName(error));
  exit(1);
}

// A device array, zeroed or copied from the host. get() waits for the device and reads it back.
template <class T> struct Buffer {
  T *p;
  size_t n;
  explicit Buffer(const std::vector<T> &host) : n(host.size()) {
    check(cudaMalloc(&p, n * sizeof(T)));
    check(cudaMemcpy(p, host.data(), n * sizeof(T), cudaMemcpyHostToDevice));
  }
  explicit Buffer(size_t count) : Buffer(std::vector<T>(count)) {}
  ~Buffer() { cudaFree(p); }
  std::vector<T> get() const {
    std::vector<T> host(n);
    check(cudaGetLastError());
    check(cudaMemcpy(host.data(), p, n * sizeof(T), cudaMemcpyDeviceToHost));
    return host;
  }
};

// Prints a short array of whole numbers in full, a long one as its two ends and a hash.
template <class T> void show(const char *label, const std::vector<T> &v) {
  unsigned hash = 2166136261u;
  printf("%s:", label);
  for (size_t i = 0; i < v.size(); ++i) {
    hash = (hash ^ (unsigned)(long long)v[i]) * 16777619u;
    if (v.size() <= 32 || i < 6 || i + 3 >= v.size())
      printf(" %lld", (long long)v[i]);
    if (v.size() > 32 && i == 6)
      printf(" ...");
  }
  if (v.size() > 32)
    printf(" (n=%zu hash=%08x)", v.size(), hash);
  printf("\n");
}

// Repeatable pseudo-random values in [0, limit).
inline std::vector<int> noise(int count, int limit) {
  std::vector<int> v(count);
  unsigned state = 12345;
  for (int &x : v)
    x = ((state = state * 1664525u + 1013904223u) >> 8) % limit;
  return v;
}

// For recording what the libraries return, and what they leave in small arrays.
#pragma once

#include <cstdio>
#include <cuda_runtime.h>
#include <unistd.h>
#include <vector>

/// The real stdout. NVIDIA's libraries complain on that, so it now leads to stderr.
inline FILE *const out = [] {
  FILE *kept = fdopen(dup(1), "w");
  dup2(2, 1);
  setvbuf(kept, nullptr, _IOLBF, 0);
  return kept;
}();

#define STATUS(...) fprintf(out, "%s: %d\n", #__VA_ARGS__, int(__VA_ARGS__))

/// Followed by zeros.
template <class T = float> T *upload(std::vector<double> values = {}) {
  std::vector<T> host(values.begin(), values.end());
  host.resize(4096, T(0.0));
  T *array;
  cudaMalloc(&array, host.size() * sizeof(T));
  cudaMemcpy(array, host.data(), host.size() * sizeof(T), cudaMemcpyHostToDevice);
  return array;
}

template <class T> T **pointerTo(T *array) {
  T **pointer;
  cudaMalloc(&pointer, sizeof array);
  cudaMemcpy(pointer, &array, sizeof array, cudaMemcpyHostToDevice);
  return pointer;
}

template <class T> void show(const char *what, const T *array, int count) {
  std::vector<T> host(count);
  fprintf(out, "%s%s:", what,
          cudaMemcpy(host.data(), array, count * sizeof(T), cudaMemcpyDefault) ? " failed" : "");
  for (const T &element : host) {
    const double value = element;
    fprintf(out,
            value != value          ? " nan"
            : std::is_integral_v<T> ? " %.0f"
                                    : " %.4g",
            value * value < 1e-10 ? 0 : value);
  }
  fprintf(out, "\n");
}

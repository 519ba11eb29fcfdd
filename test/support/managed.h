// For cases that keep their data in managed memory and print the status of their launches.
#pragma once

#include "case.h"

#include <cstring>

template <class T> T *zeroed(size_t count) {
  T *p;
  check(cudaMallocManaged(&p, count * sizeof(T)));
  memset(p, 0, count * sizeof(T));
  return p;
}

inline const char *finish() { return cudaGetErrorName(cudaDeviceSynchronize()); }

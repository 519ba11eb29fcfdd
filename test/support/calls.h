// Prints a call of either API, and the name of what it returns.
#pragma once

#include <cstdio>
#include <cuda.h>
#include <cuda_runtime.h>

inline const char *name(cudaError_t error) { return cudaGetErrorName(error); }

inline const char *name(CUresult result) {
  const char *text = "?";
  cuGetErrorName(result, &text);
  return text;
}

#define CALL(...) printf("%s: %s\n", #__VA_ARGS__, name(__VA_ARGS__))

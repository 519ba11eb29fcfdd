// C++ programs include the C headers within `extern "C"`, as NVIDIA's allow.
// RUN: g++ -I%prefix/include -w -fsyntax-only %s
extern "C" {
#include <cuda.h>
#include <cuda_runtime_api.h>
}

int main() { return cudaThreadSynchronize(); }

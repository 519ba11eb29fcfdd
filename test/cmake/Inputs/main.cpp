#include <cstdio>
#include <cuda_runtime.h>

int answer();

int main() {
  int devices = 0;
  cudaGetDeviceCount(&devices);
  std::printf("answer %d from %d device\n", answer(), devices);
}

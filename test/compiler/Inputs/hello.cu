#include <cstdio>

__global__ void greet(int number) { printf("hello from thread %d of %d\n", threadIdx.x, number); }

int main(int argc, char **) {
  greet<<<1, 1>>>(argc);
  return cudaDeviceSynchronize();
}

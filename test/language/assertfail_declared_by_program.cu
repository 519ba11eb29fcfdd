// A program may declare the device system call __assertfail itself and call it to abort a kernel with its own text.
// RUN: %check-case
// FINDS: fault
// NATIVE-ONLY: the source output has no __assertfail
#include <cstdio>

extern "C" __device__ void __assertfail(const void *text, const void *file, unsigned line,
                                        const void *function, size_t width);

__global__ void stop_if_negative(int value) {
  if (value < 0)
    __assertfail("negative value", "somewhere", 7, "stop_if_negative", 1);
}

int main() {
  stop_if_negative<<<1, 1>>>(3);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  stop_if_negative<<<1, 1>>>(-3);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}

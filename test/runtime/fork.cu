// A child forked before the first CUDA call can use the device. One forked after it cannot.
// RUN: %check-case
#include <cstdio>
#include <cstdlib>
#include <sys/wait.h>
#include <unistd.h>

__global__ void answer(int *out) { *out = 42; }

static void use_device(const char *who) {
  int *out = nullptr, value = 0;
  cudaError_t status = cudaMalloc(&out, sizeof value);
  if (status == cudaSuccess) {
    answer<<<1, 1>>>(out);
    status = cudaMemcpy(&value, out, sizeof value, cudaMemcpyDeviceToHost);
    cudaFree(out);
  }
  printf("%s: %s, %d\n", who, cudaGetErrorName(status), value);
  fflush(stdout);
}

static void use_device_in_child(const char *who) {
  if (fork() == 0) {
    use_device(who);
    exit(0);
  }
  int status;
  wait(&status);
  printf("%s: wait status %d\n", who, status);
  fflush(stdout);
}

int main() {
  use_device_in_child("early child");
  use_device("parent");
  use_device_in_child("late child");
  use_device("parent again");
}

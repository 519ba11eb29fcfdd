// A test that fails in the middle of a capture destroys its stream, or resets the device.
// RUN: %check-case
#include <cstdio>
#include <sys/wait.h>
#include <unistd.h>
#define SHOW(call) printf("  %s: %s\n", #call, cudaGetErrorName(call))

int main() {
  for (bool resets : {false, true}) {
    fflush(stdout);
    if (fork() == 0) {
      puts(resets ? "reset" : "destroy");
      cudaStream_t stream;
      void *memory;
      cudaStreamCreate(&stream);
      SHOW(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
      if (resets)
        SHOW(cudaDeviceReset());
      else
        SHOW(cudaStreamDestroy(stream));
      SHOW(cudaMalloc(&memory, 4));
      SHOW(cudaDeviceSynchronize());
      return 0;
    }
    wait(nullptr);
  }
}

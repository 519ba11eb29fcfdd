// Work that streams must be able to do while others are blocked.
// RUN: %cucc %s -o %t && %on-each-engine %t | diff %S/stream_concurrency.expected -
#include "objects.h"

__global__ void takeTurn(volatile int *turn, int mine) {
  while (*turn != mine) {
  }
  *turn = mine + 1;
}

int main() {
  isolated("a thousand commands behind a kernel that waits for the host", [] {
    cudaStream_t s = newStream();
    volatile int *turn = pinnedInts();
    nothing<<<1, 1, 0, s>>>(); // A kernel that is loaded later would wait for those that run.
    for (int round = 0; round < 10; ++round) {
      takeTurn<<<1, 1, 0, s>>>(turn, 2 * round + 1);
      for (int i = 0; i < 900; ++i)
        nothing<<<1, 1, 0, s>>>();
      *turn = 2 * round + 1;
      cudaStreamSynchronize(s);
    }
    SHOW(*turn);
  });
  isolated("200 streams wait for a value", [] {
    int *word = pinnedInts();
    cudaStream_t streams[200], last = newStream();
    for (cudaStream_t &stream : streams)
      stream = newStream();
    for (cudaStream_t stream : streams)
      cuStreamWaitValue32(stream, CUdeviceptr(word), 1, 0);
    usleep(100000);
    *(volatile int *)word = 1;
    SHOW(cudaDeviceSynchronize());
  });
  isolated("100 kernels take turns backwards", [] {
    int *turn = deviceInts();
    cudaStream_t streams[100];
    for (cudaStream_t &stream : streams)
      stream = newStream();
    for (int i = 0; i < 100; ++i)
      takeTurn<<<1, 1, 0, streams[i]>>>(turn, 99 - i);
    SHOW(cudaDeviceSynchronize());
  });
  isolated("a pageable copy releases a kernel", [] {
    cudaStream_t a = newStream(), b = newStream();
    int *turn = deviceInts(), one = 1;
    takeTurn<<<1, 1, 0, a>>>(turn, 1);
    cudaMemcpyAsync(turn, &one, 4, cudaMemcpyDefault, b);
    SHOW(cudaDeviceSynchronize());
  });
  isolated("a large graph behind a kernel that waits for the host", [] {
    cudaStream_t s = newStream();
    volatile int *turn = pinnedInts();
    nothing<<<1, 1, 0, s>>>(); // A kernel that is loaded later would wait for those that run.
    cudaGraphExec_t exec = instantiated(captured(s, [&] {
      takeTurn<<<1, 1, 0, s>>>(turn, 1);
      for (int i = 0; i < 10000; ++i)
        nothing<<<1, 1, 0, s>>>();
    }));
    cudaGraphLaunch(exec, s);
    *turn = 1;
    SHOW(cudaDeviceSynchronize());
  });
}

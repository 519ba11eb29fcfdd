// Memory, events and pools that another process opens more than once.
// RUN: %cucc %s -o %t && %t | diff %S/ipc_references.expected -
#include "objects.h"

#include <cstring>

struct Message {
  cudaIpcMemHandle_t memory, again, inside, neighbour;
  cudaIpcEventHandle_t event;
};

int main() {
  setvbuf(stdout, nullptr, _IOLBF, 0);
  isolated("pools", [] {
    constexpr auto kFile = cudaMemHandleTypePosixFileDescriptor;
    cudaMemPoolProps properties = kPool;
    properties.handleTypes = kFile;
    cudaStream_t s = newStream();
    cudaMemPool_t pool, first, second;
    cudaMemPoolPtrExportData data;
    int file;
    void *x, *a, *b;
    SHOW(cudaMemPoolCreate(&pool, &properties));
    SHOW(cudaMemPoolExportToShareableHandle(&file, pool, kFile, 0));
    cudaMallocFromPoolAsync(&x, 4096, pool, s);
    cudaMemsetAsync(x, 1, 4, s);
    cudaStreamSynchronize(s);
    SHOW(cudaMemPoolExportPointer(&data, x));
    SHOW(cudaMemPoolImportFromShareableHandle(&first, (void *)(long)file, kFile, 0));
    SHOW(cudaMemPoolImportFromShareableHandle(&second, (void *)(long)file, kFile, 0));
    SHOW(first == second);
    SHOW(cudaMemPoolImportPointer(&a, first, &data));
    SHOW(cudaMemPoolImportPointer(&b, first, &data));
    SHOW(a == b);
    SHOW(cudaIpcCloseMemHandle(a));
    SHOW(cudaFree(a));
    SHOW(cudaMemcpy(out<int>(), b, 4, cudaMemcpyDeviceToHost));
    SHOW(cudaFree(b));
  });
  int channel[2];
  Message m;
  if (pipe(channel))
    return 1;
  if (fork() == 0) {
    if (read(channel[0], &m, sizeof m) != sizeof m)
      return 1;
    char *a, *b, *c;
    cudaEvent_t first, second;
    SHOW(!memcmp(&m.memory, &m.again, sizeof m.again));
    SHOW(cudaIpcOpenMemHandle((void **)&a, m.memory, 1));
    SHOW(cudaIpcOpenMemHandle((void **)&b, m.inside, 1));
    SHOW(b - a);
    SHOW(cudaIpcOpenMemHandle((void **)&c, m.neighbour, 1));
    SHOW(cudaIpcGetMemHandle(&m.again, a));
    SHOW(cudaIpcCloseMemHandle(a));
    SHOW(cudaIpcCloseMemHandle(b));
    SHOW(cudaIpcCloseMemHandle(a));
    SHOW(cudaMemset(c, 0, 4));
    SHOW(cudaIpcOpenEventHandle(&first, m.event));
    SHOW(cudaIpcOpenEventHandle(&second, m.event));
    SHOW(first == second);
    SHOW(cudaEventDestroy(first));
    if (first != second)
      SHOW(cudaEventSynchronize(second));
    SHOW(cudaIpcOpenMemHandle((void **)&a, m.memory, 0));
    SHOW(cudaDeviceReset());
    SHOW(cudaIpcCloseMemHandle(c));
    SHOW(cudaIpcOpenMemHandle((void **)&c, m.neighbour, 1));
    SHOW(cudaMemset(c, 0, 4));
    SHOW(cudaFree(c));
    SHOW(cudaIpcCloseMemHandle(c));
    return 0;
  }
  int *x = deviceInts(1 << 20);
  SHOW(cudaIpcGetMemHandle(&m.memory, managed()));
  SHOW(cudaIpcGetMemHandle(&m.memory, pooled(nullptr)));
  cudaIpcGetMemHandle(&m.memory, x);
  cudaIpcGetMemHandle(&m.again, x);
  cudaIpcGetMemHandle(&m.inside, x + 256);
  cudaIpcGetMemHandle(&m.neighbour, deviceInts(1 << 20));
  cudaIpcGetEventHandle(&m.event, newEvent(cudaEventInterprocess | cudaEventDisableTiming));
  if (write(channel[1], &m, sizeof m) != sizeof m)
    return 1;
  wait(nullptr);
}

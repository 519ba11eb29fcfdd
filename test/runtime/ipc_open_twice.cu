// Opening a handle again counts a reference, and returns the same pointer.
// RUN: %check-case
#include <cstdio>
#include <sys/wait.h>
#include <unistd.h>

int main() {
  int channel[2];
  if (pipe(channel))
    return 1;
  cudaIpcMemHandle_t handle;
  if (fork() == 0) {
    if (read(channel[0], &handle, sizeof handle) != sizeof handle)
      return 1;
    void *first = nullptr, *second = nullptr;
    int value = 0;
    printf("open %d\n", cudaIpcOpenMemHandle(&first, handle, cudaIpcMemLazyEnablePeerAccess));
    printf("open %d\n", cudaIpcOpenMemHandle(&second, handle, cudaIpcMemLazyEnablePeerAccess));
    printf("same pointer %d\n", first == second);
    printf("close %d\n", cudaIpcCloseMemHandle(first));
    printf("copy %d\n", cudaMemcpy(&value, first, 4, cudaMemcpyDeviceToHost));
    printf("value %x\n", value);
    printf("close %d\n", cudaIpcCloseMemHandle(first));
    return 0;
  }
  void *memory;
  cudaMalloc(&memory, 2 << 20);
  cudaMemset(memory, 1, 4);
  cudaDeviceSynchronize();
  cudaIpcGetMemHandle(&handle, memory);
  if (write(channel[1], &handle, sizeof handle) != sizeof handle)
    return 1;
  wait(nullptr);
}

// Two processes share an allocation, and order their work on it with an event.
// RUN: %check-case
#include "calls.h"

#include <chrono>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

struct Handles {
  cudaIpcMemHandle_t memory;
  cudaIpcEventHandle_t event;
};

__global__ void add(int *data, int amount) { data[threadIdx.x] += amount; }

static int child(int from_parent) {
  Handles handles;
  if (read(from_parent, &handles, sizeof handles) != sizeof handles)
    return 1;
  int *data;
  cudaEvent_t event;
  CALL(cudaIpcOpenMemHandle((void **)&data, handles.memory, cudaIpcMemLazyEnablePeerAccess));
  CALL(cudaIpcOpenEventHandle(&event, handles.event));
  cudaStreamWaitEvent(nullptr, event);
  int seen = 0;
  cudaMemcpy(&seen, data + 1, sizeof seen, cudaMemcpyDeviceToHost);
  printf("the child sees %d\n", seen);
  add<<<1, 2>>>(data, 500);
  cudaDeviceSynchronize();
  CALL(cudaIpcCloseMemHandle(data));
  return 0;
}

int main() {
  int ends[2];
  if (pipe(ends) != 0)
    return 1;
  if (fork() == 0)
    return child(ends[0]);

  int *neighbour, *data, host[2] = {1, 2};
  cudaEvent_t event;
  Handles handles;
  cudaMalloc(&neighbour, sizeof host);
  cudaMalloc(&data, sizeof host);
  cudaMemcpy(neighbour, host, sizeof host, cudaMemcpyHostToDevice);
  cudaMemcpy(data, host, sizeof host, cudaMemcpyHostToDevice);
  add<<<1, 2>>>(data, 0);
  cudaEventCreateWithFlags(&event, cudaEventInterprocess | cudaEventDisableTiming);
  CALL(cudaIpcGetMemHandle(&handles.memory, host));
  CALL(cudaIpcGetMemHandle(&handles.memory, data));
  CALL(cudaIpcGetEventHandle(&handles.event, event));
  void *own;
  CALL(cudaIpcOpenMemHandle(&own, handles.memory, cudaIpcMemLazyEnablePeerAccess));
  cudaLaunchHostFunc(
      nullptr, [](void *) { std::this_thread::sleep_for(std::chrono::milliseconds(50)); }, nullptr);
  add<<<1, 2>>>(data, 30);
  cudaEventRecord(event);
  fflush(stdout);
  if (write(ends[1], &handles, sizeof handles) != sizeof handles)
    return 1;
  wait(nullptr);
  for (int *array : {data, neighbour}) {
    cudaMemcpy(host, array, sizeof host, cudaMemcpyDeviceToHost);
    printf("the parent sees %d %d\n", host[0], host[1]);
  }
}

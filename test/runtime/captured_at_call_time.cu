// Kernel arguments and pageable sources are read at the call; pinned sources when the copy runs.
// RUN: %check-case
#include <atomic>
#include <chrono>
#include <cstdio>
#include <thread>

struct Args {
  char tag;
  double weights[3];
};

__global__ void store(int *out, int value, Args args) {
  *out = value + args.tag + int(args.weights[2]);
}

static std::atomic<bool> gate_open;

// Holds the stream until the gate opens or `limit` milliseconds pass.
static void CUDART_CB gate(void *limit) {
  for (size_t ms = 0; ms < (size_t)limit && !gate_open; ms++)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

int main() {
  int *dev, *pinned, result[6] = {};
  cudaStream_t stream;
  cudaMalloc(&dev, sizeof result);
  cudaMallocHost(&pinned, sizeof(int));
  cudaStreamCreate(&stream);
  Args args = {1, {0, 0, 20}};
  store<<<1, 1, 0, stream>>>(dev, 0, args); // loads the kernel, which may synchronise
  cudaStreamSynchronize(stream);

  cudaLaunchHostFunc(stream, gate, (void *)4000);
  int value = 300, *out = dev;
  store<<<1, 1, 0, stream>>>(out, value, args);
  void *params[] = {&out, &value, &args};
  for (int i = 1; i <= 2; i++) {
    out = dev + i;
    value = 1000 * i;
    args.weights[2] = 10 * i;
    cudaLaunchKernel((void *)store, 1, 1, params, 0, stream);
  }
  value = -1;
  args = {};
  *pinned = 1;
  cudaMemcpyAsync(dev + 3, pinned, sizeof(int), cudaMemcpyHostToDevice, stream);
  *pinned = 2;
  gate_open = true;
  cudaStreamSynchronize(stream);

  // A pageable copy may block its caller, so here the gate is only a short delay.
  gate_open = false;
  cudaLaunchHostFunc(stream, gate, (void *)40);
  for (int i = 4; i <= 5; i++) {
    value = 11 * i;
    cudaMemcpyAsync(dev + i, &value, sizeof value, cudaMemcpyHostToDevice, stream);
    value = -1;
  }
  // Deliberately no synchronise: a copy into pageable memory is complete when it returns.
  cudaMemcpyAsync(result, dev, sizeof result, cudaMemcpyDeviceToHost, stream);
  printf("chevron launch: %d\n", result[0]);
  printf("cudaLaunchKernel with a reused array: %d %d\n", result[1], result[2]);
  printf("pinned source changed from 1 to 2: %d\n", result[3]);
  printf("pageable source overwritten after the call: %d %d\n", result[4], result[5]);
  printf("status: %s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  return 0;
}

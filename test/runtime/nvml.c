// NVML describes the devices that CUDA has, hidden ones too, and does not start the runtime.
// RUN: gcc -std=gnu99 -Wall -Wextra -Werror -I%prefix/include %s -L%prefix/lib64 -lnvidia-ml -o %t
// RUN: env CUCC_DEVICES=3 CUCC_DEVICE_MEMORY=64M %t | FileCheck %s
//
// RUN: %python -c 'import ctypes; exit(ctypes.CDLL("%prefix/lib64/libnvidia-ml.so.1").nvmlInit_v2())'
// RUN: env CUCC_COMPUTE_CAPABILITY=7.5 __nvcc_device_query | grep -x 75
#include <cuda_runtime_api.h>
#include <nvml.h>
#include <stdio.h>
#include <stdlib.h>

static void show(const char *what, nvmlReturn_t result) {
  printf("%s: %s\n", what, nvmlErrorString(result));
}

int main(void) {
  unsigned count, index, megahertz;
  // CHECK: early: Uninitialized
  show("early", nvmlDeviceGetCount(&count));
  nvmlInit();
  nvmlDevice_t device, same;
  nvmlMemory_t before, after;
  char name[NVML_DEVICE_NAME_BUFFER_SIZE], uuid[NVML_DEVICE_UUID_BUFFER_SIZE], busId[16];
  nvmlDeviceGetHandleByIndex(2, &device);
  nvmlDeviceGetMemoryInfo(device, &before);
  nvmlDeviceGetName(device, name, sizeof name);
  nvmlDeviceGetUUID(device, uuid, sizeof uuid);

  setenv("CUDA_VISIBLE_DEVICES", uuid, 1);
  void *memory;
  cudaMalloc(&memory, 4 << 20);
  cudaDeviceGetPCIBusId(busId, sizeof busId, 0);
  nvmlDeviceGetHandleByPciBusId(busId, &same);
  nvmlDeviceGetIndex(same, &index);
  nvmlDeviceGetCount(&count);
  nvmlDeviceGetMemoryInfo(device, &after);
  // CHECK-NEXT: cucc CPU device, 2 of 3: 64 MiB free, then 60
  printf("%s, %u of %u: %llu MiB free, then %llu\n", name, index, count, before.free >> 20,
         after.free >> 20);

  int kilohertz;
  cudaDeviceGetAttribute(&kilohertz, cudaDevAttrMemoryClockRate, 0);
  nvmlDeviceGetClockInfo(device, NVML_CLOCK_MEM, &megahertz);
  // CHECK-NEXT: [[MHZ:[0-9]+]] MHz, [[MHZ]]000 kHz
  printf("%u MHz, %d kHz\n", megahertz, kilohertz);

  // CHECK-NEXT: fan: Not Supported
  show("fan", nvmlDeviceGetFanSpeed(device, &count));
  // CHECK-NEXT: short buffer: Insufficient Size
  show("short buffer", nvmlDeviceGetName(device, name, 4));
  // CHECK-NEXT: no handle: Invalid Argument
  show("no handle", nvmlDeviceGetIndex(NULL, &index));
  // CHECK-NEXT: no result: Invalid Argument
  show("no result", nvmlDeviceGetIndex(device, NULL));
  // CHECK-NEXT: other bus: Not Found
  show("other bus", nvmlDeviceGetHandleByPciBusId("0000:7f:00.0", &same));
  nvmlShutdown();
  // CHECK-NEXT: late: Uninitialized
  show("late", nvmlShutdown());
}

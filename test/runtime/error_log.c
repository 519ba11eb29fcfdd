// A refused call logs its name and the rule that it broke, through the same log in both APIs.
// RUN: gcc -std=c99 -Wall -Werror -I%prefix/include %s -L%prefix/lib64 -lcudart -o %t
// RUN: rm -f %t.dump && %t %t.dump | FileCheck %s --match-full-lines
// RUN: FileCheck %s --check-prefix=DUMP --match-full-lines < %t.dump
//
// RUN: CUDA_LOG_FILE=stderr %t /dev/null 2>&1 >/dev/null | FileCheck %s --check-prefix=FILE
// RUN: CUDA_LOG_FILE=stdout %t /dev/null | FileCheck %s --check-prefix=FILE
// RUN: rm -f %t.log && CUDA_LOG_FILE=%t.log %t /dev/null >/dev/null
// RUN: FileCheck %s --check-prefix=FILE --implicit-check-not=Query < %t.log
// FILE: {{^\[[0-9]{2}:[0-9]{2}:[0-9]{2}\.[0-9]{3}\]\[[0-9]+\]}}[CUDA][E] [cuMemAlloc] cuInit
// FILE: [CUDA][E] [cudaSetDevice]
#include <cuda.h>
#include <cuda_runtime_api.h>
#include <stdio.h>
#include <string.h>

static char text[25600];
static cudaLogIterator position;

/// Prints the messages since the last call, without their times and threads.
static void printNew(const char *title) {
  size_t bytes = sizeof text;
  const cudaError_t error = cudaLogsDumpToMemory(&position, text, &bytes, 0);
  printf("%s: %d %d\n", title, error, bytes == strlen(text));
  for (const char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n"))
    puts(strstr(line, "[CUDA]"));
}

static int countLines(void) {
  int count = 0;
  for (const char *next = text; *next; ++next)
    count += *next == '\n';
  return count;
}

static void refusals(void) {
  CUdeviceptr pointer;
  cuMemAlloc(&pointer, 1);
  cuInit(0);
  cuMemAlloc(&pointer, 1);
  cudaFree(NULL);
  cuMemAlloc(&pointer, 0);
  cudaStreamGetFlags(NULL, NULL);
  cudaEventSynchronize(NULL);
  cudaDeviceSetCacheConfig((enum cudaFuncCache)7);
  printNew("refusals");
  // CHECK:      refusals: 0 1
  // CHECK-NEXT: [CUDA][E] [cuMemAlloc] cuInit must be called first{{.*}}
  // CHECK-NEXT: [CUDA][E] [cuMemAlloc] this thread has no current context
  // CHECK-NEXT: [CUDA][E] [cuMemAlloc] the size must not be 0
  // CHECK-NEXT: [CUDA][E] [cudaStreamGetFlags] argument 2 must not be null
  // CHECK-NEXT: [CUDA][E] [cudaEventSynchronize] the Event handle is null{{.*}}
  // CHECK-NEXT: [CUDA][E] [cudaDeviceSetCacheConfig] 7 is not a valid cache configuration
}

static void workThatIsNotReady(void) {
  unsigned *flag;
  cudaEvent_t event;
  float time;
  cudaMallocHost((void **)&flag, sizeof *flag);
  *flag = 0;
  cudaEventCreate(&event);
  cuStreamWaitValue32(NULL, (CUdeviceptr)flag, 1, CU_STREAM_WAIT_VALUE_EQ);
  cudaEventRecord(event, NULL);
  printf("%d %d %d\n", cudaStreamQuery(NULL), cuEventQuery(event),
         cudaEventElapsedTime(&time, event, event));
  __atomic_store_n(flag, 1, __ATOMIC_RELEASE);
  cudaDeviceSynchronize();
  printNew("not ready");
  // CHECK-NEXT: 600 600 600
  // CHECK-NEXT: not ready: 0 1
}

static CUlogsCallbackHandle onceHandle;

static void once(void *data, CUlogLevel level, char *message, size_t length) {
  printf("%s %d %d %s\n", (char *)data, level, length == strlen(message), message);
  printf("unregistered: %d\n", cuLogsUnregisterCallback(onceHandle));
}

static void failAgain(void *data, cudaLogLevel level, char *message, size_t length) {
  printf("nested: %s\n", cudaGetErrorName(cudaSetDevice(99)));
}

static void callbacks(void) {
  cudaLogsCallbackHandle handle;
  cuLogsRegisterCallback(once, "once", &onceHandle);
  cudaLogsRegisterCallback(failAgain, NULL, &handle);
  cudaGetDeviceCount(NULL);
  puts(cudaGetErrorName(cudaGetLastError()));
  // CHECK-NEXT: once 0 1 [cudaGetDeviceCount] argument 1 must not be null
  // CHECK-NEXT: unregistered: 0
  // CHECK-NEXT: nested: cudaErrorInvalidDevice
  // CHECK-NEXT: cudaErrorInvalidValue
  cuInit(1);
  // CHECK-NEXT: nested: cudaErrorInvalidDevice
  cudaLogsUnregisterCallback(handle);
  printf("twice: %d\n", cudaLogsUnregisterCallback(handle));
  // CHECK-NEXT: twice: 1
}

static void dumpsToFile(const char *path) {
  cudaLogsDumpToFile(NULL, path, 0); // The next dump replaces this one.
  cudaLogsCurrent(&position, 1);
  cudaLogIterator future = position + 5;
  cudaLogsDumpToFile(&future, path, 0);
  cuLogsRegisterCallback(NULL, NULL, NULL);
  cuLogsDumpToFile(&position, path, 0);
  // DUMP-NOT:  {{.}}
  // DUMP:      {{.*}}[cudaLogsDumpToFile] the iterator is past the end of the log
  // DUMP-NEXT: {{.*}}[cuLogsRegisterCallback] the callback must not be null
  // DUMP-NOT:  {{.}}
}

static void fullRingAndSmallBuffers(void) {
  for (int i = 0; i < 100; ++i)
    cuInit(1);
  cuDriverGetVersion(NULL);
  size_t bytes = sizeof text;
  cuLogsDumpToMemory(NULL, text, &bytes, 0);
  printf("%d lines: %s", countLines(), text);
  // CHECK-NEXT:     101 lines: Older messages have been overwritten.
  // CHECK-COUNT-99: {{.*}}[cuInit] the flags must be 0
  // CHECK-NEXT:     {{.*}}[cuDriverGetVersion] argument 1 must not be null

  bytes = 160;
  cuLogsDumpToMemory(NULL, text, &bytes, 0);
  printf("%s", text);
  // CHECK-NEXT: The buffer is too small for the older messages.
  // CHECK-NEXT: {{.*}}[cuDriverGetVersion] argument 1 must not be null

  bytes = 20;
  const CUresult result = cuLogsDumpToMemory(NULL, text, &bytes, 0);
  printf("no room: %d %zu\n", result, bytes);
  // CHECK-NEXT: no room: 1 0
}

int main(int argc, char **argv) {
  refusals();
  workThatIsNotReady();
  callbacks();
  dumpsToFile(argv[1]);
  fullRingAndSmallBuffers();
  return 0;
}

// A wait on memory that can never end is reported, and one that only lasts long is not.
// RUN: %cucc -lineinfo %s -o %t
// RUN: %on-each-engine %t flag | FileCheck %s --check-prefix=FAILS
// RUN: %t lock 2>&1 | FileCheck %s --check-prefixes=LOCK,FAILS
// RUN: env CUCC_ENGINE=simd %t grid 2>&1 | FileCheck %s --check-prefixes=GRID,FAILS
// RUN: %t late-thread | FileCheck %s --check-prefix=ENDS
// RUN: %t late-callback | FileCheck %s --check-prefix=ENDS
// RUN: %t late-signal | FileCheck %s --check-prefix=ENDS
// RUN: %t late-process | FileCheck %s --check-prefix=ENDS
// RUN: %t time-out | FileCheck %s --check-prefix=ENDS
#include "managed.h"

#include <csignal>
#include <string>
#include <sys/mman.h>
#include <thread>
#include <unistd.h>

__global__ void await(volatile int *flag) {
  while (!*flag)
    __nanosleep(100);
}

__global__ void lock_twice(int *lock) {
  // LOCK: kernel lock_twice(int*), block (0,0,0), thread ({{.*}}): deadlock: it waits on memory
  // LOCK-SAME: deadlocks.cu:[[@LINE+1]]
  while (atomicCAS(lock, 0, 1) != 0) {
  }
}

// GRID: kernel meet(int*), {{.*}}deadlock: blocks wait on memory, and no GPU holds all
__global__ void meet(int *arrived) {
  if (threadIdx.x == 0) {
    atomicAdd(arrived, 1);
    while (*(volatile int *)arrived < int(gridDim.x)) {
    }
  }
  __syncthreads();
}

__global__ void await_for_a_while(volatile int *flag) {
  const long long start = clock64();
  while (!*flag && clock64() - start < 2'500'000'000) {
  }
}

void setLate(void *flag) {
  std::this_thread::sleep_for(std::chrono::milliseconds(2500));
  *static_cast<volatile int *>(flag) = 1;
}

int *word;

void setOnLateSignal() {
  signal(SIGRTMIN + 1, [](int) { *word = 1; });
  sigevent event{};
  event.sigev_notify = SIGEV_SIGNAL;
  event.sigev_signo = SIGRTMIN + 1;
  timer_t timer;
  timer_create(CLOCK_MONOTONIC, &event, &timer);
  const itimerspec delay{{}, {2, 500'000'000}};
  timer_settime(timer, 0, &delay, nullptr);
}

// This process can only read the word.
int *setByLateProcess() {
  constexpr size_t kBytes = 4096;
  void *page = mmap(nullptr, kBytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (fork() == 0) {
    setLate(page);
    _exit(0);
  }
  mprotect(page, kBytes, PROT_READ);
  check(cudaHostRegister(page, kBytes, cudaHostRegisterReadOnly));
  return static_cast<int *>(page);
}

int main(int, char **arguments) {
  const std::string kind = arguments[1];
  word = kind == "late-process" ? setByLateProcess() : zeroed<int>(1);
  cudaStream_t other;
  check(cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking));
  if (kind == "lock")
    lock_twice<<<1, 2>>>(word);
  else if (kind == "grid")
    meet<<<100000, 1024>>>(word);
  else if (kind == "time-out")
    await_for_a_while<<<1, 1>>>(word);
  else
    await<<<3, 64>>>(word);
  if (kind == "late-thread")
    std::thread(setLate, word).detach();
  if (kind == "late-signal")
    setOnLateSignal();
  if (kind == "late-callback")
    check(cudaLaunchHostFunc(other, setLate, word));
  // FAILS: cudaErrorLaunchFailure
  // ENDS: cudaSuccess
  puts(finish());
}

// The program's handlers and masks work beside kernels, also where the runtime comes by dlopen and
// so is not told of changes to them.
// RUN: %cucc -Xcompiler -fPIC -c %s -o %t.o && cucc %t.o -o %t && %on-each-engine %t | FileCheck %s
// RUN: cucc -shared %t.o -o %t.so && gcc %S/Inputs/open_library.c -o %t.open
// RUN: %t.open 1 %t.so | FileCheck %s
#include "calls.h"

#include <cerrno>
#include <csetjmp>
#include <csignal>
#include <sys/time.h>

__global__ void store(int *pointer) { *pointer = 1; }
__global__ void await(volatile int *flag) {
  while (!*flag) {
  }
}

static volatile int *flag;
static sigjmp_buf recovery;
static struct sigaction outer;

static void fault(const char *label) {
  store<<<1, 1>>>(nullptr);
  printf("%s: %s\n", label, name(cudaDeviceSynchronize()));
  cudaDeviceReset();
}

int main() {
  signal(SIGSEGV, [](int) { siglongjmp(recovery, 1); });
  cudaMallocHost((void **)&flag, sizeof *flag);

  // CHECK: a deep handler ends the kernel: cudaSuccess, errno 1234
  *flag = 0;
  signal(SIGALRM, [](int) {
    volatile char frame[500000];
    for (int i = sizeof frame - 1; i >= 0; i -= 1000)
      frame[i] = 1;
    *flag = frame[sizeof frame - 1];
  });
  const itimerval soon = {{0, 0}, {0, 20000}};
  setitimer(ITIMER_REAL, &soon, nullptr);
  errno = 1234;
  await<<<1, 32>>>(flag);
  const cudaError_t status = cudaDeviceSynchronize();
  const int error = errno;
  printf("a deep handler ends the kernel: %s, errno %d\n", name(status), error);

  // CHECK-NEXT: small alternate stack: cudaErrorIllegalAddress
  static char space[16 << 10];
  const stack_t small = {space, 0, sizeof space};
  sigaltstack(&small, nullptr);
  struct sigaction chaining = {};
  chaining.sa_flags = SA_SIGINFO;
  chaining.sa_sigaction = [](int signal, siginfo_t *info, void *context) {
    puts("the later handler");
    outer.sa_sigaction(signal, info, context);
  };
  sigaction(SIGSEGV, &chaining, &outer);
  fault("small alternate stack");

  // CHECK-NEXT: the later handler
  // CHECK-NEXT: the earlier handler
  if (!sigsetjmp(recovery, 0))
    *(volatile int *)16 = 1;
  puts("the earlier handler");

  // The jump has left SIGSEGV blocked.
  // CHECK-NEXT: blocked: cudaErrorIllegalAddress
  // CHECK-NEXT: still blocked: 1
  fault("blocked");
  sigset_t mask;
  sigprocmask(SIG_BLOCK, nullptr, &mask);
  printf("still blocked: %d\n", sigismember(&mask, SIGSEGV));
}

// OMP_PROC_BIND=true pins the main thread like this. The device must not shrink for it.
// RUN: %check-case
#include <cstdio>
#include <sched.h>
#include <sys/wait.h>
#include <unistd.h>

int multiprocessors(bool pins) {
  if (fork() == 0) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    if (pins)
      sched_setaffinity(0, sizeof one, &one);
    int count = 0;
    cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, 0);
    _exit(count);
  }
  int status;
  wait(&status);
  return WEXITSTATUS(status);
}

int main() { printf("same size %d\n", multiprocessors(false) == multiprocessors(true)); }

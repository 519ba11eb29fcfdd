// The profile is written when a signal ends the process, and shortens long names.
// RUN: cucc %s -o %t
// RUN: (CUCC_PROFILE=1 %t; echo "status $?") 2>&1 | FileCheck %s --check-prefixes=CHECK,KILLED
// RUN: (CUCC_PROFILE=1 %t again; echo "status $?") 2>&1 | FileCheck %s --check-prefixes=OWN,CHECK,KILLED
// RUN: (CUCC_PROFILE=1 %t exit; echo "status $?") 2>&1 | FileCheck %s --check-prefixes=OWN,CHECK,EXITED
// RUN: (CUCC_PROFILE=1 %t wait; echo "status $?") 2>&1 | FileCheck %s --check-prefixes=OWN,CHECK,EXITED
// RUN: not --crash env CUCC_PROFILE=%t.json %t
// RUN: %python %S/Inputs/timeline.py %t.json | FileCheck %s --check-prefix=TIMELINE
#include <csignal>
#include <cstdio>
#include <cstring>
#include <unistd.h>
#include <utility>

namespace library::detail {
template <class...> struct ArgumentsThatEveryKernelHas {};
template <int...> struct Tile {};
template <class Body> __global__ void launch(Body) {}
template <class T> using Twice = ArgumentsThatEveryKernelHas<T, T>;
template <class T> using Long = Twice<ArgumentsThatEveryKernelHas<Twice<Twice<Twice<int>>>, T>>;
} // namespace library::detail
using namespace library::detail;

struct HeatEquation {};

template <int... kMany> void launchTooLongToDemangle(std::integer_sequence<int, kMany...>) {
  launch<<<1, 1>>>(ArgumentsThatEveryKernelHas<HeatEquation, Tile<kMany...>>());
}

__global__ void endless(volatile int *flag) {
  for (*flag = 1; *flag;) {
  }
}

int main(int, char **argv) {
  launch<<<1, 1>>>(Long<HeatEquation>());
  launch<<<1, 1>>>(Long<Tile<64, 8>>());
  launchTooLongToDemangle(std::make_integer_sequence<int, 300>());
  volatile int *flag;
  cudaMallocHost(&flag, sizeof *flag);
  *flag = 0;
  endless<<<1, 1>>>(flag);
  while (!*flag)
    usleep(1000);

  const char *mode = argv[1] ? argv[1] : "";
  if (signal(SIGTERM, SIG_DFL) != SIG_DFL)
    return 1;
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, SIGTERM);
  if (!strcmp(mode, "wait"))
    sigprocmask(SIG_BLOCK, &set, nullptr);
  if (!strcmp(mode, "exit"))
    signal(SIGTERM, [](int) { exit(dprintf(2, "handled\n") ? 3 : 1); });
  if (!strcmp(mode, "again"))
    signal(SIGTERM, [](int) {
      dprintf(2, "handled\n");
      signal(SIGTERM, SIG_DFL);
      raise(SIGTERM);
    });
  kill(getpid(), SIGTERM);
  int received;
  sigwait(&set, &received);
  fputs("handled\n", stderr);
  return 3;
}

// OWN: handled
// CHECK: cucc: profile of
// CHECK-DAG: 1 {{[0-9.]+}} kernel {{.*}} endless(int volatile*), block 1
// CHECK-DAG: kernel {{[a-z]+}} launch<{{.{0,130}HeatEquation.{0,50} }}block 1
// CHECK-DAG: kernel {{[a-z]+}} launch<{{.{0,130}Tile<64, 8>.{0,50} }}block 1
// CHECK-DAG: kernel {{[a-z]+}} launch<{{.{0,50}HeatEquation.{0,140} }}block 1
// KILLED: cucc: ended by SIGTERM
// CHECK: cucc: still running after {{[0-9.]+}} ms: kernel endless(int volatile*), block 1
// KILLED: status 143
// EXITED: status 3

// TIMELINE: kernel 'endless(int volatile*)' {{.*}}still running

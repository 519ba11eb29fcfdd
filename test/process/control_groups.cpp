// The limits of a nested control group count, in either version, and so do those above it.
// RUN: g++ -std=c++20 -I%root %s %root/runtime-cpu/support/Limits.cpp -o %t
// RUN: put() { mkdir -p $(dirname $1) && printf "$2" > $1; }
//
// RUN: put %t.v1/proc/self/cgroup '5:cpuset:/x\n4:cpu,cpuacct:/a/b\n3:memory:/c/d\n0::/\n'
// RUN: cd %t.v1 && put sys/fs/cgroup/cpu/cpu.cfs_quota_us '%%s-1'
// RUN: put sys/fs/cgroup/cpu/a/b/cpu.cfs_quota_us 150000
// RUN: put sys/fs/cgroup/cpu/a/b/cpu.cfs_period_us 100000
// RUN: put sys/fs/cgroup/memory/c/memory.limit_in_bytes 4096
// RUN: put sys/fs/cgroup/memory/c/d/memory.limit_in_bytes 9223372036854771712
// RUN: %t %t.v1/ | FileCheck %s
//
// RUN: put %t.v2/proc/self/cgroup '0::/a/b\n' && cd %t.v2
// RUN: put sys/fs/cgroup/a/cpu.max '75000 50000' && put sys/fs/cgroup/a/b/cpu.max 'max 100000'
// RUN: put sys/fs/cgroup/a/b/memory.max 4096
// RUN: %t %t.v2/ | FileCheck %s
// CHECK: 1.5 cores, 4096 bytes
#include "../../runtime-cpu/support/Limits.h"

#include <cstdio>

int main(int, char **arguments) {
  const cucc::runtime::ControlGroupLimits limits(arguments[1]);
  printf("%g cores, %g bytes\n", limits.cores, limits.memoryBytes);
}

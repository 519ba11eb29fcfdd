// A faulty statement is an error that gives its line, unless it is in code that is never used.
// RUN: %cucc -c %s -o %t.o
// RUN: for n in 1 2 3 4 5 6 7 8 9 10 11 12; do \
// RUN:   not %cucc -c -DFAULT=$n %s -o %t.bad.o 2>&1 | FileCheck %s --check-prefix=E$n || exit; \
// RUN: done
// RUN: test ! -e %t.bad.o

__device__ void unused() { asm volatile("wgmma.fence.sync.aligned;"); }

__global__ void faulty(unsigned *p) {
#if FAULT == 1
  // E1: errors.cu:[[@LINE+1]]:{{[0-9]+}}: error: unsupported instruction 'wgmma' in PTX statement 'wgmma.fence.sync.aligned'
  asm volatile("membar.gl; wgmma.fence.sync.aligned;");
#elif FAULT == 2
  // E2: errors.cu:[[@LINE+1]]:{{[0-9]+}}: error: unsupported modifier '.fast' in PTX statement 'add.fast.u32 %0, %1, 1'
  asm("add.fast.u32 %0, %1, 1;" : "=r"(*p) : "r"(*p));
#elif FAULT == 3
  // E3: errors.cu:[[@LINE+1]]:{{[0-9]+}}: error: too few operands
  asm("add.u32 %0, %1;" : "=r"(*p) : "r"(*p));
#elif FAULT == 4
  // E4: errors.cu:[[@LINE+1]]:{{[0-9]+}}: error: a register of 64 bits does not fit the type '.u32'
  asm("add.u32 %0, %1, 1;" : "=r"(*p) : "l"(p));
#elif FAULT == 5
  // E5: errors.cu:[[@LINE+1]]:{{[0-9]+}}: error: expected ']'
  asm("ld.u32 %0, [%1;" : "=r"(*p) : "l"(p));
#elif FAULT == 6
  // E6: errors.cu:[[@LINE+1]]:{{[0-9]+}}: error: unknown label 'NOWHERE'
  asm volatile("{ HERE: bra NOWHERE; }");
#elif FAULT == 7
  // E7: errors.cu:[[@LINE+1]]:{{[0-9]+}}: error: unknown name 't'
  asm("{ .reg .u32 t; } mov.u32 %0, t;" : "=r"(*p));
#elif FAULT == 8
  // E8: errors.cu:[[@LINE+1]]:{{[0-9]+}}: error: unsupported type '.f32'
  asm("popc.f32 %0, %1;" : "=r"(*p) : "r"(*p));
#elif FAULT == 9
  // E9: errors.cu:[[@LINE+1]]:{{[0-9]+}}: error: unknown label 'HIDDEN'
  asm volatile("bra HIDDEN;");
  asm volatile("{ HIDDEN: }");
#elif FAULT == 10
  // E10: errors.cu:[[@LINE+1]]:{{[0-9]+}}: error: 'v' has no element '.z'
  asm("{ .reg .v2 .u32 v; mov.u32 %0, v.z; }" : "=r"(*p));
#elif FAULT == 11
  // E11: errors.cu:[[@LINE+1]]:{{[0-9]+}}: error: a register cannot be an array or have an initialiser
  asm("{ .reg .u32 t = 4; mov.u32 %0, t; }" : "=r"(*p));
#elif FAULT == 12
  // E12: errors.cu:[[@LINE+1]]:{{[0-9]+}}: error: expected ';' in PTX statement 'bar.sync 0'
  asm volatile("bar.sync 0");
  asm volatile("membar.gl;");
#endif
}

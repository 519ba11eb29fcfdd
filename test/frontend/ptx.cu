// -ptx and --keep write a GPU's instructions, with nothing of cucc's own left in them.
// RUN: cucc -arch=sm_75 -ptx %s -o - | FileCheck %s --implicit-check-not=__cucc
// RUN: mkdir %t && cucc -arch=sm_75 --keep --keep-dir %t -c %s -o %t.o
// RUN: cat %t/*.ptx | FileCheck %s

// RUN: echo '__global__ void k(long double *x) { *x *= *x; }' > %t.cu
// RUN: not cucc -ptx %t.cu -o %t.ptx 2>&1 | FileCheck %s --check-prefix=WIDE
// WIDE: error: 'k(long double*)' uses long double

// CHECK: .target sm_75
// CHECK-DAG: .attribute(.managed) {{.*}} total
__managed__ int total;

// CHECK: .entry exchange(
// CHECK: %tid.x
// CHECK: st.global
// CHECK: {{bar(rier)?}}.sync
// The value is loaded again after the barrier, though its pointer is __restrict__.
// CHECK: ld.global
// CHECK: shfl.sync
// CHECK: {{membar|fence.*}}.cta
// CHECK: vprintf
extern "C" __global__ void exchange(int *__restrict__ cells) {
  cells[threadIdx.x] = total;
  __syncthreads();
  int value = __shfl_xor_sync(~0u, cells[threadIdx.x], 1);
  __threadfence_block();
  printf("%d\n", value);
}

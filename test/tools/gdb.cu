// Kernels under gdb: first plain, then with the commands for CUDA threads.
// RUN: cucc -G %s -o %t
// DEFINE: %{batch} = -nx -batch -ex 'set width 0'
// RUN: gdb %{batch} -x %S/Inputs/plain.gdb %t 2>&1 | FileCheck %s --check-prefix=PLAIN
// RUN: env CUCC_THREADS=1 cucc-gdb %{batch} -x %S/Inputs/threads.gdb %t 2>&1 | FileCheck %s
#include <cstdio>

__constant__ float scales[2] = {2, 3};

__device__ float scaled(float value, int index) {
  return value * scales[index % 2]; // Line 11.
}

__global__ void reverse(float *out) {
  __shared__ float tile[64];
  extern __shared__ unsigned extra[];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  tile[threadIdx.x] = i;
  extra[threadIdx.x] = -1;
  __syncthreads();
  out[i] = scaled(tile[63 - threadIdx.x], i);
}

int main() {
  float *out;
  cudaMallocManaged(&out, 1024);
  reverse<<<4, 64, 256>>>(out);
  cudaDeviceSynchronize();
  printf("result %g\n", out[133]);
}

// The launch on the host is no stop, and `next` stays with its thread across the barrier.
// PLAIN: Breakpoint 1 at {{.*}} line 17.
// PLAIN: Breakpoint 1{{.*}}, reverse (out={{.*}}) at {{.*}}gdb.cu:17
// PLAIN: Breakpoint 2, reverse
// PLAIN: 21 out[i] =
// PLAIN-NEXT: $1 = {x = 5, y = 0, z = 0}
// PLAIN-NEXT: $2 = 133
// PLAIN-NEXT: $3 = {128, 129, {{.*}}, 191}
// PLAIN-NEXT: $4 = 4294967295
// PLAIN: #0 scaled (value=186, index=133) at {{.*}}gdb.cu:11
// PLAIN-NEXT: #1 {{.*}} in reverse (out={{.*}}) at {{.*}}gdb.cu:21
// PLAIN-NEXT: #2 {{.*}}reverse{{.*}} ()
// PLAIN-NEXT: $5 = {2, 3}
// PLAIN-NEXT: $6 = 256
// PLAIN: $7 = 558

// CHECK: block (1,0,0) threads (0,0,0) to (39,0,0): exited
// CHECK-NEXT: * block (1,0,0) thread (40,0,0): running in scaled at {{.*}}gdb.cu:11
// CHECK-NEXT: block (1,0,0) threads (41,0,0) to (63,0,0): ready in reverse at {{.*}}gdb.cu:20
// CHECK-NEXT: [CUDA block (1,0,0), thread (50,0,0)]
// CHECK: $1 = 114
// CHECK-NEXT: $2 = 50
// CHECK-NEXT: in reverse{{.*}} at {{.*}}gdb.cu:20
// CHECK-NEXT: Thread (3,0,0) has exited.
// CHECK-NEXT: Block (3,0,0) is not running.
// CHECK: Value returned is $3 = 174
// CHECK: $4 = 558

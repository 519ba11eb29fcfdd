// Bugs that an optimiser would hide, that miss by a byte or by far, or that lie behind calls. Each
// is reported once, at its line, and the program goes on to the next.
// RUN: %cucc -w -lineinfo %s -o %t
// RUN: not cucc-sanitizer %t 2>&1 | FileCheck %s --strict-whitespace
// RUN: %cucc -w -G %s -o %t.debug
// RUN: not cucc-sanitizer %t.debug 2>&1 | FileCheck %s --strict-whitespace
// RUN: %cucc -w %s -o %t.plain
// RUN: not cucc-sanitizer %t.plain 2>&1 | FileCheck %s --check-prefix=PLAIN
#include <cooperative_groups.h>
#include <cstdio>

__device__ int table[10];
__constant__ float weights[3];

// CHECK: ========= Invalid __local__ write of size 4 bytes: out of bounds
// CHECK-NEXT: at unrolled_local in {{.*}}findings.cu:[[@LINE+8]]
// CHECK: 0 bytes after a local variable of 16 bytes
// PLAIN: Invalid __local__ write
// PLAIN-NEXT: at unrolled_local(int*){{$}}
// PLAIN-NEXT: by thread (0,0,0) in block (0,0,0) of kernel unrolled_local(int*)
__global__ void unrolled_local(int *out) {
  int sums[4];
  for (int i = 0; i <= 4; ++i)
    sums[i] = i;
  *out = sums[3];
}

// CHECK: ========= Invalid __local__ read of size 1 bytes: out of bounds
// CHECK-NEXT: at last_byte in {{.*}}findings.cu:[[@LINE+2]]
// CHECK: 0 bytes after a local variable of 7 bytes
__device__ char last_byte(const char *bytes, int count) { return bytes[count]; }
__device__ char (*volatile reader)(const char *, int) = last_byte;
__global__ void local_through_pointer(int *out) {
  char bytes[7] = "cucc";
  *out = reader(bytes, 6) + reader(bytes, 7);
}

// CHECK: ========= Invalid __global__ read of size 4 bytes: out of bounds
// CHECK-NEXT: at unused_read in {{.*}}findings.cu:[[@LINE+4]]
// CHECK: 252 bytes into the allocation of 255 bytes{{.*}}ends 1 bytes after it
// PLAIN: 252 bytes into the allocation of 255 bytes
// PLAIN-NEXT: allocated at main{{$}}
__global__ void unused_read(int *in) { int unused = in[63]; }

// CHECK: ========= Invalid __global__ atomic of size 4 bytes: out of bounds
// CHECK: 4000 bytes before the allocation of 255 bytes
__global__ void far_before(int *out) { atomicAdd(out - 1000, 1); }

// CHECK: ========= Invalid __shared__ write
// CHECK: 19840 bytes after the variable 'first' of 160 bytes
// CHECK: ========= Invalid __global__ write
// CHECK: 0 bytes after the variable 'table' of 40 bytes
// CHECK: ========= Invalid __constant__ read
// CHECK: 4 bytes before the variable 'weights' of 12 bytes
__global__ void variables(int *out, int far) {
  __shared__ int first[40], second[8000];
  second[0] = first[far] = 1;
  table[far / 500] = 1;
  *out = weights[far / -5000] + second[0];
}

// CHECK: ========= Invalid __global__ write of size 1 bytes: out of bounds
// CHECK: allocated at device_heap in {{.*}}findings.cu:[[@LINE+4]]
// CHECK: ========= Invalid __global__ read of size 1 bytes: use after free
// CHECK: freed at device_heap in {{.*}}findings.cu:[[@LINE+4]]
__global__ void device_heap(int *out) {
  char *bytes = (char *)malloc(5);
  bytes[0] = bytes[5] = 1;
  free(bytes);
  *out = bytes[0];
}

// CHECK: ========= Invalid __global__ write of size 1 bytes: out of bounds
// CHECK: allocated at aligned_heap in {{.*}}findings.cu:[[@LINE+2]]
__global__ void aligned_heap(int *) {
  char *bytes = (char *)__nv_aligned_device_malloc(5, 64);
  bytes[5] = 1;
  free(bytes);
}

// CHECK: ========= Uninitialized __shared__ memory read of size 4 bytes
// CHECK-NEXT: at unguarded_sum in {{.*}}findings.cu:[[@LINE+7]]
// CHECK: into the variable 'partial'
__global__ void unguarded_sum(int *out) {
  __shared__ int partial[32];
  if (threadIdx.x % 32 == 0)
    partial[threadIdx.x / 32] = 1;
  __syncthreads();
  int sum = partial[threadIdx.x % 32];
  for (int step = 16; step; step /= 2)
    sum += __shfl_down_sync(~0u, sum, step);
  if (threadIdx.x == 0)
    *out = sum;
}

// CHECK: ========= Uninitialized __global__ memory read of size 16 bytes
// CHECK-NEXT: at by_way_of_shared in {{.*}}findings.cu:[[@LINE+4]]
__global__ void by_way_of_shared(float4 *fresh, int *out) {
  __shared__ float4 staged;
  fresh->x = 1;
  staged = *fresh;
  __syncthreads();
  if (staged.w > staged.x)
    *out = 1;
}

// CHECK: ========= Uninitialized __global__ memory read of size 4 bytes
// CHECK: the managed allocation
__global__ void count_up(int *counters) { atomicAdd(&counters[threadIdx.x], 1); }

// The reader runs first here.
// CHECK: ========= Data race on __shared__ memory between warps: write after read
// CHECK-NEXT: write at reversed in {{.*}}findings.cu:[[@LINE+5]]
// CHECK-NEXT: by thread (32,0,0)
// CHECK-NEXT: read at reversed in {{.*}}findings.cu:[[@LINE+4]]
__global__ void reversed(int *out) {
  __shared__ char bytes[64];
  bytes[threadIdx.x] = threadIdx.x;
  out[threadIdx.x % 32] = bytes[threadIdx.x | 32];
}

// CHECK: ========= Data race on __shared__ memory within a warp: write after write
__global__ void last_writer(int *) {
  __shared__ int winner;
  winner = threadIdx.x;
}

// CHECK: ========= Data race on __shared__ memory within a warp: read after write
// CHECK-NEXT: read at half_synchronised in {{.*}}findings.cu:[[@LINE+6]]
__global__ void half_synchronised(int *out) {
  __shared__ int values[32];
  values[threadIdx.x] = 1;
  __syncwarp(threadIdx.x < 16 ? 0xffff : 0xffff0000);
  int own_half = values[threadIdx.x ^ 1];
  out[threadIdx.x] = own_half + values[threadIdx.x ^ 16];
}

// CHECK: ========= Data race on __shared__ memory between warps: read after write
// CHECK-NEXT: read at early_total in {{.*}}findings.cu:[[@LINE+8]]
__global__ void early_total(int *out) {
  __shared__ int total;
  total = 0;
  __syncthreads();
  atomicAdd(&total, 1);
  __syncwarp();
  if (threadIdx.x == 63)
    *out = total;
}

// CHECK: ========= Data race on __shared__ memory between warps: read after write
__global__ void wrong_tile(int *out) {
  __shared__ volatile int values[128];
  values[threadIdx.x] = 1;
  namespace cg = cooperative_groups;
  cg::tiled_partition<64>(cg::this_thread_block()).sync();
  int own_tile = values[threadIdx.x ^ 32];
  if (threadIdx.x == 64)
    *out = own_tile + values[0];
}

// CHECK: ========= Invalid mask in a shuffle: its result comes from lane 20
// CHECK-NEXT: at absent_source in {{.*}}findings.cu:[[@LINE+3]]
__global__ void absent_source(int *out) {
  if (threadIdx.x < 16)
    *out = __shfl_sync(0xffff, 1, 20);
}

// CHECK: ========= Invalid __global__ write of size 4 bytes: use after free
// CHECK-NEXT: at store in {{.*}}findings.cu:[[@LINE+2]]
// CHECK: freed at main
__global__ void store(int *out) { *out = 1; }

// CHECK: ========= Barrier error detected: deadlock: not every lane in the mask 0xffffffff
// CHECK-NEXT: at stuck in {{.*}}findings.cu:[[@LINE+5]]
// CHECK: while another waits at stuck in {{.*}}findings.cu:[[@LINE+5]]
// CHECK-NEXT: by thread (16,0,0)
__global__ void stuck(int *) {
  if (threadIdx.x < 16)
    __syncwarp();
  __syncthreads();
}

// CHECK: ========= Invalid __local__ read of size 4 bytes: misaligned
__global__ void odd_word(int *out, int offset) {
  char bytes[8] = {};
  *out = *(int *)(bytes + offset);
}

// CHECK: ========= Invalid __global__ write of size 4 bytes: out of bounds
// CHECK: is host memory
// CHECK: ========= ERROR SUMMARY: 23 errors
// PLAIN: For source lines, build with -lineinfo
// PLAIN: ERROR SUMMARY: 23 errors
int main() {
  int *memory, *managed, *pooled, onHost;
  float4 *fresh;
  cudaMalloc(&memory, 255);
  cudaMemset(memory, 0, 255);
  cudaMalloc(&fresh, sizeof *fresh);
  cudaMallocManaged(&managed, 8);
  managed[0] = 0;
  unrolled_local<<<1, 1>>>(memory);
  local_through_pointer<<<1, 1>>>(memory);
  for (int launch = 0; launch < 3; ++launch)
    unused_read<<<4, 64>>>(memory);
  far_before<<<1, 1>>>(memory);
  variables<<<1, 1>>>(memory, 5000);
  device_heap<<<1, 1>>>(memory);
  aligned_heap<<<1, 1>>>(memory);
  unguarded_sum<<<1, 64>>>(memory);
  by_way_of_shared<<<1, 1>>>(fresh, memory);
  count_up<<<1, 2>>>(managed);
  reversed<<<1, 64>>>(memory);
  last_writer<<<1, 2>>>(memory);
  half_synchronised<<<1, 32>>>(memory);
  early_total<<<1, 64>>>(memory);
  wrong_tile<<<1, 128>>>(memory);
  absent_source<<<1, 32>>>(memory);

  cudaMallocAsync(&pooled, 4, 0);
  store<<<1, 1>>>(pooled);
  cudaFreeAsync(pooled, 0);
  store<<<1, 1>>>(pooled);
  stuck<<<1, 32>>>(memory);
  cudaDeviceReset();
  odd_word<<<1, 1>>>(nullptr, 1);
  cudaDeviceReset();
  store<<<1, 1>>>(&onHost);
  cudaDeviceSynchronize();
}

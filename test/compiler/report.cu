// --ptxas-options=-v reports on each kernel, and --keep leaves the intermediate files.
// RUN: mkdir %t && cucc -c %s -o %t/out.o --ptxas-options=-v --keep --keep-dir %t 2>&1 \
// RUN:   | FileCheck %s -DSHAPE=256x1x1
// RUN: cucc -c %s -o %t/out.o -res-usage --simd-block 8x4 2>&1 | FileCheck %s -DSHAPE=8x4x1
// RUN: grep '.entry _Z7reversePi' %t/report.ptx
// RUN: grep -E '<[0-9]+ x i32>' %t/report.*.simd.ll
// RUN: cucc -c %s -o %t/out.o --keep --keep-dir %t -clean && rmdir %t

// CHECK: cucc: info: kernel reverse(int*): 1024 bytes shared, 0 bytes local; with [[SHAPE]] threads it vectorises
__global__ void reverse(int *data) {
  __shared__ int tile[256];
  tile[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  data[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x];
}

__device__ int descend(int depth) {
  __syncthreads();
  return depth ? descend(depth - 1) * descend(depth / 2) + threadIdx.x : 1;
}

// CHECK: kernel recursive(int*): {{.*}} it runs on fibers: {{.+}}
__global__ void recursive(int *data) { data[threadIdx.x + 1] = descend(data[0]); }

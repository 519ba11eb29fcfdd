// Optimisations that take several passes, seen in the SIMD code of small kernels.
// RUN: mkdir %t && cd %t && env CUCC_CPU=x86-64-v4 %cucc --keep -c %s
// RUN: FileCheck %s --check-prefix=STRIDE < %t/optimisations.gridStride.simd.ll
// RUN: FileCheck %s --check-prefix=NEXT < %t/optimisations.nextBlock.simd.ll
// RUN: FileCheck %s --check-prefix=WALK < %t/optimisations.walk.simd.ll
// RUN: FileCheck %s --check-prefix=DEFER < %t/optimisations.deferred.simd.ll
// RUN: FileCheck %s --check-prefix=SEEN < %t/optimisations.seen.simd.ll
// RUN: FileCheck %s --check-prefix=WISH < %t/optimisations.wishes.simd.ll
// RUN: FileCheck %s --check-prefix=PHASES < %t/optimisations.phases.simd.ll
// RUN: env CUCC_CPU=x86-64-v3 %cucc --keep -c %s
// RUN: FileCheck %s --check-prefix=MASKS < %t/optimisations.escape.simd.ll

extern "C" {

// The loop over gangs is inside the loop over trips.
// STRIDE: {{^}}region{{.*}}:
// STRIDE: {{^}}gang{{.*}}:
// STRIDE: call void @llvm.prefetch
__global__ void gridStride(float *x, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    x[i] *= 2;
}

// NEXT: %[[AHEAD:.*]] = getelementptr i8, ptr %{{.*}}, i64 6144
// NEXT: call void @llvm.prefetch.p0(ptr %[[AHEAD]], i32 1,
__global__ void nextBlock(float *x) { x[blockIdx.x * blockDim.x + threadIdx.x] = 0; }

// WALK: load <8 x float>
__global__ void walk(const float *a, float *sums, int columns) {
  const int row = threadIdx.x;
  float sum = 0;
  for (int column = 0; column < columns; ++column)
    sum += a[row * columns + column];
  sums[row] = sum;
}

// The one atomic update comes after the loop over blocks.
// DEFER-NOT: atomicrmw
// DEFER: icmp eq i32 %iv.next
// DEFER: atomicrmw add
// DEFER-NOT: atomicrmw
__global__ void deferred(const int *in, int *total) {
  atomicAdd(total, in[blockIdx.x * blockDim.x + threadIdx.x]);
}

// SEEN: atomicrmw add
// SEEN: icmp eq i32 %iv.next
__global__ void seen(int *in, int *total) {
  atomicAdd(total, 1);
  in[blockIdx.x * blockDim.x + threadIdx.x] = *in;
}

// Words 0 and 2 start the pointers, and 4 and 5 are the sizes.
// WISH: "cucc.wish-any"="16" "cucc.wish-disjoint"="5" "cucc.wish-small"="32"
__global__ void wishes(const float *in, float *out, int width, int taps) {
  for (int tap = 0; tap < taps; ++tap)
    out[threadIdx.x] += in[threadIdx.x / width + tap];
}

// PHASES-NOT: masked.{{gather|scatter}}
// PHASES: call {{.*}}@llvm.sqrt
// PHASES-NOT: masked.{{gather|scatter}}
__global__ void phases(float *x) {
  __shared__ float cells[256];
  float value = x[threadIdx.x];
  for (unsigned stride = 1; stride < 256; stride *= 2) {
    cells[threadIdx.x] = value;
    __syncthreads();
    value = sqrtf(logf(value) + expf(cells[threadIdx.x ^ stride]));
    __syncthreads();
  }
  x[threadIdx.x] = value;
}

// MASKS-NOT: phi <{{[0-9]+}} x i1>
// MASKS: phi <8 x i32> [ {{.*}}splat (i32 -1)
// MASKS-NOT: phi <{{[0-9]+}} x i1>
__global__ void escape(float *x) {
  float value = x[threadIdx.x];
  do
    value = value * value + 0.3f;
  while (value < 2);
  x[threadIdx.x] = value;
}
}

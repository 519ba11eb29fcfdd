// Optimisations that take several passes, seen in the SIMD code of small kernels.
// RUN: mkdir %t && cd %t && env CUCC_CPU=x86-64-v4 %cucc --keep -c %s
// RUN: FileCheck %s --check-prefix=STRIDE < %t/optimisations.gridStride.simd.ll
// RUN: FileCheck %s --check-prefix=NEXT < %t/optimisations.nextBlock.simd.ll
// RUN: FileCheck %s --check-prefix=WALK < %t/optimisations.walk.simd.ll
// RUN: FileCheck %s --check-prefix=DEFER < %t/optimisations.deferred.simd.ll
// RUN: FileCheck %s --check-prefix=SEEN < %t/optimisations.seen.simd.ll
// RUN: FileCheck %s --check-prefix=WISH < %t/optimisations.wishes.simd.ll
// RUN: FileCheck %s --check-prefix=PHASES < %t/optimisations.phases.simd.ll
// RUN: FileCheck %s --check-prefix=SAVED < %t/optimisations.savedAddress.simd.ll
// RUN: FileCheck %s --check-prefix=BLOCKED < %t/optimisations.blocked.simd.ll
// RUN: FileCheck %s --check-prefix=WARPS < %t/optimisations.byWarps.simd.ll
// RUN: FileCheck %s --check-prefix=LEADER < %t/optimisations.leaders.simd.ll
// RUN: FileCheck %s --check-prefix=INDEX < %t/optimisations.hoistedIndex.simd.s
// RUN: FileCheck %s --check-prefix=FEW < %t/optimisations.gridStride.simd.ll
// RUN: FileCheck %s --check-prefix=ROTATED < %t/optimisations.rotated.simd.ll
// RUN: env CUCC_CPU=x86-64-v3 %cucc --keep -c %s
// RUN: FileCheck %s --check-prefix=MASKS < %t/optimisations.escape.simd.ll

extern "C" {

// The loop over gangs is inside the loop over iterations.
// The pragma does not hide it. How far to prefetch depends on their number.
// STRIDE: select i1 %{{.*}}, i64 4096, i64 %
// STRIDE: {{^}}region{{.*}}:
// STRIDE: {{^}}gang{{.*}}:
// STRIDE: call void @llvm.prefetch
// With very few iterations a copy runs, which has no mask and no prefetch.
// FEW-NOT: prefetch
// FEW: = load <32 x float>
// FEW-NEXT: fmul
// FEW-NEXT: store <32 x float>
__global__ void gridStride(float *x, int n) {
#pragma unroll 4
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

// The address is still known to be shared after the barrier.
// SAVED-NOT: atomicrmw
// SAVED: call {{.*}}@llvm.sqrt
// SAVED-NOT: atomicrmw
__global__ void savedAddress(const int *in, float *out) {
  __shared__ int counts[256];
  int *count = &counts[in[threadIdx.x]];
  *count = 0;
  __syncthreads();
  out[threadIdx.x] = sqrtf(atomicAdd(count, 1));
}

// Each lane's fields are moved as vectors of their own, with no mask.
// BLOCKED-NOT: masked.
// BLOCKED: store <8 x float>
// BLOCKED-NOT: masked.
__global__ void blocked(float *x) {
  float *own = x + threadIdx.x * 12, sum = 0, items[12];
  for (int i = 0; i < 12; ++i)
    items[i] = sum += own[i];
  for (int i = 0; i < 12; ++i)
    own[i] = items[i];
}

// Each warp picks a row of its own, which is then likely to be read as a whole.
// WARPS: {{load <(16|32) x float>|masked.load.v(16|32)f32}}
__global__ void byWarps(const int *rows, int *log, const float *in, float *out) {
  int row = 0;
  if (threadIdx.x / 32 % 2)
    log[0] = row = rows[0];
  out[threadIdx.x] = in[row + threadIdx.x];
}

// One lane in 32 does not make a vector.
// LEADER: "cucc.remark"="1 region of 1 lane"
__global__ void leaders(const int *next, float *x, int steps) {
  if (threadIdx.x % 32 == 0)
    for (int step = 0, at = threadIdx.x; step < steps; ++step, at = next[at])
      x[threadIdx.x] = x[threadIdx.x] * 3 + float(at);
}

// INDEX-NOT: gatherq
// INDEX: vgatherdps
// INDEX-NOT: gatherq
__global__ void hoistedIndex(const int *columns, const float *table, float *out, int rows) {
  const float *column = table + columns[threadIdx.x];
  float sum = 0;
  for (int row = 0; row < rows; ++row)
    sum = sqrtf(sum + column[row * 100]);
  out[threadIdx.x] = sum;
}

// ROTATED-COUNT-8: call void @llvm.prefetch.p0(ptr %{{.*}}, i32 0,
// ROTATED: @llvm.masked.gather
__global__ void rotated(const float *image, float *out, float slope) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  out[x] = sqrtf(image[int(x * slope) * 4096 + x]);
}

// Words 0 and 2 start the pointers, and 4 and 5 are the sizes.
// WISH: "cucc.candidates.any-value"="16" "cucc.candidates.disjoint-pointers"="5" "cucc.candidates.small-value"="32"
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

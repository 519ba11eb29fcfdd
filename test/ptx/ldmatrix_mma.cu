// The register layouts of ldmatrix (plain and transposed) and of mma.sync m16n8k16.
// RUN: %check-case
#include "case.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

__global__ void layouts(int *out) {
  __shared__ __align__(16) short s[32][8];
  int lane = threadIdx.x;
  for (int c = 0; c < 8; ++c)
    s[lane][c] = lane * 10 + c;
  __syncwarp();
  unsigned row = __cvta_generic_to_shared(s[lane ^ 1]), r[3];
  asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];"
               : "=r"(r[0])
               : "r"(row)
               : "memory");
  asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {%0, %1}, [%2];"
               : "=r"(r[1]), "=r"(r[2])
               : "r"(row)
               : "memory");
  for (int i = 0; i < 3; ++i)
    out[32 * i + lane] = (r[i] & 0xffff) * 1000 + (r[i] >> 16);
}

#define MMA(type)                                                                                  \
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32." type "." type ".f32 "                      \
               "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"                   \
               : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])                                    \
               : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]))

// Each of two warps computes 16 x 8 of D = A (16 x 32) * B (32 x 16) + 1000.
template <class T, bool IsHalf> __global__ void multiply(const int *in, int *out) {
  __shared__ __align__(16) T A[16][32], B[32][16];
  int lane = threadIdx.x % 32, n = threadIdx.x / 32 * 8;
  for (int i = threadIdx.x; i < 512; i += 64)
    A[i / 32][i % 32] = T(in[i] - 8), B[i / 16][i % 16] = T(in[512 + i] - 5);
  __syncthreads();
  float c[4] = {1000, 1000, 1000, 1000};
  for (int k = 0; k < 32; k += 16) {
    unsigned a[4], b[2];
    unsigned at_a = __cvta_generic_to_shared(&A[lane % 16][k + lane / 16 * 8]);
    unsigned at_b = __cvta_generic_to_shared(&B[k + lane % 16][n]);
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(a[0]), "=r"(a[1]), "=r"(a[2]), "=r"(a[3])
                 : "r"(at_a)
                 : "memory");
    asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {%0, %1}, [%2];"
                 : "=r"(b[0]), "=r"(b[1])
                 : "r"(at_b)
                 : "memory");
    if (IsHalf)
      MMA("f16");
    else
      MMA("bf16");
  }
  for (int i = 0; i < 4; ++i)
    out[(lane / 4 + i / 2 * 8) * 16 + n + lane % 4 * 2 + i % 2] = c[i];
}

int main() {
  Buffer<int> loaded(96), in(noise(1024, 16)), out(256);
  layouts<<<1, 32>>>(loaded.p);
  std::vector<int> v = loaded.get(), x = in.get(), want(256, 1000);
  for (int i = 0; i < 3; ++i)
    show(i ? "x2.trans" : "x1", std::vector<int>(&v[32 * i], &v[32 * i] + 32));
  for (int i = 0; i < 256; ++i) {
    for (int k = 0; k < 32; ++k)
      want[i] += (x[i / 16 * 32 + k] - 8) * (x[512 + k * 16 + i % 16] - 5);
  }
  show("host", want);
  multiply<__half, true><<<1, 64>>>(in.p, out.p);
  show("f16", out.get());
  multiply<__nv_bfloat16, false><<<1, 64>>>(in.p, out.p);
  show("bf16", out.get());
}

// -ftz=true chooses the instructions made from C++. Inline PTX says for itself whether it flushes.
// RUN: %check-case -ftz=true
#include <cstdio>
#include <cuda_bf16.h>

__global__ void run(unsigned *out, float tiny) {
  float sum, product, greater;
  unsigned positive;
  asm("add.rn.f32 %0, %1, %1;" : "=f"(sum) : "f"(tiny));
  asm("mul.f32 %0, %1, 0f4B000000;" : "=f"(product) : "f"(tiny));
  asm("max.f32 %0, %1, 0f00000000;" : "=f"(greater) : "f"(tiny));
  asm("{ .reg .pred p; setp.gt.f32 p, %1, 0f00000000; selp.u32 %0, 1, 0, p; }"
      : "=r"(positive)
      : "f"(tiny));
  out[0] = __float_as_uint(sum), out[1] = __float_as_uint(product);
  out[2] = __float_as_uint(greater), out[3] = positive;
  __nv_bfloat16 narrow = __ushort_as_bfloat16(__float_as_uint(tiny) >> 16);
  out[4] = __bfloat16_as_ushort(__hadd(narrow, narrow));
  out[5] = __bfloat16_as_ushort(__float2bfloat16(tiny));
  out[6] = __float_as_uint(tiny + tiny);
}

int main() {
  unsigned *out;
  cudaMallocManaged(&out, 28);
  run<<<1, 1>>>(out, 0x1p-130f);
  cudaDeviceSynchronize();
  const char *names[] = {"add", "mul", "max", "setp", "bfloat16 add", "to bfloat16", "C++ add"};
  for (int i = 0; i < 7; ++i)
    printf("%s %x\n", names[i], out[i]);
}

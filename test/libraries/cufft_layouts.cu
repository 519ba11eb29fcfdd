// 2D and 3D cuFFT axis order, and cufftPlanMany with strides, distances and embedded arrays.
// RUN: %check-case -lcufft
#include <cmath>
#include <cstdio>
#include <cufft.h>
#include <vector>

static float *floats(int n, bool marker = false) {
  std::vector<float> host(n);
  for (int i = 0; i < n; i++)
    host[i] = marker ? 99 : (i * i * 5 + 2 * i) % 13 - 6;
  float *dev;
  cudaMalloc(&dev, n * sizeof(float));
  cudaMemcpy(dev, host.data(), n * sizeof(float), cudaMemcpyHostToDevice);
  return dev;
}

// Prints tenths. A '?' would mark a value too near a rounding edge to be trusted.
static void print(const char *what, cufftResult r, const float *dev, int rows, int columns) {
  std::vector<float> host(rows * columns);
  cudaMemcpy(host.data(), dev, host.size() * sizeof(float), cudaMemcpyDeviceToHost);
  printf("%s: status %d\n", what, (int)r);
  for (int i = 0; i < rows * columns; i++) {
    long tenths = std::lround(host[i] * 10.0);
    printf(" %6.1f%s", tenths / 10.0, std::fabs(host[i] * 10.0 - tenths) > 0.497 ? "?" : "");
    if (i % columns == columns - 1)
      printf("\n");
  }
}

int main() {
  using C = cufftComplex;
  cufftHandle p;
  float *in = floats(64), *out = floats(64, true), *back = floats(64, true);
  cufftPlan2d(&p, 3, 4, CUFFT_C2C);
  print("C2C 3x4", cufftExecC2C(p, (C *)in, (C *)out, CUFFT_FORWARD), out, 3, 8);

  cufftPlan2d(&p, 4, 5, CUFFT_R2C);
  print("R2C 4x5", cufftExecR2C(p, in, (C *)out), out, 4, 6);
  cufftPlan2d(&p, 4, 5, CUFFT_C2R);
  print("C2R 4x5", cufftExecC2R(p, (C *)out, back), back, 4, 5);

  in = floats(64);
  cufftPlan3d(&p, 2, 3, 4, CUFFT_C2C);
  print("C2C 2x3x4 inverse in place", cufftExecC2C(p, (C *)in, (C *)in, CUFFT_INVERSE), in, 6, 8);

  // The three columns of a 4x3 matrix, each written as a row of 4 bins and one unused slot.
  int four = 4, five = 5;
  in = floats(64);
  out = floats(64, true);
  cufftPlanMany(&p, 1, &four, &four, 3, 1, &five, 1, 5, CUFFT_C2C, 3);
  print("columns to rows", cufftExecC2C(p, (C *)in, (C *)out, CUFFT_FORWARD), out, 3, 10);

  // With null embeds the strides and distances are ignored.
  cufftPlanMany(&p, 1, &four, nullptr, 7, 9, nullptr, 7, 9, CUFFT_C2C, 2);
  print("null embeds", cufftExecC2C(p, (C *)in, (C *)out, CUFFT_FORWARD), out, 2, 8);

  // Two 2x3 windows of 3x5 arrays, written into 2x4 arrays.
  int size[] = {2, 3}, inembed[] = {3, 5}, onembed[] = {2, 4};
  out = floats(64, true);
  cufftPlanMany(&p, 2, size, inembed, 1, 15, onembed, 1, 8, CUFFT_C2C, 2);
  print("embedded 2x3", cufftExecC2C(p, (C *)in, (C *)out, CUFFT_FORWARD), out, 4, 8);
  return 0;
}

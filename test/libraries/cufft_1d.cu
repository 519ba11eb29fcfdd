// 1D cuFFT: sign convention, no normalisation, odd and prime sizes, half spectra, in place.
// RUN: %check-case -lcufft
#include <cmath>
#include <cstdio>
#include <cufft.h>
#include <vector>

template <class T> static T *samples(int n) {
  std::vector<T> host(n);
  for (int i = 0; i < n; i++)
    host[i] = (i * i * 3 + i) % 11 - 4;
  T *dev;
  cudaMalloc(&dev, n * sizeof(T));
  cudaMemcpy(dev, host.data(), n * sizeof(T), cudaMemcpyHostToDevice);
  return dev;
}

// Prints tenths. A '?' would mark a value too near a rounding edge to be trusted.
template <class T> static void print(const char *what, cufftResult r, const T *dev, int n) {
  std::vector<T> host(n);
  cudaMemcpy(host.data(), dev, n * sizeof(T), cudaMemcpyDeviceToHost);
  printf("%s: status %d\n ", what, (int)r);
  for (T v : host) {
    long tenths = std::lround(v * 10.0);
    printf(" %.1f%s", tenths / 10.0, std::fabs(v * 10.0 - tenths) > 0.497 ? "?" : "");
  }
  printf("\n");
}

static cufftHandle plan(int n, cufftType type, int batch = 1) {
  cufftHandle handle;
  cufftPlan1d(&handle, n, type, batch);
  return handle;
}

int main() {
  using C = cufftComplex;
  using Z = cufftDoubleComplex;
  float *in = samples<float>(16), *out = samples<float>(16);
  cufftHandle p = plan(8, CUFFT_C2C);
  print("C2C 8 forward", cufftExecC2C(p, (C *)in, (C *)out, CUFFT_FORWARD), out, 16);
  print("C2C 8 inverse in place", cufftExecC2C(p, (C *)out, (C *)out, CUFFT_INVERSE), out, 16);
  print("input kept", cufftDestroy(p), in, 16);
  print("C2C 1", cufftExecC2C(plan(1, CUFFT_C2C), (C *)in, (C *)out, CUFFT_FORWARD), out, 2);

  out = samples<float>(16);
  print("R2C 7 writes 4 bins", cufftExecR2C(plan(7, CUFFT_R2C), in, (C *)out), out, 10);
  print("C2R 7", cufftExecC2R(plan(7, CUFFT_C2R), (C *)out, in), in, 8);

  // In place, each real row of 6 is padded to 8 floats.
  in = samples<float>(16);
  print("R2C 6 x2 in place", cufftExecR2C(plan(6, CUFFT_R2C, 2), in, (C *)in), in, 16);
  in = samples<float>(16);
  print("R2C 6 x2 out of place", cufftExecR2C(plan(6, CUFFT_R2C, 2), in, (C *)out), out, 16);

  double *wide = samples<double>(2 * 131), *spectrum = samples<double>(2 * 131);
  print("Z2Z 131, last bins",
        cufftExecZ2Z(plan(131, CUFFT_Z2Z), (Z *)wide, (Z *)spectrum, CUFFT_FORWARD),
        spectrum + 2 * 127, 8);
  print("D2Z 9", cufftExecD2Z(plan(9, CUFFT_D2Z), wide, (Z *)spectrum), spectrum, 10);
  print("Z2D 9", cufftExecZ2D(plan(9, CUFFT_Z2D), (Z *)spectrum, wide), wide, 9);

  printf("size 0: status %d\n", (int)cufftPlan1d(&p, 0, CUFFT_C2C, 1));
  printf("bad type: status %d\n", (int)cufftPlan1d(&p, 8, (cufftType)1, 1));
  printf("unknown plan: status %d\n", (int)cufftExecC2C(9999, (C *)in, (C *)out, CUFFT_FORWARD));
  printf("device: %s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  return 0;
}

// The legacy interface, from C, linked by the host compiler alone and run without an rpath. The
// program has a BLAS and an FFTW of its own, in name, which cuBLAS and cuFFT neither use nor hide.
// RUN: gcc -std=c99 -Wall -Werror -I%prefix/include %s -L%prefix/lib64 -lcublas -lcufft -lcudart -rdynamic -o %t
// RUN: OPENBLAS_CORETYPE=Prescott OPENBLAS_VERBOSE=2 %t 2>&1 | FileCheck %s --implicit-check-not=Core
// RUN: nm -D --defined-only --demangle %prefix/lib64/libcucc-{blas,cublas,cublasLt,cufft}.so > %t.symbols
// RUN: not grep -v -E '^$|:$| . (cublas|cufft|cucc::blas::)' %t.symbols
#include <cublas.h>
#include <cufft.h>
#include <stdio.h>
#include <stdlib.h>

void sgemm_(void) { abort(); }
void fftwf_execute_dft(void) { abort(); }

static void show(const char *what, const float *device) {
  float host[4];
  cublasGetMatrix(2, 2, sizeof(float), device, 2, host, 2);
  printf("%s: %g %g %g %g, status %d\n", what, host[0], host[1], host[2], host[3],
         cublasGetError());
}

int main(void) {
  const float values[] = {1, 2, 3, 4};
  float *a, *c;
  setvbuf(stdout, NULL, _IOLBF, 0);
  cublasInit();
  cublasAlloc(4, sizeof(float), (void **)&a);
  cublasAlloc(4, sizeof(float), (void **)&c);
  cublasSetVector(4, sizeof(float), values, 1, a, 1);

  // CHECK: gemm: 10 22 22 50, status 0
  cublasSgemm('t', 'N', 2, 2, 2, 2, a, 2, a, 2, 0, c, 2);
  show("gemm", c);
  // CHECK-NEXT: cucc: cublasSgemm: an option has no such letter
  // CHECK-NEXT: bad letter: 10 22 22 50, status 7
  cublasSgemm('x', 'N', 2, 2, 2, 2, a, 2, a, 2, 0, c, 2);
  show("bad letter", c);
  // CHECK-NEXT: trmm: 10 42 22 94, status 0
  cublasStrmm('L', 'L', 'N', 'U', 2, 2, 1, a, 2, c, 2);
  show("trmm", c);
  // CHECK-NEXT: dot 30, greatest at 4, complex dot -10 28
  const cuComplex dot = cublasCdotu(2, (cuComplex *)a, 1, (cuComplex *)a, 1);
  printf("dot %g, greatest at %d, complex dot %g %g\n", cublasSdot(4, a, 1, a, 1),
         cublasIsamax(4, a, 1), dot.x, dot.y);
  // CHECK-NEXT: complex scal: -2 1 -4 3, status 0
  cublasCscal(2, make_cuComplex(0, 1), (cuComplex *)a, 1);
  show("complex scal", a);
  // CHECK-NEXT: FFT: -6 4 2 -2, status 0
  cufftHandle plan;
  cufftPlan1d(&plan, 2, CUFFT_C2C, 1);
  cufftExecC2C(plan, (cufftComplex *)a, (cufftComplex *)c, CUFFT_FORWARD);
  show("FFT", c);
  return cublasFree(a) || cublasFree(c) || cublasShutdown();
}

// Variadic device functions take arguments of every kind, in functions and in constructors.
// The reference is the same code on the host, since nvcc misplaces a structure with padding.
// RUN: %cucc %s -o %t && %on-each-engine %t | FileCheck %s
// RUN: %cucc -G %s -o %t.debug && %t.debug | FileCheck %s
// CHECK: 36 of 36 agree
#include "case.h"

#include <cstdarg>

struct Mixed {
  char tag;
  double real;
  short tail[3];
};
struct Tiny {
  char a, b, c;
};

__host__ __device__ double sumList(const char *kinds, va_list list) {
  double sum = 0;
  for (; *kinds; ++kinds) {
    sum *= 3;
    if (*kinds == 'i') {
      sum += va_arg(list, int);
    } else if (*kinds == 'l') {
      sum += va_arg(list, long long) >> 32;
    } else if (*kinds == 'd') {
      sum += va_arg(list, double);
    } else if (*kinds == 'p') {
      sum += *va_arg(list, int *);
    } else if (*kinds == 'm') {
      const Mixed mixed = va_arg(list, Mixed);
      sum += mixed.tag + mixed.real + mixed.tail[2];
    } else if (*kinds == 't') {
      sum += va_arg(list, Tiny).c;
    } else {
      sum += va_arg(list, float4).w;
    }
  }
  return sum;
}

__host__ __device__ __noinline__ double sum(const char *kinds, ...) {
  va_list list;
  va_start(list, kinds);
  const double result = sumList(kinds, list);
  va_end(list);
  return result;
}

struct Total {
  double value;
  __host__ __device__ Total(const char *kinds, ...) {
    va_list list;
    va_start(list, kinds);
    value = sumList(kinds, list);
    va_end(list);
  }
};

struct Holder {
  double value;
  __host__ __device__ Holder(Mixed mixed) : value(sum("imi", 1, mixed, 2)) {}
};

constexpr int kSums = 9, kThreads = 4;

__host__ __device__ void sums(double *out, int t) {
  const Mixed mixed{char(t), 0.5, {1, 2, short(7 * t)}};
  *out++ = sum("");
  *out++ = sum("idil", char(t), 1.5f, true, (long long)t << 33);
  *out++ = sum("ipi", 1, &t, 2);
  *out++ = sum("imi", t, mixed, 5);
  *out++ = sum("titd", Tiny{1, 2, char(t)}, 4, Tiny{4, 5, 6}, 0.25);
  *out++ = sum("ivi", 1, make_float4(1, 2, 3, t), 2);
  *out++ = t % 2 ? sum("m", mixed) : sum("t", Tiny{1, 2, 3});
  *out++ = Total("imt", t, mixed, Tiny{1, 2, 3}).value;
  *out++ = Holder(mixed).value;
}

__global__ void call(double *out) { sums(out + kSums * threadIdx.x, threadIdx.x); }

int main() {
  Buffer<double> out(kSums * kThreads);
  call<<<1, kThreads>>>(out.p);
  const std::vector<double> got = out.get();
  std::vector<double> wanted(out.n);
  for (int t = 0; t < kThreads; ++t)
    sums(&wanted[kSums * t], t);
  int agree = 0;
  for (size_t i = 0; i < out.n; ++i)
    agree += got[i] == wanted[i];
  printf("%d of %zu agree\n", agree, out.n);
}

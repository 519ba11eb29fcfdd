// A program may declare libdevice's functions itself and call them by their __nv_ names.
// RUN: %check-case
// NATIVE-ONLY: the source output has no libdevice
#include <cstdio>

extern "C" {
__device__ float __nv_powif(float, int), __nv_fast_fdividef(float, float), __nv_fmaxf(float, float);
__device__ float __nv_expf(float), __nv_fast_expf(float), __nv_saturatef(float);
__device__ float __nv_fadd_ru(float, float), __nv_ull2float_rz(unsigned long long);
__device__ float __nv_half2float(unsigned short), __nv_nanf(const char *);
__device__ unsigned short __nv_float2half_rn(float);
__device__ double __nv_powi(double, int), __nv_rcp64h(double), __nv_cos(double);
__device__ double __nv_frexp(double, int *), __nv_hiloint2double(int, int), __nv_jn(int, double);
__device__ double __nv_dsqrt_rd(double);
__device__ void __nv_sincospi(double, double *, double *);
__device__ int __nv_signbitd(double), __nv_signbitf(float), __nv_isnand(double), __nv_isinff(float);
__device__ int __nv_isinfd(double), __nv_isfinited(double), __nv_finitef(float), __nv_isnanf(float);
__device__ int __nv_min(int, int), __nv_abs(int), __nv_ffsll(long long), __nv_clz(int);
__device__ int __nv_float2int_rd(float), __nv_rhadd(int, int), __nv_byte_perm(int, int, int);
__device__ unsigned __nv_umax(unsigned, unsigned), __nv_usad(unsigned, unsigned, unsigned);
__device__ long long __nv_llroundf(float), __nv_mul64hi(long long, long long);
}

__global__ void call(float one, int two) {
  const double wide = one;
  printf("powers %a %a %a %a\n", __nv_powif(1.5f * one, 5), __nv_powif(2 * one, -two),
         __nv_powi(-3 * wide, 3), __nv_powi(0 * wide, two - 2));
  printf("reciprocals %a %a %a\n", __nv_rcp64h(4 * wide), __nv_rcp64h(-0.5 * wide),
         __nv_fast_fdividef(one, 8));
  printf("same as the headers' %d %d %d %d\n", __nv_expf(one) == expf(one),
         __nv_fast_expf(one) == __expf(one), __nv_cos(wide) == cos(wide),
         __nv_jn(two, wide) == jn(two, wide));
  printf("rounded %a %a %a %d %lld\n", __nv_fadd_ru(one, 1e-20f), __nv_ull2float_rz(0ull - two),
         __nv_dsqrt_rd(2 * wide), __nv_float2int_rd(-1.5f * one), __nv_llroundf(-2.5f * one));
  printf("halves %x %a\n", __nv_float2half_rn(one / 3), __nv_half2float(0x3555 + two));
  printf("classes %d %d %d %d %d %d %d %d\n", __nv_signbitd(-wide) != 0, __nv_signbitf(-one) != 0,
         __nv_isnand(wide), __nv_isinff(-one / (two - 2)), __nv_isinfd(-wide / (two - 2)),
         __nv_isfinited(wide), __nv_finitef(one), __nv_isnanf(__nv_nanf("")));
  int exponent;
  double sine, cosine, fraction = __nv_frexp(12 * wide, &exponent);
  __nv_sincospi(wide / 2, &sine, &cosine);
  printf("pointers %g %d %g %g\n", fraction, exponent, sine, fabs(cosine));
  printf("limits %g %g %d %u\n", __nv_fmaxf(one, 3), __nv_saturatef(2 * one), __nv_min(-two, 1),
         __nv_umax(-two, 1));
  printf("bits %d %d %d %d %x %u %lld %g\n", __nv_abs(-two), __nv_ffsll(1ll << (40 + two)),
         __nv_clz(two), __nv_rhadd(two, 5), __nv_byte_perm(0x03020100, 0x07060504, 0x1765 * two),
         __nv_usad(two, 9, 1), __nv_mul64hi(-(1ll << 62), 4 * two),
         __nv_hiloint2double(0x40080000, two - 2));
}

int main() {
  call<<<1, 1>>>(1, 2);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}

// nvcc pastes asm statements into the function that they are inlined into, so they share registers,
// variables, labels and braces, and can name that function's parameters and the file's symbols.
// RUN: %check-case
#include <cstdio>

#define INLINE __device__ __forceinline__

INLINE void enter() { asm volatile("{ .reg .pred chosen; .reg .u32 kept<2>;"); }
INLINE void choose(int t) {
  asm volatile("setp.gt.s32 chosen, %0, 1; mov.u32 kept1, %0;" ::"r"(t));
}
__device__ int pick() {
  int value;
  asm volatile("selp.u32 %0, kept1, 50, chosen;" : "=r"(value));
  return value;
}
INLINE int pickIndirectly() { return pick() + 100; }
INLINE void leave() { asm volatile("}"); }
__global__ void registersAcrossFunctions(int *out, int t) {
  enter(), choose(threadIdx.x);
  t += pickIndirectly();
  enter(), choose(3 - threadIdx.x);
  t += 1000 * pick();
  leave();
  out[threadIdx.x] = t + pick();
  leave();
}

INLINE void declare(int value) {
  asm volatile(".local .u32 cell; st.local.u32 [cell], %0;" ::"r"(value));
}
INLINE void addLow(unsigned x) { asm volatile("{ .reg .u32 t; add.cc.u32 t, %0, -2; }" ::"r"(x)); }
__global__ void kernelUsesCallees(int *out, int) {
  int value;
  declare(10 * threadIdx.x), addLow(threadIdx.x);
  asm volatile("ld.local.u32 %0, [cell]; addc.u32 %0, %0, 0;" : "=r"(value));
  out[threadIdx.x] = value;
}

__global__ void loopOfStatements(int *out, int sum) {
  int left = out[threadIdx.x] + threadIdx.x + 1;
  asm volatile("{ .reg .pred more; AGAIN:");
  asm volatile("add.s32 %0, %0, %1; sub.s32 %1, %1, 1;" : "+r"(sum), "+r"(left));
  asm volatile("shl.b32 %0, %0, 1;" : "+r"(sum));
  asm volatile("setp.ne.s32 more, %0, 0; @more bra AGAIN; }" ::"r"(left));
  out[threadIdx.x] = sum;
}

INLINE void skipIf(int condition) {
  asm volatile("{ .reg .pred skip; setp.ne.s32 skip, %0, 0; @skip bra SKIPPED;" ::"r"(condition));
}
INLINE void endSkip() { asm volatile("SKIPPED: }"); }
__global__ void skipsCode(int *out, int value) {
  volatile int *own = out + threadIdx.x;
  *own = 1;
  skipIf(threadIdx.x & 1);
  *own = *own + 10;
  skipIf(threadIdx.x & 2);
  asm volatile("add.s32 %0, %0, 100;" : "+r"(value));
  endSkip();
  asm volatile("add.s32 %0, %0, 1000;" : "+r"(value));
  endSkip();
  *own = *own + value;
}

__global__ void targetsInLaterStatements(int *out, int value) {
  asm volatile("{ CASES: .branchtargets ONE, TWO, END, ONE;");
  asm volatile("brx.idx %0, CASES;" ::"r"(threadIdx.x));
  asm volatile("ONE: add.s32 %0, %0, 10;" : "+r"(value));
  asm volatile("TWO: add.s32 %0, %0, 100;" : "+r"(value));
  asm volatile("END: }");
  out[threadIdx.x] = value;
}

INLINE void leaveIf(int condition) {
  asm volatile("{ .reg .pred p; setp.ne.s32 p, %0, 0; @p ret; }" ::"r"(condition) : "memory");
}
__device__ __noinline__ void writeUnless(volatile int *to, int condition) {
  leaveIf(condition);
  *to = *to + 10;
}
__global__ void returns(int *out, int) {
  volatile int *own = out + threadIdx.x;
  writeUnless(own, threadIdx.x & 1);
  *own = *own + 1;
  leaveIf(threadIdx.x & 2);
  *own = *own + 100;
}

INLINE int steps(int n) {
  int count = 0;
  asm volatile(".reg .pred p%=; L%=: add.s32 %0, %0, 2; sub.s32 %1, %1, 1;"
               "setp.gt.s32 p%=, %1, 0; @p%= bra L%=;"
               : "+r"(count), "+r"(n));
  return count;
}
__global__ void uniqueNames(int *out, int n) {
  out[threadIdx.x] = steps(n) + 100 * steps(threadIdx.x + 1);
}

struct Pair {
  double real;
  int whole;
};
extern "C" {
__device__ int table[4] = {5, 6, 7, 8};
__constant__ int factor = 3;
__device__ __noinline__ float weigh(float x, const int *weight) { return x * *weight; }
__device__ __noinline__ Pair exchange(Pair pair) { return {double(pair.whole), int(pair.real)}; }
__device__ __noinline__ int early(int x) {
  asm volatile("{ .reg .pred p; .reg .s32 y; ld.param.s32 y, [early_param_0]; setp.lt.s32 p, y, 2;"
               "@!p bra ON; st.param.b32 [func_retval0], 77; ret; ON: }" ::
                   : "memory");
  return x;
}
__global__ void namesSymbols(int *out, int n) {
  int value = factor + table[n];
  asm volatile("{ .reg .u64 at; .reg .s32 a, b; mov.u64 at, table; mad.wide.u32 at, %1, 4, at;"
               "ld.global.s32 a, [at]; ld.const.s32 b, [factor]; mad.lo.s32 %0, a, b, %0;"
               "ld.param.s32 a, [namesSymbols_param_1]; add.s32 %0, %0, a; }"
               : "+r"(value)
               : "r"(threadIdx.x));
  out[threadIdx.x] = value;
}
}
// Taking their addresses keeps nvcc from removing or changing the functions.
__device__ void *kept[] = {(void *)weigh, (void *)exchange};
__global__ void callsFunctions(int *out, int n) {
  float weighed;
  int whole;
  asm volatile(
      "{ .param .b32 x; .param .b64 w; .param .b32 r; st.param.f32 [x], %1; st.param.b64 [w], %2;"
      "call (r), weigh, (x, w); ld.param.f32 %0, [r]; }"
      : "=f"(weighed)
      : "f"(2.0f), "l"(table + threadIdx.x));
  asm volatile("{ .param .align 8 .b8 a[16]; .param .align 8 .b8 r[16]; st.param.f64 [a], %1;"
               "st.param.b32 [a + 8], 1; call (r), exchange, (a); ld.param.b32 %0, [r + 8]; }"
               : "=r"(whole)
               : "d"(100.0 * threadIdx.x));
  out[threadIdx.x] = weighed + whole + !kept[n & 1];
}
__global__ void namesResult(int *out, int) { out[threadIdx.x] = early(threadIdx.x); }

#define RUN(kernel) run(#kernel, kernel)
void run(const char *name, void (*kernel)(int *, int)) {
  int *out, host[4];
  cudaMalloc(&out, sizeof host);
  cudaMemset(out, 0, sizeof host);
  kernel<<<1, 4>>>(out, 3);
  const int error = cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  printf("%s: error %d, %d %d %d %d\n", name, error, host[0], host[1], host[2], host[3]);
}

int main() {
  RUN(registersAcrossFunctions), RUN(kernelUsesCallees), RUN(loopOfStatements), RUN(skipsCode);
  RUN(targetsInLaterStatements), RUN(returns), RUN(uniqueNames), RUN(namesSymbols);
  RUN(callsFunctions), RUN(namesResult);
}

// Host code has GCC's builtins, attributes and variable-length arrays, and gets no warning for them.
// The file is also C++, so g++ gives the answers.
// RUN: g++ -w -x c++ %s -o %t.gcc -lquadmath && %t.gcc > %t.expected
// RUN: cucc -std=c++20 %s -o %t -lquadmath 2>&1 | count 0
// RUN: %t | diff - %t.expected
// RUN: not cucc -c %s -o %t.o -DSYMVER 2>&1 | FileCheck %s
#include <climits>
#include <cmath>
#include <cstdio>
#include <immintrin.h>
#include <quadmath.h>

#ifdef SYMVER
// CHECK: error: the attribute 'symver' is not supported
__attribute__((symver("old@V1"))) void old() {}
#endif

#pragma comment(exestr, "version 1")

using Ints = int __attribute__((vector_size(16)));
using Floats = float __attribute__((vector_size(16)));

__attribute__((target("avx2", "fma,fpmath=sse", "tune=intel"))) float squarePlus(float x) {
  const __m256 wide = _mm256_set1_ps(x);
  return _mm256_cvtss_f32(_mm256_fmadd_ps(wide, wide, wide));
}
template <class T> __attribute__((target_clones("avx2", "default"))) T cloned(T x) { return x + 1; }
int declaredPlain();
int callsEarly() { return declaredPlain(); }
__attribute__((target_clones("avx2", "default"))) int declaredPlain() { return 8; }
__attribute__((target_clones("avx2", "default"), noinline)) int withOthers() { return 9; }
struct Member {
  __attribute__((target_clones("avx2,default"))) int cloned() { return 3; }
};
extern "C" {
int four() { return 4; }
void *resolveFour() { return reinterpret_cast<void *>(four); }
}
int resolved() __attribute__((ifunc("resolveFour")));
__attribute__((noipa, noclone, regparm(3), optimize("O3"), force_align_arg_pointer)) int five() {
  return 5;
}
__attribute__((visibility("default"))) void redeclared();
__attribute__((visibility("hidden"))) void redeclared() {}

template <class T, class = void> constexpr bool kHasSize = false;
template <class T> constexpr bool kHasSize<T, decltype(void(sizeof(T)))> = true;

template <class T> T throughRows(int count) {
  T grid[count][count + 1];
  T(*row)[count + 1] = grid;
  row = grid + 1;
  T(&first)[count + 1] = grid[0];
  const T(*constant)[count + 1] = (T(*)[count + 1]) & grid[0][0];
  row[0][2] = 6;
  first[1] = 10;
  return constant[1][2] + constant[0][1] + 100 * (row != grid);
}

void *jumpBuffer[5];
__attribute__((noinline)) void jump() { __builtin_longjmp(jumpBuffer, 1); }

int main() {
  __builtin_cpu_init();
  printf("%g %d %d %d %d\n", squarePlus(3), cloned(1), Member().cloned(), resolved(), five());

  const Floats low = {1, 2, 3, 4}, high = {5, 6, 7, 8};
  const Floats one = __builtin_shuffle(low, Ints{3, 6, 1, -1});
  const Floats two = __builtin_shuffle(low, high, Ints{0, 4, 9, 15});
  for (int lane = 0; lane < 4; ++lane)
    printf("%g %g\n", one[lane], two[lane]);

  printf("%d %d %d\n", __builtin_add_overflow_p(INT_MAX, 1, 0),
         __builtin_mul_overflow_p(INT_MAX, 2, 0L), __builtin_sub_overflow_p(1, 2, 0U));
  printf("%x\n", unsigned(__builtin_bswap128(0x1234) >> 112));
  const __float80 extended = 0.5;
  printf("%Lg %g %g %d\n", extended, double(__builtin_fabsq(sqrtq(4))), double(HUGE_VALQ),
         isnanq(__builtin_nanq("")));
  __builtin_puts("puts");
  __builtin_putchar(__builtin_toupper('a'));
  printf(" %g %d\n", __builtin_j0(0), __builtin_isnanf(NAN));

  long word = 1;
  unsigned long expected = 1;
  const long source = 9;
  printf("%d\n", __atomic_compare_exchange_n(&word, &expected, 2, false, __ATOMIC_SEQ_CST,
                                             __ATOMIC_SEQ_CST));
  __atomic_store(&word, &source, __ATOMIC_SEQ_CST);
  printf("%ld %zu %zu %d\n", word, sizeof(void), sizeof(int()), kHasSize<void>);
  printf("%d\n", throughRows<int>(2));

#pragma STDC FP_CONTRACT ON
#pragma clang loop no_such_option(1)
  printf("%d %d\n", callsEarly(), withOthers());
  int counter = 0;
  __atomic_store_4(&counter, 5, __ATOMIC_RELAXED);
  __atomic_fetch_add_4(&counter, 2, __ATOMIC_RELAXED);
  printf("%d\n", __atomic_load_4(&counter, __ATOMIC_RELAXED));
  float lanes[4] = {1, 4, 9, 16};
  const Floats roots = __builtin_ia32_sqrtps(__builtin_ia32_loadups(lanes));
  const Floats negated = __builtin_ia32_xorps(roots, Floats{-0.F, 0, -0.F, 0});
  __builtin_ia32_storeups(lanes, __builtin_ia32_subps(__builtin_ia32_mulps(negated, high), low));
  printf("%g %g %d\n", lanes[0], lanes[3], __builtin_ia32_paddd128(Ints{1, 2}, Ints{3, 4})[1]);

  if (!__builtin_setjmp(jumpBuffer))
    jump();
}

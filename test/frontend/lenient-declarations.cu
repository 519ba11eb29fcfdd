// Declarations and expressions that nvcc accepts and ISO C++ does not, with nvcc's meaning.
// RUN: %cucc %s -o %t && %t | FileCheck %s
#include <cstdio>

// clang-format off
#define BOTH __host__ __device__

typedef struct { int value; BOTH int get() const { return value; } } Unnamed;

template <class T> __device__ T added(T x, int step);
template <class T> __device__ T added(T x, int step = 1) { return x + step; }
template <class T> BOTH int laterStatic(T);
template <class T> static BOTH int laterStatic(T) { return 2; }
template <class T> BOTH int namedWithArguments(T);
template <class T> BOTH int namedWithArguments<T>(T) { return 3; }
BOTH int laterInline() { return 4; }
inline BOTH int laterInline();
BOTH int anyType(auto x) { return x; }
BOTH int constReference(int &const x) { return x; }
template <class T> BOTH int sizeOf() { return sizeof(T); }
template <class T> BOTH T restricted(const T __restrict__ x) { return reinterpret_cast<T>(x); }
template inline BOTH int sizeOf<short>();

struct Base { int inherited = 5; };
struct Member : Base {
  using Base::inherited;
  using Base::inherited;
  int count, cells[2];
  int *pointer;
  BOTH Member() : count({6}), cells({1, 7}), pointer({}) {}
  BOTH int get() const __restrict__;
};
BOTH int Member::get() const { return count; }
struct Virtual : virtual Base { constexpr int get() const { return 1; } };

template <class T> struct Point { T x; static constexpr Point unit{1}; };
template <class T> struct Folded {
  static constexpr __device__ int compute() { return 9; }
  static constexpr int value = compute();
};
alignas(16) struct Ignored { int x; };
struct alignas(16) Kept;
struct Kept { int x; };
enum class Level { high = 2 };

template <int N> struct Ratio { static const int whole = N, inverse = 12 / N; };
template <int N> const int Ratio<N>::inverse;
struct Old : private Base { Base::inherited; struct Inner; };
struct Old::Inner;

template <class T> struct NeverUsed : Base {
  void f() override;
  int g() { const int fixed = 1; fixed = 2; return NeverUsed::missing; }
};

#ifdef __CUDA_ARCH__
struct Repeats {
  typedef char Old;
  typedef char Old;
  using New = short;
  using New = short;
  union { struct Inner { int x; } inner; };
};
template <int N> struct Outer { template <int N> __device__ int get() { return N; } };
__device__ int laterPrivate();
static __device__ int laterPrivate() { return 3; }
#endif

__device__ int byReference(const int &x) { return x; }
struct Three { constexpr BOTH operator int() const { return 3; } };

__global__ void show(Unnamed unnamed) {
  int x = 1;
  // CHECK: 8 2 2 3 4 1 1 2
  printf("%d %d %d %d %d %d %d %d\n", unnamed.get(), added(x), laterStatic(x), namedWithArguments(x),
         laterInline(), anyType(x), constReference(x), (int)restricted(2.f));
  Member member;
  int *null = (int)0;
  // CHECK-NEXT: 5 6 7 1 1 9
  printf("%d %d %d %d %d %d\n", member.inherited, member.get(), member.cells[1],
         member.pointer == null, Point<int>::unit.x, Folded<int>::value);
  enum class Level level = Level::high;
  // CHECK-NEXT: 1 1 1 4 16 2
  printf("%d %d %d %d %d %d\n", (int)sizeof(void), (int)sizeof(laterInline), sizeOf<void>(),
         (int)alignof(Ignored), (int)alignof(Kept), (int)level);
  const int limit = 7;
  constexpr Three three{};
  // CHECK-NEXT: 7 3 7
  printf("%d %d %d\n", [] { return byReference(limit); }(), [] { return int(three); }(),
         [](auto) { return [&] { return byReference(limit); }(); }(0));
  struct Local { __device__ int get() { return byReference(limit); } };
  auto __restrict__ pointer = &x;
  int *rows[] = {pointer};
  const int **view = rows;
  // CHECK-NEXT: 7 1 0 4 5
  printf("%d %d %d %d %d\n", Local().get(), **view, Ratio<0>::whole, Ratio<3>::inverse,
         Old().inherited);
#ifdef __CUDA_ARCH__
  // CHECK-NEXT: 3 4 2 3
  printf("%d %d %d %d\n", int(sizeof(Repeats::Old) + sizeof(Repeats::New)), (int)sizeof(Repeats),
         Outer<1>().get<2>(), laterPrivate());
#endif
}

int main() {
  show<<<1, 1>>>(Unnamed{8});
  cudaDeviceSynchronize();
  const int *volatile inverse = &Ratio<2>::inverse;
  // CHECK-NEXT: 6
  printf("%d\n", *inverse);
}

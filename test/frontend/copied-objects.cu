// Copying an object does not consider its conversion functions, nor does an operator that takes it
// as it is. They still count where the copy constructor or the operator cannot take the object.
// RUN: cucc -c %s -o %t.o

template <class T> struct Refused {
  static_assert(!__is_same(T, int), "the conversion was considered");
  using Type = void;
};

struct Number {
  __host__ __device__ Number(int) {}
  template <class T, class = typename Refused<T>::Type> __host__ __device__ operator T() const;
};

__host__ __device__ Number copy(const Number &number) { return number; }

struct Register {
  __host__ __device__ Register(int) {}
  __host__ __device__ operator int() const volatile { return 1; }
};

__host__ __device__ Register read(volatile Register &port) { return Register(port); }

struct Half {
  __host__ __device__ constexpr operator float() const { return 2; }
  __host__ __device__ operator void *() const;
  template <class T, class = typename Refused<T>::Type> __host__ __device__ operator T() const;
};
template <class> __host__ __device__ constexpr auto widen(Half half) {
  return half.operator float();
}
__host__ __device__ constexpr float operator*(Half, const Half &b) { return widen<int>(b); }
static_assert(Half() * Half() == 2);

struct Counter {
  __host__ __device__ constexpr operator int() const { return 3; }
  __host__ __device__ operator void *() const;
  __host__ __device__ operator char *() const;
  __host__ __device__ constexpr int operator%(Counter) { return 7; }
};
constexpr Counter counter;
static_assert(counter % counter == 0 && Counter() % counter == 7);

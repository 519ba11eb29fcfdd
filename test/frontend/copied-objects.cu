// Copying an object does not consider its conversion functions. They still count where the copy
// constructor cannot take the object.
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

// For the property tests of cuBLAS and cuBLASLt: plain matrices to compute references with, and
// copies of them on the device in any type and layout, with every other element a marker.
#pragma once

#include <complex>
#include <cstdio>
#include <cstdlib>
#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <functional>
#include <random>
#include <vector>

using Number = std::complex<double>;

inline int between(int least, int most) {
  static std::mt19937 generator(9);
  return least + generator() % (most - least + 1);
}

inline bool isComplex(cudaDataType type) {
  return type == CUDA_C_32F || type == CUDA_C_64F || type == CUDA_C_8I;
}

/// Small integers keep sums exact.
inline Number anyNumber(cudaDataType type) {
  return {double(between(-3, 3)), double(isComplex(type) ? between(-3, 3) : 0)};
}

struct Plain {
  template <class Element>
  Plain(int rows, int columns, Element element) : rows(rows), columns(columns) {
    for (int j = 0; j < columns; ++j)
      for (int i = 0; i < rows; ++i)
        elements.emplace_back(element(i, j));
  }
  static Plain any(cudaDataType type, int rows, int columns = 1) {
    return {rows, columns, [&](int, int) { return anyNumber(type); }};
  }

  Number operator()(int i, int j = 0) const { return elements[size_t(j) * rows + i]; }
  template <class Function> Plain map(Function function) const {
    return {rows, columns, [&](int i, int j) { return function((*this)(i, j), i, j); }};
  }
  Plain after(cublasOperation_t operation) const {
    if (operation == CUBLAS_OP_N)
      return *this;
    return {columns, rows, [&](int i, int j) {
              return operation == CUBLAS_OP_C ? conj((*this)(j, i)) : (*this)(j, i);
            }};
  }
  Plain operator*(const Plain &other) const {
    const Plain own = after(CUBLAS_OP_T);
    return {rows, other.columns, [&](int i, int j) {
              Number sum;
              for (int k = 0; k < columns; ++k)
                sum += own(k, i) * other(k, j);
              return sum;
            }};
  }
  Plain operator*(Number factor) const {
    return map([&](Number x, int, int) { return x * factor; });
  }
  Plain operator+(const Plain &other) const {
    return map([&](Number x, int i, int j) { return x + other(i, j); });
  }

  int rows, columns;
  std::vector<Number> elements;
};

/// Calls `body(T{})` with the type of the parts of an element.
template <class Body> void withPart(cudaDataType type, Body body) {
  type == CUDA_R_16F                         ? body(__half())
  : type == CUDA_R_16BF                      ? body(__nv_bfloat16())
  : type == CUDA_R_8I || type == CUDA_C_8I   ? body(int8_t())
  : type == CUDA_R_32I                       ? body(int())
  : type == CUDA_R_32F || type == CUDA_C_32F ? body(float())
                                             : body(double());
}

inline std::vector<char> encoded(cudaDataType type, const std::vector<Number> &numbers) {
  std::vector<char> bytes;
  withPart(type, [&](auto part) {
    using Part = decltype(part);
    bytes.resize(numbers.size() * sizeof part << isComplex(type));
    Part *next = reinterpret_cast<Part *>(bytes.data());
    for (const Number &number : numbers)
      for (int i = 0; i <= isComplex(type); ++i)
        *next++ = Part(i ? number.imag() : number.real());
  });
  return bytes;
}

inline std::vector<Number> decoded(cudaDataType type, const void *bytes, size_t count) {
  std::vector<Number> numbers(count);
  withPart(type, [&](auto part) {
    const auto *next = static_cast<const decltype(part) *>(bytes);
    for (Number &number : numbers)
      number = {double(*next++), isComplex(type) ? double(*next++) : 0};
  });
  return numbers;
}

inline int checks;
inline const char *lastCall;

inline void expect(bool holds, const char *what = "") {
  ++checks;
  if (!holds) {
    printf("check %d failed after %s: %s\n", checks, lastCall, what);
    exit(1);
  }
}

#define CALL(...) (lastCall = #__VA_ARGS__, expect((__VA_ARGS__) == 0, "status"))

/// Where an element is stored, or -1.
using Layout = std::function<long(long row, long column)>;

/// Whether arrays start a few elements into their allocations.
inline bool skewsArrays = false;

class Stored {
public:
  /// `step` is the leading dimension or the increment that goes with `layout`.
  Stored(cudaDataType type, const Plain &plain, Layout layout, int step)
      : type(type), plain(plain), step(step), layout(layout) {
    const std::vector<char> bytes = encoded(type, image(plain));
    size = bytes.size();
    const size_t skew = skewsArrays && type != CUDA_R_8I && type != CUDA_C_8I
                            ? between(0, 3) * encoded(type, {0}).size()
                            : 0;
    cudaMalloc(&allocation, size + skew);
    device = allocation + skew;
    cudaMemcpy(device, bytes.data(), size, cudaMemcpyHostToDevice);
  }
  Stored(const Stored &) = delete;
  ~Stored() { cudaFree(allocation); }

  static Stored matrix(cudaDataType type, const Plain &plain, int multiple = 1) {
    const int ld =
        (plain.rows / multiple + between(plain.rows == 0 || plain.rows % multiple, 2)) * multiple;
    return {type, plain, [=](long i, long j) { return i + j * ld; }, ld};
  }
  static Stored vector(cudaDataType type, const Plain &plain, int increment) {
    const long last = plain.rows - 1;
    return {type, plain, [=](long i, long) { return (increment > 0 ? i : i - last) * increment; },
            increment};
  }
  static Stored vector(cudaDataType type, const Plain &plain) {
    return vector(type, plain, between(0, 1) ? 1 : between(0, 1) ? between(1, 3) : -between(1, 3));
  }

  template <class T> operator T *() const { return static_cast<T *>(device); }

  Plain read() const {
    const std::vector<Number> found = download(image(plain).size());
    return plain.map(
        [&](Number, int i, int j) { return layout(i, j) < 0 ? 0 : found[layout(i, j)]; });
  }

  /// Also checks that nothing else has been written.
  void holds(const Plain &wanted, double tolerance = 0) const {
    const std::vector<char> rounded = encoded(type, image(wanted));
    const size_t count = image(wanted).size();
    const std::vector<Number> all = decoded(type, rounded.data(), count), found = download(count);
    size_t i = 0;
    while (i < count &&
           (found[i] == all[i] || abs(found[i] - all[i]) <= tolerance * (1 + abs(all[i]))))
      ++i;
    if (i < count)
      printf("type %d, %d by %d: element %zu is (%g, %g), not (%g, %g)\n", type, plain.rows,
             plain.columns, i, found[i].real(), found[i].imag(), all[i].real(), all[i].imag());
    expect(i == count, "elements");
  }

  const cudaDataType type;
  const Plain plain;
  const int step;

private:
  std::vector<Number> image(const Plain &values) const {
    constexpr double kMarker = 77;
    std::vector<Number> numbers(1, kMarker);
    for (int j = 0; j < values.columns; ++j)
      for (int i = 0; i < values.rows; ++i)
        if (const long at = layout(i, j); at >= 0) {
          numbers.resize(std::max<size_t>(numbers.size(), at + 1 + abs(step)), kMarker);
          numbers[at] = values(i, j);
        }
    return numbers;
  }
  std::vector<Number> download(size_t count) const {
    std::vector<char> bytes(size);
    expect(cudaMemcpy(bytes.data(), device, size, cudaMemcpyDeviceToHost) == cudaSuccess, "copy");
    return decoded(type, bytes.data(), count);
  }

  const Layout layout;
  char *allocation;
  void *device;
  size_t size;
};

/// A scalar on the host.
struct Scalar {
  Scalar(cudaDataType type, Number value) : value(value), bytes(encoded(type, {value})) {}
  explicit Scalar(cudaDataType type) : Scalar(type, between(0, 3) ? anyNumber(type) : 0) {}
  template <class T> operator const T *() const {
    return reinterpret_cast<const T *>(bytes.data());
  }

  const Number value;
  const std::vector<char> bytes;
};

/// An array of pointers on the device.
class Pointers {
public:
  Pointers(std::vector<void *> pointers) {
    cudaMalloc(&device, pointers.size() * sizeof(void *));
    cudaMemcpy(device, pointers.data(), pointers.size() * sizeof(void *), cudaMemcpyHostToDevice);
  }
  Pointers(const Pointers &) = delete;
  ~Pointers() { cudaFree(device); }
  template <class T> operator T *() const { return static_cast<T *>(device); }

private:
  void *device;
};

inline cublasOperation_t anyOperation() { return cublasOperation_t(between(0, 2)); }

/// The sizes of a product: mostly small, but also each shape that is shared among threads its own way.
struct Sizes {
  explicit Sizes(int round) {
    const int large[][3] = {{130, 90, 70}, {700, 1, 300}, {1, 500, 200},
                            {3, 2, 20000}, {1100, 9, 12}, {20, 40, 1100}};
    const int *chosen = large[round % 6];
    m = round < 6 ? chosen[0] + between(0, 1) * (chosen[0] > 1) : between(1, 20);
    n = round < 6 ? chosen[1] : between(1, 20);
    k = round < 6 ? chosen[2] : between(1, 20);
  }
  int m, n, k;
};

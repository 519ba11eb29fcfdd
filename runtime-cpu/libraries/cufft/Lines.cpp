#include "runtime-cpu/libraries/cufft/Lines.h"

#include "cucc/device/narrow_formats.h"
#include "runtime-cpu/submit/LibraryCalls.h"
#include "vector_types.h"

#include <cstring>
#include <immintrin.h>
#include <vector>

namespace cucc::cufft {
namespace {

/// How far ahead we prefetch. The processor's own prefetcher does not follow strides across pages.
constexpr Size kRowsAhead = 16;

/// Calls `visit(offset in the array, element of the buffer)` in the order of the array's addresses.
template <class Element, class Visitor>
void forEachElement(const Lines &lines, const Visitor &visit) {
  auto *buffer = reinterpret_cast<Element *>(lines.buffer);
  const auto [stride, distance] = lines.spacing;
  const Size first = lines.offset, length = lines.length, count = lines.count, pitch = lines.pitch;
  if (count == 1 || stride <= distance) {
    for (Size line = 0; line < count; ++line)
      for (Size i = 0; i < length; ++i)
        visit(first + line * distance + i * stride, buffer[line * pitch + i]);
    return;
  }

  const auto *ahead = reinterpret_cast<const Element *>(lines.array) + first + kRowsAhead * stride;
  for (Size i = 0; i < length; ++i) {
    __builtin_prefetch(ahead + i * stride);
    __builtin_prefetch(ahead + i * stride + count / 2 * distance);
    for (Size line = 0; line < count; ++line)
      visit(first + line * distance + i * stride, buffer[line * pitch + i]);
  }
}

/// A callback has one of two calling conventions. A callback compiled through cucc's C++ source
/// output follows the C++ ABI. A callback compiled as device code returns each part of a complex
/// number in a separate register, and takes a complex argument on the stack.
template <class Element> struct CxxAbi {
  using Returned = Element;
  using Passed = Element;
};
template <class Element> struct DeviceAbi : CxxAbi<Element> {};
template <class Complex>
  requires std::is_class_v<Complex>
struct DeviceAbi<Complex> {
  struct Returned {
    operator Complex() const { return {x, y}; }
    alignas(8) decltype(Complex::x) x, y;
  };
  struct Passed {
    Complex element;
    char tooLargeForRegisters[16] = {};
  };
};

template <bool kLoads, class Element, class Abi> void callBack(const Lines &lines) {
  const Callback &callback = lines.format.callback;
  const auto load = reinterpret_cast<typename Abi::Returned (*)(void *, size_t, void *, void *)>(
      callback.function);
  const auto store =
      reinterpret_cast<void (*)(void *, size_t, typename Abi::Passed, void *, void *)>(
          callback.function);
  std::vector<double2> shared((callback.sharedBytes + sizeof(double2) - 1) / sizeof(double2));
  library::runAsKernel([&] {
    forEachElement<Element>(lines, [&](size_t offset, Element &element) {
      if constexpr (kLoads)
        element = load(lines.array, offset, callback.info, shared.data());
      else
        store(lines.array, offset, typename Abi::Passed{element}, callback.info, shared.data());
    });
  });
}

/// Transposes four rows of four 8-byte elements.
void transpose(const double *from, Size fromStride, double *to, Size toStride) {
  for (int half = 0; half < 2; ++half) {
    const double *left = from + 2 * half;
    const __m256d even = _mm256_loadu2_m128d(left + 2 * fromStride, left);
    const __m256d odd = _mm256_loadu2_m128d(left + 3 * fromStride, left + fromStride);
    _mm256_storeu_pd(to + 2 * half * toStride, _mm256_unpacklo_pd(even, odd));
    _mm256_storeu_pd(to + (2 * half + 1) * toStride, _mm256_unpackhi_pd(even, odd));
  }
}

/// Moves adjacent lines of 8-byte elements by transposing 4x4 blocks.
template <bool kLoads> void moveInSquares(const Lines &lines) {
  auto *array = reinterpret_cast<double *>(lines.array) + lines.offset,
       *buffer = reinterpret_cast<double *>(lines.buffer);
  const Size stride = lines.spacing.stride, pitch = lines.pitch, length = lines.length,
             count = lines.count;
  for (Size i = 0; i < length; i += 4) {
    for (Size row = i + kRowsAhead; row < i + kRowsAhead + 4; ++row)
      for (Size line = 0; line < count; line += 8)
        __builtin_prefetch(array + row * stride + line);
    for (Size line = 0; line < count; line += 4)
      if (double *stored = array + i * stride + line, *buffered = buffer + line * pitch + i; kLoads)
        transpose(stored, stride, buffered, pitch);
      else
        transpose(buffered, pitch, stored, stride);
  }
}

template <bool kLoads, class Element> void moveWhole(const Lines &lines) {
  if (lines.format.callback.hasDeviceAbi)
    return callBack<kLoads, Element, DeviceAbi<Element>>(lines);
  if (lines.format.callback.function)
    return callBack<kLoads, Element, CxxAbi<Element>>(lines);
  if (sizeof(Element) == 8 && lines.spacing.distance == 1 && (lines.count | lines.length) % 4 == 0)
    return moveInSquares<kLoads>(lines);
  if (lines.spacing.stride == 1) {
    for (Size line = 0; line < lines.count; ++line) {
      char *stored = lines.array + (lines.offset + line * lines.spacing.distance) * sizeof(Element),
           *buffered = lines.buffer + line * lines.pitch * sizeof(Element);
      memcpy(kLoads ? buffered : stored, kLoads ? stored : buffered,
             lines.length * sizeof(Element));
    }
    return;
  }
  forEachElement<Element>(lines, [array = lines.array](Size offset, Element &element) {
    char *stored = array + offset * sizeof element;
    if constexpr (kLoads)
      memcpy(&element, stored, sizeof element);
    else
      memcpy(stored, &element, sizeof element);
  });
}

template <bool kLoads, class Narrow, size_t kParts> void moveNarrow(const Lines &lines) {
  using Element = std::array<float, kParts>;
  forEachElement<Element>(
      lines, [array = reinterpret_cast<uint16_t *>(lines.array)](Size offset, Element &element) {
        for (size_t part = 0; part < kParts; ++part)
          if constexpr (kLoads)
            element[part] = Narrow::decode(array[offset * kParts + part]);
          else
            array[offset * kParts + part] = Narrow::encode(element[part]);
      });
}

template <bool kLoads> void move(const Lines &lines) {
  const bool isReal = lines.format.isReal;
  switch (lines.format.precision) {
  case CUDA_R_32F:
    return (isReal ? moveWhole<kLoads, float> : moveWhole<kLoads, float2>)(lines);
  case CUDA_R_64F:
    return (isReal ? moveWhole<kLoads, double> : moveWhole<kLoads, double2>)(lines);
  case CUDA_R_16F:
    return (isReal ? moveNarrow<kLoads, HalfFormat, 1> : moveNarrow<kLoads, HalfFormat, 2>)(lines);
  default:
    return (isReal ? moveNarrow<kLoads, BFloat16Format, 1>
                   : moveNarrow<kLoads, BFloat16Format, 2>)(lines);
  }
}

} // namespace

void Lines::load() const { move<true>(*this); }
void Lines::store() const { move<false>(*this); }

} // namespace cucc::cufft

// Arithmetic on the halves or bytes of a word: the SIMD intrinsics, the dot products and the DPX
// functions. The PTX translator uses the same definitions for dp2a, dp4a and the video
// instructions.
#ifndef CUCC_DEVICE_SIMD_IN_WORD_H
#define CUCC_DEVICE_SIMD_IN_WORD_H

#include "../api/vector_types.h"
#include "base.h"

namespace cucc {

/// Views a word as an array of integers that have `kPartBits` bits each.
template <unsigned kPartBits, bool kIsSigned> struct Parts {
  static constexpr unsigned kBits = kPartBits, kCount = 32 / kBits;
  CUCC_HOST_DEVICE static int at(unsigned word, unsigned index) {
    unsigned atTop = word >> index * kBits << (32 - kBits);
    return kIsSigned ? int(atTop) >> (32 - kBits) : int(atTop >> (32 - kBits));
  }
};
template <class Part> using PartsOf = Parts<8 * sizeof(Part), isSigned<Part>()>;

/// Multiplies each part of `a` by a part of `b`, starting at part `firstOfB`, and adds the products
/// to `sum`.
template <class A, class B>
CUCC_DEVICE unsigned dotProduct(unsigned a, unsigned b, unsigned sum, unsigned firstOfB = 0) {
#pragma GCC unroll 8
  for (unsigned i = 0; i < A::kCount; ++i)
    sum += unsigned(A::at(a, i) * B::at(b, firstOfB + i));
  return sum;
}

/// Applies `Operation` to each pair of parts, and packs the results. A `Part` may be a whole word.
template <class Part, class Operation, bool kSaturates = false>
CUCC_HOST_DEVICE unsigned eachPart(unsigned a, unsigned b) {
  using Promoted = decltype(+Part());
  unsigned packed = 0;
#pragma GCC unroll 4
  for (unsigned i = 0; i < PartsOf<Part>::kCount; ++i) {
    Promoted result =
        Operation::apply(Promoted(PartsOf<Part>::at(a, i)), Promoted(PartsOf<Part>::at(b, i)));
    packed |= unsigned(Bits<Part>(kSaturates ? saturate<Part>(result) : result))
              << i * 8 * sizeof(Part);
  }
  return packed;
}

/// The operations on two parts, which the caller has widened to `T`. A comparison gives 0 or -1.
namespace part {
#define CUCC_PART_OPERATION(Name, expression)                                                      \
  struct Name {                                                                                    \
    template <class T> CUCC_HOST_DEVICE static T apply(T a, T b) { return expression; }            \
  };
CUCC_PART_OPERATION(Add, T(Bits<T>(a) + Bits<T>(b)))
CUCC_PART_OPERATION(Subtract, a - b)
CUCC_PART_OPERATION(Distance, greater(a, b) - lesser(a, b))
CUCC_PART_OPERATION(Average, (a + b + (a + b >= 0)) >> 1)
CUCC_PART_OPERATION(HalfSum, (a + b) >> 1)
CUCC_PART_OPERATION(Min, lesser(a, b))
CUCC_PART_OPERATION(Max, greater(a, b))
CUCC_PART_OPERATION(Equal, -(a == b))
CUCC_PART_OPERATION(NotEqual, -(a != b))
CUCC_PART_OPERATION(Less, -(a < b))
CUCC_PART_OPERATION(LessOrEqual, -(a <= b))
CUCC_PART_OPERATION(Greater, -(a > b))
CUCC_PART_OPERATION(GreaterOrEqual, -(a >= b))
#undef CUCC_PART_OPERATION
} // namespace part

// The commonest operations on bytes work on the whole word, in a third of the instructions. They
// treat each byte's top bit apart, so that nothing carries into the next byte.
constexpr unsigned kTopBits = 0x80808080;
/// Sets all bits of each byte whose top bit is set in `bits`.
CUCC_HOST_DEVICE unsigned spreadTopBits(unsigned bits) {
  const unsigned tops = bits & kTopBits;
  return tops | (tops - (tops >> 7));
}
template <> CUCC_HOST_DEVICE unsigned eachPart<uint8_t, part::Add>(unsigned a, unsigned b) {
  return ((a & ~kTopBits) + (b & ~kTopBits)) ^ ((a ^ b) & kTopBits);
}
template <> CUCC_HOST_DEVICE unsigned eachPart<uint8_t, part::Subtract>(unsigned a, unsigned b) {
  return ((a | kTopBits) - (b & ~kTopBits)) ^ (~(a ^ b) & kTopBits);
}
template <>
CUCC_HOST_DEVICE unsigned eachPart<int8_t, part::Subtract, true>(unsigned a, unsigned b) {
  const unsigned wrapped = eachPart<uint8_t, part::Subtract>(a, b);
  const unsigned overflows = spreadTopBits((a ^ b) & (a ^ wrapped));
  const unsigned limits = ~kTopBits + ((a & kTopBits) >> 7);
  return (wrapped & ~overflows) | (limits & overflows);
}
template <> CUCC_HOST_DEVICE unsigned eachPart<uint8_t, part::NotEqual>(unsigned a, unsigned b) {
  return spreadTopBits((((a ^ b) & ~kTopBits) + ~kTopBits) | (a ^ b));
}
template <> CUCC_HOST_DEVICE unsigned eachPart<uint8_t, part::Equal>(unsigned a, unsigned b) {
  return ~eachPart<uint8_t, part::NotEqual>(a, b);
}
} // namespace cucc

// Each intrinsic is a template only so that its body is not compiled until it is used. The last
// arguments of these macros are the operation and whether it saturates.
#define CUCC_IN_WORD(name, Part, mask, ...)                                                        \
  template <class P = Part> CUCC_DEVICE unsigned name(unsigned a, unsigned b) {                    \
    return cucc::eachPart<P, cucc::part::__VA_ARGS__>(a, b) & (mask);                              \
  }
#define CUCC_UNARY_IN_WORD(name, Part, ...)                                                        \
  template <class P = Part> CUCC_DEVICE unsigned name(unsigned a) {                                \
    return cucc::eachPart<P, cucc::part::__VA_ARGS__>(0, a);                                       \
  }
#define CUCC_COMPARE_IN_WORD(name, Part, Operation)                                                \
  CUCC_IN_WORD(__vcmp##name, Part, ~0u, Operation)                                                 \
  CUCC_IN_WORD(__vset##name, Part, ~0u / cucc::Bits<P>(-1), Operation)
#define CUCC_IN_WORD_BY_SIGN(n, sign, Part)                                                        \
  CUCC_IN_WORD(__vadd##sign##s##n, Part, ~0u, Add, true)                                           \
  CUCC_IN_WORD(__vsub##sign##s##n, Part, ~0u, Subtract, true)                                      \
  CUCC_IN_WORD(__vabsdiff##sign##n, Part, ~0u, Distance)                                           \
  CUCC_IN_WORD(__vavg##sign##n, Part, ~0u, Average)                                                \
  CUCC_IN_WORD(__vmin##sign##n, Part, ~0u, Min)                                                    \
  CUCC_IN_WORD(__vmax##sign##n, Part, ~0u, Max)                                                    \
  CUCC_COMPARE_IN_WORD(lt##sign##n, Part, Less)                                                    \
  CUCC_COMPARE_IN_WORD(le##sign##n, Part, LessOrEqual)                                             \
  CUCC_COMPARE_IN_WORD(gt##sign##n, Part, Greater)                                                 \
  CUCC_COMPARE_IN_WORD(ge##sign##n, Part, GreaterOrEqual)                                          \
  template <class P = Part> CUCC_DEVICE unsigned __vsad##sign##n(unsigned a, unsigned b) {         \
    return cucc::dotProduct<cucc::PartsOf<cucc::Bits<P>>, cucc::PartsOf<uint8_t>>(                 \
        __vabsdiff##sign##n<P>(a, b), 0x01010101, 0);                                              \
  }
#define CUCC_IN_WORD_BY_WIDTH(n, Signed, Unsigned)                                                 \
  CUCC_IN_WORD_BY_SIGN(n, s, Signed)                                                               \
  CUCC_IN_WORD_BY_SIGN(n, u, Unsigned)                                                             \
  CUCC_IN_WORD(__vadd##n, Unsigned, ~0u, Add)                                                      \
  CUCC_IN_WORD(__vsub##n, Unsigned, ~0u, Subtract)                                                 \
  CUCC_IN_WORD(__vhaddu##n, Unsigned, ~0u, HalfSum)                                                \
  CUCC_COMPARE_IN_WORD(eq##n, Unsigned, Equal)                                                     \
  CUCC_COMPARE_IN_WORD(ne##n, Unsigned, NotEqual)                                                  \
  CUCC_UNARY_IN_WORD(__vneg##n, Signed, Subtract)                                                  \
  CUCC_UNARY_IN_WORD(__vnegss##n, Signed, Subtract, true)                                          \
  CUCC_UNARY_IN_WORD(__vabs##n, Signed, Distance)                                                  \
  CUCC_UNARY_IN_WORD(__vabsss##n, Signed, Distance, true)
CUCC_IN_WORD_BY_WIDTH(2, int16_t, uint16_t)
CUCC_IN_WORD_BY_WIDTH(4, int8_t, uint8_t)
#undef CUCC_IN_WORD_BY_WIDTH
#undef CUCC_IN_WORD_BY_SIGN
#undef CUCC_COMPARE_IN_WORD
#undef CUCC_UNARY_IN_WORD
#undef CUCC_IN_WORD

#if CUCC_HAS_ARCHITECTURE(610)
#define CUCC_DOT_PRODUCT(name, Sum, Part, Byte, PartVector, ByteVector, firstByte)                 \
  CUCC_DEVICE Sum name(Sum a, Sum b, Sum sum) {                                                    \
    return Sum(cucc::dotProduct<cucc::PartsOf<Part>, cucc::PartsOf<Byte>>(a, b, sum, firstByte));  \
  }                                                                                                \
  CUCC_DEVICE Sum name(PartVector a, ByteVector b, Sum sum) {                                      \
    return name(cucc::bitCast<Sum>(a), cucc::bitCast<Sum>(b), sum);                                \
  }
/// The compiler knows this function by its name, and keeps it whole for the SIMD engine.
extern "C" CUCC_DEVICE int __cucc_dp4a(int a, int b, int sum) {
  return int(cucc::dotProduct<cucc::PartsOf<int8_t>, cucc::PartsOf<int8_t>>(a, b, sum));
}
CUCC_DEVICE int __dp4a(int a, int b, int sum) { return __cucc_dp4a(a, b, sum); }
CUCC_DEVICE int __dp4a(char4 a, char4 b, int sum) {
  return __cucc_dp4a(cucc::bitCast<int>(a), cucc::bitCast<int>(b), sum);
}
CUCC_DOT_PRODUCT(__dp4a, unsigned, uint8_t, uint8_t, uchar4, uchar4, 0)
CUCC_DOT_PRODUCT(__dp2a_lo, int, int16_t, int8_t, short2, char4, 0)
CUCC_DOT_PRODUCT(__dp2a_lo, unsigned, uint16_t, uint8_t, ushort2, uchar4, 0)
CUCC_DOT_PRODUCT(__dp2a_hi, int, int16_t, int8_t, short2, char4, 2)
CUCC_DOT_PRODUCT(__dp2a_hi, unsigned, uint16_t, uint8_t, ushort2, uchar4, 2)
#undef CUCC_DOT_PRODUCT
#endif

// The DPX functions return the minimum or maximum of three values, or of a sum and a third value.
// The _relu forms clamp the result at zero.
#define CUCC_DPX_TERNARY(name, Word, Part, First, Second)                                          \
  template <class P = Part> CUCC_HOST_DEVICE Word name(Word a, Word b, Word c) {                   \
    return cucc::eachPart<P, cucc::part::Second>(cucc::eachPart<P, cucc::part::First>(a, b), c);   \
  }
#define CUCC_DPX(name, Operation, type, Word, Part)                                                \
  CUCC_DPX_TERNARY(__vi##name##3##type, Word, Part, Operation, Operation)                          \
  CUCC_DPX_TERNARY(__viadd##name##type, Word, Part, Add, Operation)
#define CUCC_DPX_RELU(name, Operation, type, Word, Part)                                           \
  CUCC_DPX(name, Operation, type, Word, Part)                                                      \
  template <class P = Part> CUCC_HOST_DEVICE Word __vi##name##type##_relu(Word a, Word b) {        \
    return cucc::eachPart<P, cucc::part::Max>(cucc::eachPart<P, cucc::part::Operation>(a, b), 0);  \
  }                                                                                                \
  template <class P = Part>                                                                        \
  CUCC_HOST_DEVICE Word __vi##name##3##type##_relu(Word a, Word b, Word c) {                       \
    return cucc::eachPart<P, cucc::part::Max>(__vi##name##3##type<P>(a, b, c), 0);                 \
  }                                                                                                \
  template <class P = Part>                                                                        \
  CUCC_HOST_DEVICE Word __viadd##name##type##_relu(Word a, Word b, Word c) {                       \
    return cucc::eachPart<P, cucc::part::Max>(__viadd##name##type<P>(a, b, c), 0);                 \
  }
// The __vib functions also report, for each part, whether the result came from the first operand.
#define CUCC_DPX_WHICH(name, Operation, sign, Word, Half)                                          \
  template <class P = Word>                                                                        \
  CUCC_HOST_DEVICE Word __vib##name##_##sign##32(Word a, Word b, bool *first) {                    \
    Word result = cucc::eachPart<P, cucc::part::Operation>(a, b);                                  \
    *first = result == a;                                                                          \
    return result;                                                                                 \
  }                                                                                                \
  template <class P = Half>                                                                        \
  CUCC_HOST_DEVICE unsigned __vib##name##_##sign##16x2(unsigned a, unsigned b, bool *high,         \
                                                       bool *low) {                                \
    unsigned result = cucc::eachPart<P, cucc::part::Operation>(a, b);                              \
    *high = (result ^ a) >> 16 == 0;                                                               \
    *low = (result ^ a) << 16 == 0;                                                                \
    return result;                                                                                 \
  }
#define CUCC_DPX_FAMILY(name, Operation)                                                           \
  CUCC_DPX_RELU(name, Operation, _s32, int, int)                                                   \
  CUCC_DPX_RELU(name, Operation, _s16x2, unsigned, int16_t)                                        \
  CUCC_DPX(name, Operation, _u32, unsigned, unsigned)                                              \
  CUCC_DPX(name, Operation, _u16x2, unsigned, uint16_t)                                            \
  CUCC_DPX_WHICH(name, Operation, s, int, int16_t)                                                 \
  CUCC_DPX_WHICH(name, Operation, u, unsigned, uint16_t)
CUCC_DPX_FAMILY(min, Min)
CUCC_DPX_FAMILY(max, Max)
#undef CUCC_DPX_FAMILY
#undef CUCC_DPX_WHICH
#undef CUCC_DPX_RELU
#undef CUCC_DPX
#undef CUCC_DPX_TERNARY

#endif

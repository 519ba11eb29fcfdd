// Intrinsics that treat a word as two halves or four bytes, and the DPX three-way forms.
#ifndef CUCC_DEVICE_SIMD_IN_WORD_H
#define CUCC_DEVICE_SIMD_IN_WORD_H

#include "../api/vector_types.h"
#include "base.h"

namespace cucc {

template <class Part> CUCC_HOST_DEVICE int partOf(unsigned word, unsigned index) {
  return Part(word >> index * 8 * sizeof(Part));
}

/// Packs the results of `Operation::apply` on each pair of parts.
template <class Part, class Operation> CUCC_HOST_DEVICE unsigned eachPart(unsigned a, unsigned b) {
  unsigned result = 0;
#pragma GCC unroll 4
  for (unsigned i = 0; i < 4 / sizeof(Part); ++i)
    result |= unsigned(Bits<Part>(
                  Operation::template apply<Part>(partOf<Part>(a, i), partOf<Part>(b, i))))
              << i * 8 * sizeof(Part);
  return result;
}

/// Adds to `sum` the products of a's parts with b's bytes from `firstByte` on.
template <class Part, class Byte>
CUCC_DEVICE unsigned dotProduct(unsigned a, unsigned b, unsigned sum, unsigned firstByte = 0) {
#pragma GCC unroll 4
  for (unsigned i = 0; i < 4 / sizeof(Part); ++i)
    sum += unsigned(partOf<Part>(a, i) * partOf<Byte>(b, firstByte + i));
  return sum;
}

namespace part {
#define CUCC_PART_OPERATION(Name, expression)                                                      \
  struct Name {                                                                                    \
    template <class Part> CUCC_HOST_DEVICE static int apply(int a, int b) { return expression; }   \
  };
CUCC_PART_OPERATION(Add, a + b)
CUCC_PART_OPERATION(Subtract, a - b)
CUCC_PART_OPERATION(AddSaturated, saturate<Part>(a + b))
CUCC_PART_OPERATION(SubtractSaturated, saturate<Part>(a - b))
CUCC_PART_OPERATION(Distance, greater(a, b) - lesser(a, b))
CUCC_PART_OPERATION(DistanceSaturated, saturate<Part>(greater(a, b) - lesser(a, b)))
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
} // namespace cucc

// Each is a template only so that its body costs nothing until it is used.
#define CUCC_IN_WORD(name, Part, Operation, mask)                                                  \
  template <class P = Part> CUCC_DEVICE unsigned name(unsigned a, unsigned b) {                    \
    return cucc::eachPart<P, cucc::part::Operation>(a, b) & (mask);                                \
  }
#define CUCC_UNARY_IN_WORD(name, Part, Operation)                                                  \
  template <class P = Part> CUCC_DEVICE unsigned name(unsigned a) {                                \
    return cucc::eachPart<P, cucc::part::Operation>(0, a);                                         \
  }
#define CUCC_COMPARE_IN_WORD(name, Part, Operation)                                                \
  CUCC_IN_WORD(__vcmp##name, Part, Operation, ~0u)                                                 \
  CUCC_IN_WORD(__vset##name, Part, Operation, ~0u / cucc::Bits<P>(-1))
#define CUCC_IN_WORD_BY_SIGN(n, sign, Part)                                                        \
  CUCC_IN_WORD(__vadd##sign##s##n, Part, AddSaturated, ~0u)                                        \
  CUCC_IN_WORD(__vsub##sign##s##n, Part, SubtractSaturated, ~0u)                                   \
  CUCC_IN_WORD(__vabsdiff##sign##n, Part, Distance, ~0u)                                           \
  CUCC_IN_WORD(__vavg##sign##n, Part, Average, ~0u)                                                \
  CUCC_IN_WORD(__vmin##sign##n, Part, Min, ~0u)                                                    \
  CUCC_IN_WORD(__vmax##sign##n, Part, Max, ~0u)                                                    \
  CUCC_COMPARE_IN_WORD(lt##sign##n, Part, Less)                                                    \
  CUCC_COMPARE_IN_WORD(le##sign##n, Part, LessOrEqual)                                             \
  CUCC_COMPARE_IN_WORD(gt##sign##n, Part, Greater)                                                 \
  CUCC_COMPARE_IN_WORD(ge##sign##n, Part, GreaterOrEqual)                                          \
  template <class P = Part> CUCC_DEVICE unsigned __vsad##sign##n(unsigned a, unsigned b) {         \
    return cucc::dotProduct<cucc::Bits<P>, uint8_t>(__vabsdiff##sign##n<P>(a, b), 0x01010101, 0);  \
  }
#define CUCC_IN_WORD_BY_WIDTH(n, Signed, Unsigned)                                                 \
  CUCC_IN_WORD_BY_SIGN(n, s, Signed)                                                               \
  CUCC_IN_WORD_BY_SIGN(n, u, Unsigned)                                                             \
  CUCC_IN_WORD(__vadd##n, Unsigned, Add, ~0u)                                                      \
  CUCC_IN_WORD(__vsub##n, Unsigned, Subtract, ~0u)                                                 \
  CUCC_IN_WORD(__vhaddu##n, Unsigned, HalfSum, ~0u)                                                \
  CUCC_COMPARE_IN_WORD(eq##n, Unsigned, Equal)                                                     \
  CUCC_COMPARE_IN_WORD(ne##n, Unsigned, NotEqual)                                                  \
  CUCC_UNARY_IN_WORD(__vneg##n, Signed, Subtract)                                                  \
  CUCC_UNARY_IN_WORD(__vnegss##n, Signed, SubtractSaturated)                                       \
  CUCC_UNARY_IN_WORD(__vabs##n, Signed, Distance)                                                  \
  CUCC_UNARY_IN_WORD(__vabsss##n, Signed, DistanceSaturated)
CUCC_IN_WORD_BY_WIDTH(2, int16_t, uint16_t)
CUCC_IN_WORD_BY_WIDTH(4, int8_t, uint8_t)
#undef CUCC_IN_WORD_BY_WIDTH
#undef CUCC_IN_WORD_BY_SIGN
#undef CUCC_COMPARE_IN_WORD
#undef CUCC_UNARY_IN_WORD
#undef CUCC_IN_WORD

#if CUCC_HAS_ARCHITECTURE(610)
#define CUCC_DOT_PRODUCT(name, Sum, Part, Byte, Parts, Bytes, firstByte)                           \
  CUCC_DEVICE Sum name(Sum a, Sum b, Sum sum) {                                                    \
    return Sum(cucc::dotProduct<Part, Byte>(a, b, sum, firstByte));                                \
  }                                                                                                \
  CUCC_DEVICE Sum name(Parts a, Bytes b, Sum sum) {                                                \
    return name(cucc::bitCast<Sum>(a), cucc::bitCast<Sum>(b), sum);                                \
  }
CUCC_DOT_PRODUCT(__dp4a, int, int8_t, int8_t, char4, char4, 0)
CUCC_DOT_PRODUCT(__dp4a, unsigned, uint8_t, uint8_t, uchar4, uchar4, 0)
CUCC_DOT_PRODUCT(__dp2a_lo, int, int16_t, int8_t, short2, char4, 0)
CUCC_DOT_PRODUCT(__dp2a_lo, unsigned, uint16_t, uint8_t, ushort2, uchar4, 0)
CUCC_DOT_PRODUCT(__dp2a_hi, int, int16_t, int8_t, short2, char4, 2)
CUCC_DOT_PRODUCT(__dp2a_hi, unsigned, uint16_t, uint8_t, ushort2, uchar4, 2)
#undef CUCC_DOT_PRODUCT
#endif

namespace cucc {
template <class Part, class Operation, class Word> CUCC_HOST_DEVICE Word dpx(Word a, Word b) {
  return Word(eachPart<Part, Operation>(a, b));
}
// A whole word does not fit the `int` that parts are computed in.
#define CUCC_WHOLE_WORD(Word, Operation, expression)                                               \
  template <> CUCC_HOST_DEVICE Word dpx<Word, part::Operation, Word>(Word a, Word b) {             \
    return expression;                                                                             \
  }
CUCC_WHOLE_WORD(int, Min, lesser(a, b))
CUCC_WHOLE_WORD(int, Max, greater(a, b))
CUCC_WHOLE_WORD(int, Add, int(unsigned(a) + unsigned(b)))
CUCC_WHOLE_WORD(unsigned, Min, lesser(a, b))
CUCC_WHOLE_WORD(unsigned, Max, greater(a, b))
CUCC_WHOLE_WORD(unsigned, Add, a + b)
#undef CUCC_WHOLE_WORD
} // namespace cucc

#define CUCC_DPX_TERNARY(name, Word, Part, First, Second)                                          \
  template <class P = Part> CUCC_HOST_DEVICE Word name(Word a, Word b, Word c) {                   \
    return cucc::dpx<P, cucc::part::Second>(cucc::dpx<P, cucc::part::First>(a, b), c);             \
  }
#define CUCC_DPX(name, Operation, type, Word, Part)                                                \
  CUCC_DPX_TERNARY(__vi##name##3##type, Word, Part, Operation, Operation)                          \
  CUCC_DPX_TERNARY(__viadd##name##type, Word, Part, Add, Operation)
#define CUCC_DPX_RELU(name, Operation, type, Word, Part)                                           \
  CUCC_DPX(name, Operation, type, Word, Part)                                                      \
  template <class P = Part> CUCC_HOST_DEVICE Word __vi##name##type##_relu(Word a, Word b) {        \
    return cucc::dpx<P, cucc::part::Max>(cucc::dpx<P, cucc::part::Operation>(a, b), Word(0));      \
  }                                                                                                \
  template <class P = Part>                                                                        \
  CUCC_HOST_DEVICE Word __vi##name##3##type##_relu(Word a, Word b, Word c) {                       \
    return cucc::dpx<P, cucc::part::Max>(__vi##name##3##type<P>(a, b, c), Word(0));                \
  }                                                                                                \
  template <class P = Part>                                                                        \
  CUCC_HOST_DEVICE Word __viadd##name##type##_relu(Word a, Word b, Word c) {                       \
    return cucc::dpx<P, cucc::part::Max>(__viadd##name##type<P>(a, b, c), Word(0));                \
  }
// These also say, for each part, whether the result is the first operand's.
#define CUCC_DPX_WHICH(name, Operation, sign, Word, Half)                                          \
  CUCC_HOST_DEVICE Word __vib##name##_##sign##32(Word a, Word b, bool *first) {                    \
    Word result = cucc::dpx<Word, cucc::part::Operation>(a, b);                                    \
    *first = result == a;                                                                          \
    return result;                                                                                 \
  }                                                                                                \
  template <class P = Half>                                                                        \
  CUCC_HOST_DEVICE unsigned __vib##name##_##sign##16x2(unsigned a, unsigned b, bool *high,         \
                                                       bool *low) {                                \
    unsigned result = cucc::dpx<P, cucc::part::Operation>(a, b);                                   \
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

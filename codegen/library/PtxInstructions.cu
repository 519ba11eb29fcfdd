// The scalar PTX instructions that share their definition with a CUDA function, or that are shorter
// to write in C++ than to build as IR.

#include "codegen/library/Ptx.h"
#include "cucc/device/async.h"
#include "cucc/device/integers.h"
#include "cucc/device/narrow_atomics.h"
#include "cucc/device/simd_in_word.h"
#include "cucc/device/threads.h"

namespace cucc::ptx {

// Special registers.
#define REGISTER(name, value)                                                                      \
  PTX(uint32_t, name)() { return value; }
#define TRIPLE(name, variable)                                                                     \
  REGISTER(name##_x, variable.x) REGISTER(name##_y, variable.y) REGISTER(name##_z, variable.z)
TRIPLE(tid, threadIdx)
TRIPLE(ntid, blockDim)
TRIPLE(ctaid, blockIdx)
TRIPLE(nctaid, gridDim)
REGISTER(laneid, lane())
REGISTER(warpid, threadRank() / 32)
REGISTER(nwarpid, 64u)
REGISTER(lanemask_eq, 1u << lane())
REGISTER(lanemask_lt, lanesBelow())
REGISTER(lanemask_le, 2 * lanesBelow() + 1)
REGISTER(lanemask_gt, ~(2 * lanesBelow() + 1))
REGISTER(lanemask_ge, ~lanesBelow())
REGISTER(smid, blockRank() % __cucc_multiprocessor_count())
REGISTER(nsmid, __cucc_multiprocessor_count())
REGISTER(clock, uint32_t(__cucc_clock()))
REGISTER(clock_hi, uint32_t(__cucc_clock() >> 32))
REGISTER(globaltimer_lo, uint32_t(__cucc_nanoseconds()))
REGISTER(globaltimer_hi, uint32_t(__cucc_nanoseconds() >> 32))
// nvcc's code for grid.sync() finds the address of its counter in envreg1 and envreg2.
REGISTER(envreg1, uint32_t(uint64_t(__cucc_grid_workspace()) >> 32))
REGISTER(envreg2, uint32_t(uint64_t(__cucc_grid_workspace())))
REGISTER(dynamic_smem_size, __cucc_dynamic_shared_bytes())
extern __attribute__((shared)) char dynamicShared[];
REGISTER(total_smem_size, __cvta_generic_to_shared(dynamicShared) - abi::kFirstSharedOffset +
                              __cucc_dynamic_shared_bytes())
PTX(uint64_t, clock64)() { return __cucc_clock(); }
PTX(uint64_t, gridid)() { return __cucc_grid_id(); }
PTX(uint64_t, globaltimer)() { return __cucc_nanoseconds(); }

// Bits.
#define FUNNEL(mode)                                                                               \
  PTX(uint32_t, shf_##mode)(uint32_t low, uint32_t high, uint32_t shift) {                         \
    return __funnelshift_##mode(low, high, shift);                                                 \
  }
FUNNEL(l)
FUNNEL(lc)
FUNNEL(r)
FUNNEL(rc)
PTX(uint32_t, fns)(uint32_t mask, uint32_t base, int offset) { return __fns(mask, base, offset); }

/// Unlike __byte_perm, prmt fills a byte with its sign if the top bit of its selector is set.
PTX(uint32_t, prmt)(uint32_t low, uint32_t high, uint32_t selector) {
  uint32_t bytes = __byte_perm(low, high, selector);
  uint32_t spread = __byte_perm(0xff00, 0, selector >> 3 & 0x1111);
  return (bytes & ~spread) | ((bytes >> 7 & 0x01010101) * 0xff & spread);
}

// The functions for dp4a and dp2a are named after the types of their operands. dp2a.hi starts at
// byte 2 of `b`.
#define DOT_PRODUCT(name, A, B)                                                                    \
  PTX(uint32_t, name)(uint32_t a, uint32_t b, uint32_t sum, uint32_t firstByte) {                  \
    return dotProduct<PartsOf<A>, PartsOf<B>>(a, b, sum, sizeof(A) == 1 ? 0 : firstByte);          \
  }
#define DOT_PRODUCTS(opcode, bits)                                                                 \
  DOT_PRODUCT(opcode##_s32_s32, int##bits##_t, int8_t)                                             \
  DOT_PRODUCT(opcode##_s32_u32, int##bits##_t, uint8_t)                                            \
  DOT_PRODUCT(opcode##_u32_s32, uint##bits##_t, int8_t)                                            \
  DOT_PRODUCT(opcode##_u32_u32, uint##bits##_t, uint8_t)
DOT_PRODUCTS(dp4a, 8)
DOT_PRODUCTS(dp2a, 16)

// The operations of the video instructions, on parts that have been widened to 32 or 64 bits.
#define VIDEO(name, Operation)                                                                     \
  PTX(int32_t, video_##name##_32)(int32_t a, int32_t b) { return part::Operation::apply(a, b); }   \
  PTX(int64_t, video_##name##_64)(int64_t a, int64_t b) { return part::Operation::apply(a, b); }
VIDEO(add, Add)
VIDEO(sub, Subtract)
VIDEO(absdiff, Distance)
VIDEO(avrg, Average)
VIDEO(min, Min)
VIDEO(max, Max)
VIDEO(eq, Equal)
VIDEO(ne, NotEqual)
VIDEO(lt, Less)
VIDEO(le, LessOrEqual)
VIDEO(gt, Greater)
VIDEO(ge, GreaterOrEqual)

// The modifiers .sat and .relu.
PTX(float, sat_f32)(float x) { return clampToUnit(x); }
PTX(double, sat_f64)(double x) { return clampToUnit(x); }
PTX(float, relu_f32)(float x) { return rectify(x); }
PTX(double, relu_f64)(double x) { return rectify(x); }

// 16-bit floating point.

/// Performs the steps that the NarrowOperation flags in `operation` select, and rounds once.
template <class Format>
CUCC_DEVICE uint16_t compute(uint16_t first, uint16_t factor, uint16_t addend, uint32_t operation) {
  const float a = Format::decode(operation & kNegatesFirst ? first ^ 0x8000 : first);
  const float c = Format::decode(operation & kNegatesAddend ? addend ^ 0x8000 : addend);
  if (!(operation & kMultiplies))
    return Format::encode(operation & kAdds ? a + c : a);
  const float b = Format::decode(factor);
  return Format::encode(operation & kAdds ? Format::fusedForNarrowing(a, b, c) : a * b);
}

#define NARROW_IN_MODE(name, Format, mode)                                                         \
  PTX(uint32_t, f32_to_##name##_##mode)(float x) { return encode<Format, Rounding::mode>(x); }     \
  PTX(uint32_t, f64_to_##name##_##mode)(double x) { return encode<Format, Rounding::mode>(x); }
#define NARROW(name, Format)                                                                       \
  NARROW_IN_MODE(name, Format, rn)                                                                 \
  NARROW_IN_MODE(name, Format, rz)                                                                 \
  NARROW_IN_MODE(name, Format, ru)                                                                 \
  NARROW_IN_MODE(name, Format, rd)                                                                 \
  PTX(uint16_t, arithmetic_##name)(uint16_t a, uint16_t b, uint16_t c, uint32_t operation) {       \
    return compute<Format>(a, b, c, operation);                                                    \
  }                                                                                                \
  PTX(float, widen_##name)(uint32_t bits) { return Format::decode(bits); }                         \
  PTX(float, fma_##name)(float a, float b, float c) { return Format::fusedForNarrowing(a, b, c); }
NARROW(f16, HalfFormat)
NARROW(bf16, BFloat16Format)
PTX(uint32_t, to_tf32)(float x) { return Tf32Format::encode(x); }

// Memory.
PTX(uint32_t, is_global)(void *pointer) { return __isGlobal(pointer); }
PTX(uint32_t, is_shared)(void *pointer) { return __isShared(pointer); }
PTX(uint32_t, is_local)(void *pointer) { return __isLocal(pointer); }
PTX(uint32_t, is_const)(void *pointer) { return __isConstant(pointer); }
PTX(uint32_t, is_param)(void *pointer) { return __isGridConstant(pointer); }

PTX(float, atomic_add_f32)(float *address, float value) { return atomic::add(address, value); }
PTX(uint32_t, atomic_add_f16)(uint16_t *address, uint32_t value) {
  return atomic::addNarrow(address, value, HalfFormat());
}
PTX(uint32_t, atomic_add_f16x2)(uint16_t *address, uint32_t value) {
  return __cucc_ptx_atomic_add_f16(address, value) |
         __cucc_ptx_atomic_add_f16(address + 1, value >> 16) << 16;
}

#define COPY(bytes)                                                                                \
  PTX(void, copy_##bytes)(void *to, void *from, uint32_t sourceBytes) {                            \
    copyPadded<bytes>(to, from, sourceBytes);                                                      \
  }
COPY(4)
COPY(8)
COPY(16)

PTX(void, mbarrier_init)(uint64_t *barrier, uint32_t count) {
  mbarrier::initialise(barrier, count);
}
PTX(uint64_t, mbarrier_arrive)(uint64_t *barrier, uint32_t count) {
  return mbarrier::arrive(barrier, count);
}
PTX(uint64_t, mbarrier_arrive_drop)(uint64_t *barrier, uint32_t count) {
  return mbarrier::arriveAndDrop(barrier, count);
}
PTX(uint32_t, mbarrier_test_wait)(uint64_t *barrier, uint64_t token) {
  return mbarrier::isPhaseComplete(barrier, mbarrier::parity(token));
}
PTX(uint32_t, mbarrier_test_wait_parity)(uint64_t *barrier, uint32_t parity) {
  return mbarrier::isPhaseComplete(barrier, parity);
}
PTX(uint32_t, mbarrier_pending_count)(uint64_t token) { return mbarrier::pending(token); }

// The functions that a module may declare as external, with the integer types that PTX passes.
PTX(int, extern_vprintf)(uint64_t format, uint64_t values) {
  return __cucc_vprintf((char *)format, (void *)values);
}
PTX(uint64_t, extern_malloc)(uint64_t bytes) { return uint64_t(__cucc_malloc(bytes)); }
PTX(void, extern_free)(uint64_t pointer) { __cucc_free((void *)pointer); }
PTX(void, extern___assertfail)(uint64_t assertion, uint64_t file, uint32_t line, uint64_t function,
                               uint64_t) {
  __cucc_assert_fail((char *)assertion, (char *)file, line, (char *)function);
}

} // namespace cucc::ptx

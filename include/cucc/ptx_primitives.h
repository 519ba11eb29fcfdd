// Defines the primitives as PTX instructions. The prelude includes this only when it compiles for
// the PTX output of -ptx and --keep.
#ifndef CUCC_PTX_PRIMITIVES_H
#define CUCC_PTX_PRIMITIVES_H

#include "device/base.h"
#include "device/narrow_operation.h"

/// Runs `instruction`, whose operands are `result` and then the rest, and returns that result.
#define CUCC_RETURN_PTX(Type, constraint, instruction, ...)                                        \
  Type result;                                                                                     \
  asm volatile(instruction : constraint(result) : __VA_ARGS__ : "memory");                         \
  return result

extern "C" {

// A program may declare __assertfail itself, with other types.
__attribute__((device, noreturn)) void
__cucc_call_assertfail(const char *assertion, const char *file, unsigned line, const char *function,
                       size_t characterBytes) __asm__("__assertfail");

CUCC_DEVICE void __cucc_sync_block() { __syncthreads(); }
CUCC_DEVICE uint32_t __cucc_sync_block_count(uint32_t predicate) {
  CUCC_RETURN_PTX(uint32_t, "=r",
                  "{ .reg .pred p; setp.ne.u32 p, %1, 0; bar.red.popc.u32 %0, 0, p; }",
                  "r"(predicate));
}
CUCC_DEVICE uint32_t __cucc_barrier_sync(uint32_t id, uint32_t threads, uint32_t predicate) {
  CUCC_RETURN_PTX(
      uint32_t, "=r", "{ .reg .pred p; setp.ne.u32 p, %3, 0; barrier.red.popc.u32 %0, %1, %2, p; }",
      "r"(id), "r"(threads ? threads : (cucc::blockSize() + 31) / 32 * 32), "r"(predicate));
}
CUCC_DEVICE void __cucc_barrier_arrive(uint32_t id, uint32_t threads) {
  asm volatile("barrier.arrive %0, %1;" ::"r"(id), "r"(threads) : "memory");
}

CUCC_DEVICE void __cucc_sync_warp(uint32_t mask) {
  asm volatile("bar.warp.sync %0;" ::"r"(mask) : "memory");
}
CUCC_DEVICE uint32_t __cucc_shuffle(uint32_t mask, uint32_t value, uint32_t lane) {
  CUCC_RETURN_PTX(uint32_t, "=r", "shfl.sync.idx.b32 %0, %1, %2, 31, %3;", "r"(value), "r"(lane),
                  "r"(mask));
}
CUCC_DEVICE uint32_t __cucc_ballot(uint32_t mask, uint32_t predicate) {
  CUCC_RETURN_PTX(uint32_t, "=r",
                  "{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, %2; }",
                  "r"(predicate), "r"(mask));
}
CUCC_DEVICE uint32_t __cucc_match(uint32_t mask, uint64_t value) {
  CUCC_RETURN_PTX(uint32_t, "=r", "match.any.sync.b64 %0, %1, %2;", "l"(value), "r"(mask));
}
CUCC_DEVICE uint32_t __cucc_reduce(uint32_t mask, uint32_t value, cucc::WarpReduction operation) {
#define CUCC_REDUX(Operation, suffix)                                                              \
  case cucc::WarpReduction::Operation: {                                                           \
    CUCC_RETURN_PTX(uint32_t, "=r", "redux.sync." suffix " %0, %1, %2;", "r"(value), "r"(mask));   \
  }
  switch (operation) {
    CUCC_REDUX(Add, "add.u32")
    CUCC_REDUX(Min, "min.s32")
    CUCC_REDUX(Max, "max.s32")
    CUCC_REDUX(UnsignedMin, "min.u32")
    CUCC_REDUX(UnsignedMax, "max.u32")
    CUCC_REDUX(And, "and.b32")
    CUCC_REDUX(Or, "or.b32")
    CUCC_REDUX(Xor, "xor.b32")
  }
#undef CUCC_REDUX
}
CUCC_DEVICE uint32_t __cucc_active_mask() { CUCC_RETURN_PTX(uint32_t, "=r", "activemask.b32 %0;"); }

/// A GPU schedules other threads by itself, so this only keeps the compiler from caching memory.
CUCC_DEVICE void __cucc_spin() { asm volatile("" ::: "memory"); }

CUCC_DEVICE char *__cucc_shared_arena() {
  CUCC_RETURN_PTX(char *, "=l", "cvta.shared.u64 %0, %1;", "l"(size_t(0)));
}
CUCC_DEVICE uint32_t __cucc_dynamic_shared_bytes() {
  CUCC_RETURN_PTX(uint32_t, "=r", "mov.u32 %0, %%dynamic_smem_size;");
}
CUCC_DEVICE cucc::AddressSpace __cucc_address_space(const void *pointer) {
  return __nvvm_isspacep_shared(pointer)  ? cucc::AddressSpace::Shared
         : __nvvm_isspacep_local(pointer) ? cucc::AddressSpace::Local
         : __nvvm_isspacep_const(pointer) ? cucc::AddressSpace::Constant
                                          : cucc::AddressSpace::Global;
}

CUCC_DEVICE uint32_t __cucc_is_parameter(const void *pointer) {
  CUCC_RETURN_PTX(uint32_t, "=r", "{ .reg .pred p; isspacep.param p, %1; selp.u32 %0, 1, 0, p; }",
                  "l"(pointer));
}

// The headers ask for only one step in each call. The compiler that reads the PTX fuses the steps.
CUCC_DEVICE uint16_t __cucc_ptx_arithmetic_f16(uint16_t first, uint16_t factor, uint16_t addend,
                                               uint32_t operation) {
  uint16_t result;
  if (operation == cucc::kMultiplies)
    asm("mul.f16 %0, %1, %2;" : "=h"(result) : "h"(first), "h"(factor));
  else if (operation == cucc::kAdds)
    asm("add.f16 %0, %1, %2;" : "=h"(result) : "h"(first), "h"(addend));
  else if (operation == cucc::kNegatesFirst)
    asm("neg.f16 %0, %1;" : "=h"(result) : "h"(first));
  else
    asm("sub.f16 %0, %1, %2;" : "=h"(result) : "h"(first), "h"(addend));
  return result;
}

CUCC_DEVICE uint64_t __cucc_clock() { CUCC_RETURN_PTX(uint64_t, "=l", "mov.u64 %0, %%clock64;"); }
CUCC_DEVICE uint64_t __cucc_nanoseconds() {
  CUCC_RETURN_PTX(uint64_t, "=l", "mov.u64 %0, %%globaltimer;");
}

// This is marked as used because the front end adds calls to it, in the bodies that it gives to
// host functions.
__attribute__((used)) CUCC_DEVICE void __cucc_assert_fail(const char *assertion, const char *file,
                                                          uint32_t line, const char *function) {
  __cucc_call_assertfail(assertion, file, line, function, sizeof(char));
}
CUCC_DEVICE void __cucc_trap() { __builtin_trap(); }
CUCC_DEVICE void __cucc_exit() {
  asm volatile("exit;");
  __builtin_unreachable();
}
}

#undef CUCC_RETURN_PTX

#endif

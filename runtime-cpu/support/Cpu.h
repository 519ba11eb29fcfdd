// Everything in the runtime that depends on the instruction set.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <ucontext.h>

namespace cucc::runtime::cpu {

constexpr size_t kCacheLine = 64;

#if defined(__x86_64__)

using FloatMode = uint32_t;
constexpr FloatMode kDefaultFloatMode = 0x1f80, kFlushingFloatMode = 0x9fc0,
                    kFloatStatusBits = 0x3f;
inline FloatMode floatMode() { return __builtin_ia32_stmxcsr(); }
inline void setFloatMode(FloatMode mode) { __builtin_ia32_ldmxcsr(mode); }
inline void relax() { __builtin_ia32_pause(); }
/// Takes a signal handler's third argument.
inline void *interruptedCode(const void *context) {
  return reinterpret_cast<void *>(
      static_cast<const ucontext_t *>(context)->uc_mcontext.gregs[REG_RIP]);
}

#elif defined(__aarch64__)

using FloatMode = uint64_t;
constexpr FloatMode kDefaultFloatMode = 0, kFlushingFloatMode = 1 << 24, kFloatStatusBits = 0;
inline FloatMode floatMode() {
  FloatMode mode;
  asm volatile("mrs %0, fpcr" : "=r"(mode));
  return mode;
}
inline void setFloatMode(FloatMode mode) { asm volatile("msr fpcr, %0" : : "r"(mode)); }
inline void relax() { asm volatile("isb"); }
inline void *interruptedCode(const void *context) {
  return reinterpret_cast<void *>(static_cast<const ucontext_t *>(context)->uc_mcontext.pc);
}

#else
#error "cucc's runtime supports x86-64 and ARM64"
#endif

/// Differs between any two processors for which the JIT may generate different code.
std::string identity();

} // namespace cucc::runtime::cpu

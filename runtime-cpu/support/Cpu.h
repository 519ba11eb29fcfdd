// Everything in the runtime that depends on the instruction set.
#pragma once

#include <cstddef>
#include <cstdint>
#include <sys/syscall.h>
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
/// Returns the interrupted program counter. `context` is a signal handler's third argument.
inline void *interruptedCode(const void *context) {
  return reinterpret_cast<void *>(
      static_cast<const ucontext_t *>(context)->uc_mcontext.gregs[REG_RIP]);
}

/// The modes and the exception flags of SSE and of the x87 unit. A new object holds the defaults.
struct FloatEnvironment {
  static FloatEnvironment current() {
    FloatEnvironment found{floatMode()};
    asm volatile("fnstcw %0; fnstsw %1" : "=m"(found.x87Control), "=a"(found.x87Status));
    return found;
  }
  bool hasDefaultMode() const {
    return (sse & ~kFloatStatusBits) == kDefaultFloatMode && x87Control == kDefaultX87Control;
  }
  /// Writes only the registers that differ, since reading them is much cheaper than writing.
  void install() const {
    const FloatEnvironment old = current();
    if (old.sse != sse)
      setFloatMode(sse);
    if (old.x87Control != x87Control || old.x87Status != x87Status) [[unlikely]]
      installX87();
  }
  void installX87() const;

  static constexpr uint16_t kDefaultX87Control = 0x37f;
  FloatMode sse = kDefaultFloatMode;
  uint16_t x87Control = kDefaultX87Control, x87Status = 0;
};

/// Makes the system call directly, for code that runs before the loader has bound the runtime's
/// calls.
[[gnu::always_inline]] inline void readAffinityWithoutLibc(void *mask, size_t bytes) {
  long number = SYS_sched_getaffinity;
  asm volatile("syscall" : "+a"(number) : "D"(0), "S"(bytes), "d"(mask) : "rcx", "r11", "memory");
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

struct FloatEnvironment {
  static FloatEnvironment current() {
    FloatEnvironment found{floatMode()};
    asm volatile("mrs %0, fpsr" : "=r"(found.status));
    return found;
  }
  bool hasDefaultMode() const { return mode == kDefaultFloatMode; }
  void install() const {
    const FloatEnvironment old = current();
    if (old.mode != mode)
      setFloatMode(mode);
    if (old.status != status)
      asm volatile("msr fpsr, %0" : : "r"(status));
  }

  FloatMode mode = kDefaultFloatMode;
  uint64_t status = 0;
};

[[gnu::always_inline]] inline void readAffinityWithoutLibc(void *mask, size_t bytes) {
  asm volatile("mov x0, 0; mov x1, %0; mov x2, %1; mov x8, %2; svc 0"
               :
               : "r"(bytes), "r"(mask), "i"(SYS_sched_getaffinity)
               : "x0", "x1", "x2", "x8", "memory");
}

#else
#error "cucc's runtime supports x86-64 and ARM64"
#endif

/// Calls `function(argument)` on the stack that ends at `top`. A backtrace leads through the call.
void callOnStack(void *argument, void (*function)(void *), void *top) asm("cucc_call_on_stack");

} // namespace cucc::runtime::cpu

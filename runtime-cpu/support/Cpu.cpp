#include "runtime-cpu/support/Cpu.h"

#include <cfenv>

#if defined(__x86_64__)
#include <cpuid.h>
#else
#include <sys/auxv.h>
#endif

namespace cucc::runtime::cpu {

#if defined(__x86_64__)

static std::string readIdentity() {
  struct {
    unsigned a, b, c, d;
  } model{}, features{}, moreFeatures{}, vendorFeatures{};
  __get_cpuid(1, &model.a, &model.b, &model.c, &model.d);
  __get_cpuid_count(7, 0, &features.a, &features.b, &features.c, &features.d);
  __get_cpuid_count(7, 1, &moreFeatures.a, &moreFeatures.b, &moreFeatures.c, &moreFeatures.d);
  __get_cpuid(0x80000001, &vendorFeatures.a, &vendorFeatures.b, &vendorFeatures.c,
              &vendorFeatures.d);
  // The processor may have AVX-512 while the system does not save its registers.
  const unsigned avx512Usable = __builtin_cpu_supports("avx512f") != 0;
  std::string text;
  for (unsigned word : {model.a, model.c, model.d, features.b, features.c, features.d,
                        moreFeatures.a, moreFeatures.d, vendorFeatures.c, avx512Usable})
    text += std::to_string(word) + '.';
  return text;
}

void FloatEnvironment::installX87() const {
  fenv_t state;
  asm volatile("fnstenv %0" : "=m"(state));
  state.__control_word = x87Control;
  state.__status_word = x87Status;
  asm volatile("fldenv %0" : : "m"(state));
}

#define CUCC_CALL_ON_STACK                                                                         \
  "push %rbp; .cfi_def_cfa_offset 16; .cfi_offset %rbp, -16\n"                                     \
  "mov %rsp, %rbp; .cfi_def_cfa_register %rbp\n"                                                   \
  "mov %rdx, %rsp; call *%rsi\n"                                                                   \
  "leave; .cfi_def_cfa %rsp, 8; ret\n"

#else

static std::string readIdentity() {
  return std::to_string(getauxval(AT_HWCAP)) + '.' + std::to_string(getauxval(AT_HWCAP2));
}

#define CUCC_CALL_ON_STACK                                                                         \
  "stp x29, x30, [sp, -16]!; .cfi_def_cfa_offset 16; .cfi_offset x29, -16; .cfi_offset x30, -8\n"  \
  "mov x29, sp; .cfi_def_cfa_register x29\n"                                                       \
  "mov sp, x2; blr x1\n"                                                                           \
  "mov sp, x29; ldp x29, x30, [sp], 16; .cfi_def_cfa sp, 0; ret\n"

#endif

asm(".pushsection .text; .p2align 4\n"
    ".globl cucc_call_on_stack; .hidden cucc_call_on_stack; .type cucc_call_on_stack, %function\n"
    "cucc_call_on_stack: .cfi_startproc\n" CUCC_CALL_ON_STACK ".cfi_endproc; .popsection");

const std::string &identity() {
  // In a virtual machine, each CPUID instruction takes tens of microseconds.
  static const std::string &text = *new std::string(readIdentity());
  return text;
}

} // namespace cucc::runtime::cpu

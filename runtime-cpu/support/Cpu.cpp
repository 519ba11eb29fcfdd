#include "runtime-cpu/support/Cpu.h"

#include <cfenv>

namespace cucc::runtime::cpu {

#if defined(__x86_64__)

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

#define CUCC_CALL_ON_STACK                                                                         \
  "stp x29, x30, [sp, -16]!; .cfi_def_cfa_offset 16; .cfi_offset x29, -16; .cfi_offset x30, -8\n"  \
  "mov x29, sp; .cfi_def_cfa_register x29\n"                                                       \
  "mov sp, x2; blr x1\n"                                                                           \
  "mov sp, x29; ldp x29, x30, [sp], 16; .cfi_def_cfa sp, 0; ret\n"

#endif

asm(".pushsection .text; .p2align 4\n"
    ".globl cucc_call_on_stack; .hidden cucc_call_on_stack; .type cucc_call_on_stack, %function\n"
    "cucc_call_on_stack: .cfi_startproc\n" CUCC_CALL_ON_STACK ".cfi_endproc; .popsection");

} // namespace cucc::runtime::cpu

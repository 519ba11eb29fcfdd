// The declarations that every NVRTC program has without an #include. This header is precompiled
// for each standard and architecture, so no other option may affect it: see optional.h.
#ifndef CUCC_NVRTC_PRELUDE_H
#define CUCC_NVRTC_PRELUDE_H

#pragma clang system_header

#include "types.h"

#include <cucc/device.h>
#include <cucc/ptx_primitives.h>
#include <cuda_runtime.h>

#include "math_overloads.h"

extern "C" __attribute__((device, noreturn)) void __assertfail(const char *assertion,
                                                               const char *file, unsigned line,
                                                               const char *function,
                                                               size_t characterBytes);

typedef __builtin_va_list va_list;
#define va_start(list, last) __builtin_va_start(list, last)
#define va_arg(list, Type) __builtin_va_arg(list, Type)
#define va_copy(to, from) __builtin_va_copy(to, from)
#define va_end(list) __builtin_va_end(list)

#if __cplusplus >= 201703L
namespace std {
enum class align_val_t : size_t {};
} // namespace std
#endif

#endif

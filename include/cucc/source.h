// The output of `cucc --cuda` includes this header first. It has the device language for a plain
// C++17 compiler, and the helpers that the translation calls.
#ifndef CUCC_SOURCE_H
#define CUCC_SOURCE_H

#pragma GCC system_header

// CUDA code puns types freely, and lets integers wrap around. Clang has no such pragma, and needs
// -fno-strict-aliasing and -fwrapv.
#ifndef __clang__
#pragma GCC optimize("no-strict-aliasing", "wrapv")
#endif

#define CUCC_SOURCE_OUTPUT 1

#include "source/threads.h"

#include "source/shared.h"

#include "device.h"

#include "../cuda_runtime.h"
#include "source/arithmetic.h"
#include "source/c_library.h"
#include "source/lock_step.h"
#include "source/math.h"
#include "source/registration.h"
#include "standard_headers.h"

#include <tuple>

namespace cucc {
/// Lets device code take the address of a temporary.
template <class T> constexpr T &temporary(T &&object) { return static_cast<T &>(object); }
} // namespace cucc

// The translation has been checked as CUDA, which allows what these warnings report.
#pragma GCC diagnostic ignored "-Wnarrowing"
#pragma GCC diagnostic ignored "-Wregister"
#ifdef __clang__
#pragma clang diagnostic ignored "-Winvalid-constexpr"
#pragma clang diagnostic ignored "-Wreserved-user-defined-literal"
#endif

#ifdef CUCC_NO_FMAD
#ifdef __clang__
#pragma STDC FP_CONTRACT OFF
#else
#pragma GCC optimize("fp-contract=off")
#endif
#endif

#endif

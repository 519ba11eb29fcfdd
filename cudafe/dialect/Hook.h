// Hooks: functions of ours that run in place of functions of Clang's.
//
// Much of nvcc's dialect changes a decision that Clang makes inside its lexer, Sema or code
// generator, where it offers no callback. So that an unmodified Clang will do, cucc intercepts
// those functions when it is linked. Given --wrap=f, the linker sends each undefined reference to f
// to __wrap_f, and each one to __real_f to f:
//
//   ParseExpr.o ──► our actOnBinOp ──► original::actOnBinOp ──► Sema::ActOnBinOp in SemaExpr.o
//
// Limits:
//   - Clang must be linked statically. The calls inside libclang-cpp.so are bound already.
//   - Only a call from one of Clang's object files to another is sure to reach a hook. A call
//     within the defining file may be inlined, and some linkers leave it alone. A hook must be
//     right either way, and some rules need two: one for the parser and one for instantiation.
//   - Our own calls to a hooked function reach the hook too. Call original::name to avoid it.
//   - The compiler does not check a hook's signature against Clang's.
//
// In a new Clang, a function whose name or parameters have changed has another symbol, so a hook
// that calls the original fails to link. A changed result type or call path gives no error. That is
// why each hook has a test that fails without it.
//
// To add a hook, where no public callback can serve: add its row to Hooks.cmake, define it with
// CUCC_HOOK in the file for its topic, and see its test fail without it. docs/clang-hooks.md has
// the commands.
#pragma once

#include "HookSymbols.h"
#include "cudafe/dialect/Adapters.h"

/// Begins the definition of the hook `name`, a row of Hooks.cmake, and declares Clang's function as
/// original::name. A member function takes its object as the first parameter.
#define CUCC_HOOK(Result, name, ...)                                                               \
  namespace original {                                                                             \
  Result name(__VA_ARGS__) asm("__real_" CUCC_SYMBOL_##name);                                      \
  }                                                                                                \
  Result name(__VA_ARGS__) asm("__wrap_" CUCC_SYMBOL_##name);                                      \
  Result name(__VA_ARGS__)

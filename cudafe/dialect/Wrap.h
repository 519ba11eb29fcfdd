// Lets an adapter stand in front of a function of Clang's, through the linker's --wrap.
//
// Calls from Clang's other object files always reach the adapter. Those from the file that defines
// the function do with some linkers only, so an adapter must be right either way.
#pragma once

#include "WrappedSymbols.h"

/// Begins the definition of the adapter for `name`, an entry of Wrapped.cmake, and declares Clang's
/// function as original::name. A member function takes its object as the first parameter.
#define CUCC_WRAP(Result, name, ...)                                                               \
  namespace original {                                                                             \
  Result name(__VA_ARGS__) asm("__real_" CUCC_SYMBOL_##name);                                      \
  }                                                                                                \
  Result name(__VA_ARGS__) asm("__wrap_" CUCC_SYMBOL_##name);                                      \
  Result name(__VA_ARGS__)

// Exports instances of templates under C names.
#pragma once

#include <type_traits>

/// Exports `symbol` as another name for `function`, which may be an instance of a template.
#define CUCC_EXPORT_AS(symbol, function)                                                           \
  extern "C" {                                                                                     \
  [[gnu::no_sanitize("address", "thread"), gnu::used]] static auto *resolve_##symbol() {           \
    return function;                                                                               \
  }                                                                                                \
  std::remove_pointer_t<decltype(resolve_##symbol())> symbol                                       \
      __attribute__((ifunc("resolve_" #symbol)));                                                  \
  }

// What the legacy interface has in place of a handle, and its forms of arguments.
#pragma once

#include "runtime-cpu/libraries/cublas/Operands.h"

#include <cctype>

namespace cucc::cublas {

/// Made by cublasInit, or when it is first needed.
cublasHandle_t legacyHandle();
/// Returns `status`, which cublasGetError will too unless it is success.
cublasStatus_t keepLegacyStatus(cublasStatus_t status);

/// Becomes whichever option a routine takes.
struct Letter {
  template <class Option>
    requires std::is_enum_v<Option>
  operator Option() const {
    const size_t value = lettersOf(Option()).find(char(std::toupper(letter)));
    check(value != std::string_view::npos, "an option has no such letter");
    return Option(value);
  }

  char letter;
};

inline Letter fromLegacy(char &letter) { return {letter}; }
inline Size fromLegacy(int &size) { return size; }
template <class T> Pointer fromLegacy(T *&array) { return array; }
template <class T> Pointer fromLegacy(T &scalar) { return &scalar; }

} // namespace cucc::cublas

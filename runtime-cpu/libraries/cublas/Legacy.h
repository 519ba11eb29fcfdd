// Support for the legacy interface (cublas.h): its implicit handle, its last error, and the
// conversion of its arguments.
#pragma once

#include "runtime-cpu/libraries/cublas/Operands.h"

#include <cctype>

namespace cucc::cublas {

/// Returns the handle that all legacy calls share, creating it on first use.
cublasHandle_t legacyHandle();
/// Keeps `status` for cublasGetError, unless it is success.
void keepLegacyStatus(cublasStatus_t status);

/// An option such as 'N' or 'L'. It converts to whichever enumeration a routine takes.
struct Letter {
  template <class Option>
    requires std::is_enum_v<Option>
  operator Option() const {
    const size_t value = lettersOf(Option()).find(char(std::toupper(letter)));
    requireValid(value != std::string_view::npos, "an option has no such letter");
    return Option(value);
  }

  char letter;
};

inline Letter fromLegacy(char &letter) { return {letter}; }
inline Size fromLegacy(int &size) { return size; }
template <class T> Pointer fromLegacy(T *&array) { return array; }
template <class T> Pointer fromLegacy(T &scalar) { return &scalar; }

} // namespace cucc::cublas

#include "runtime-cpu/support/Error.h"

#include <boost/core/demangle.hpp>

#include <cstdarg>
#include <cstdio>
#include <memory>
#include <new>
#include <stdexcept>

namespace cucc::runtime {

void refuse(cudaError_t code, const char *reason) { throw Refusal{code, reason}; }

void refuseHandle(cudaError_t code, const std::type_info &kind) {
  const std::string name = boost::core::demangle(kind.name());
  const std::string unqualified = name.substr(name.rfind(':') + 1);
  throw Refusal{code, "the " + unqualified + " handle is null, destroyed or of another kind"};
}

Refusal currentRefusal() noexcept {
  try {
    throw;
  } catch (const Refusal &refusal) {
    return refusal;
  } catch (const std::bad_alloc &) {
    return {cudaErrorMemoryAllocation, "out of memory"};
  } catch (const std::length_error &) {
    return {cudaErrorMemoryAllocation, "out of memory"};
  } catch (const std::exception &error) {
    report("%s", error.what());
    return {cudaErrorOperatingSystem, error.what()};
  }
}

void report(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  flockfile(stderr);
  fputs("cucc: ", stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  funlockfile(stderr);
  va_end(arguments);
}

std::string format(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = nullptr;
  const int length = vasprintf(&text, format, arguments);
  va_end(arguments);
  if (length < 0)
    throw std::bad_alloc();
  return std::unique_ptr<char, decltype(&free)>(text, free).get();
}

std::string demangle(const char *name) {
  // Relocatable code gives a static kernel a suffix that makes it unique.
  const std::string_view whole = name;
  const std::string own(whole.substr(0, whole.find("__intern__")));
  // An extern "C" name such as "f" would be read as a type.
  return own.starts_with("_Z") ? boost::core::demangle(own.c_str()) : own;
}

} // namespace cucc::runtime

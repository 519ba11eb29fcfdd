// What the rest of the runtime tells the sanitizer. Unless a function says otherwise, it is to be
// called only if isActive.
#pragma once

#include "driver_types.h"

#include <utility>

namespace cucc::runtime {
struct Allocation;
class Context;
class Stream;
struct Trace;
} // namespace cucc::runtime

namespace cucc::runtime::sanitizer {

/// Whether cucc-sanitizer runs this process.
extern const bool isActive;
/// Whether it looks for bad addresses. May always be called.
bool checksAddresses();

void noteAllocated(const Allocation &allocation);
void noteFreed(const void *base);
/// Reports what `context` still has as leaks, and frees it.
void noteReset(const Context &context);
/// Pages that checked code may read and write at will. These two may always be called.
void noteOpened(const void *start, size_t bytes);
void noteClosed(const void *start);

/// While one lives, what its thread allocates and frees takes effect in the order of `stream`.
class InStreamOrder {
public:
  explicit InStreamOrder(Stream &stream) : outer(std::exchange(current, &stream)) {}
  InStreamOrder(const InStreamOrder &) = delete;
  ~InStreamOrder() { current = outer; }

  [[gnu::tls_model("initial-exec")]] static inline thread_local Stream *current = nullptr;

private:
  Stream *outer;
};

void noteWritten(const void *start, size_t bytes);
void noteCopied(const void *to, const void *from, size_t bytes);
/// Reports a library's operand that is not all in one allocation.
void checkOperand(const char *routine, const void *start, size_t bytes);

void reportHostAccess(const void *address, const Trace &trace);
void reportApiError(cudaError_t error);

} // namespace cucc::runtime::sanitizer

#include "runtime-cpu/engine/LibraryCall.h"

#include "runtime-cpu/memory/Allocations.h"

namespace cucc::runtime {

void LibraryCall::noteFailure(cudaError_t error, const char *what) {
  if (context.fail(error))
    report("%s: %s", name, what);
}

void LibraryCall::fail(cudaError_t error, const char *what) {
  noteFailure(error, what);
  leave();
}

void LibraryCall::useOperand(const void *start, size_t bytes) {
  if (Observer *observer = observerOf(Topic::Memory))
    observer->onOperand(name, start, bytes);
  if (isWithin(start, lastAllocation.data(), lastAllocation.size()))
    return;
  // Memory that is freed later in the stream has already left the table, but is still device
  // memory.
  if (const std::optional<Allocation> found = findAllocation(start)) {
    lastAllocation = {found->base, found->bytes};
  } else if (!isDeviceAddress(context, start)) {
    char text[64]; // A string would leak, as fail() runs no destructors.
    snprintf(text, sizeof text, "0x%zx is not the address of device memory",
             reinterpret_cast<size_t>(start));
    fail(cudaErrorIllegalAddress, text);
  }
}

} // namespace cucc::runtime

// How a library refuses a call: its status unwinds to the entry point, which returns it.
#pragma once

#include <new>
#include <stdexcept>

namespace cucc::library {

template <class Status> struct Refusal {
  Status status;
};

template <class Status> [[noreturn, gnu::cold, gnu::noinline]] void refuse(Status status) {
  throw Refusal<Status>{status};
}

template <class Status> void require(bool condition, Status status) {
  if (!condition)
    refuse(status);
}

/// Runs the body of an entry point. Every library's status for success is 0.
template <auto kOutOfMemory, class Body> auto statusOf(const Body &body) noexcept {
  using Status = decltype(kOutOfMemory);
  try {
    body();
    return Status{};
  } catch (const Refusal<Status> &refusal) {
    return refusal.status;
  } catch (...) {
    return kOutOfMemory;
  }
}

} // namespace cucc::library

// Makes host code fault on device memory, as it would with a GPU. This uses the CPU's protection
// keys, which give each thread its own rights. On a CPU without protection keys, the check works
// only under the sanitizer, which protects the heaps' pages from all threads whenever the device is
// idle.
#pragma once

#include "runtime-cpu/support/Mapping.h"

namespace cucc::runtime {

/// The protection key of device memory, or -1 if there is none.
extern int deviceKey;
extern bool locksDevicePages;

/// Gives pages the device's key. Throws std::bad_alloc.
void reserveForDevice(char *pages, size_t bytes, int protection = PROT_READ | PROT_WRITE);

/// A range that is protected whenever no thread has DeviceAccess. It is used only if
/// locksDevicePages.
class LockedPages {
public:
  LockedPages(char *start, size_t bytes);
  LockedPages(const LockedPages &) = delete;
  ~LockedPages();

  /// Every range is accessible while a call of open() has not been matched by close().
  static void open();
  static void close();
  static bool anyHolds(const void *address);

private:
  char *const start;
};

/// Lets this thread touch device memory.
class DeviceAccess {
public:
  DeviceAccess() {
    if (deviceKey >= 0) {
      previousRights = pkey_get(deviceKey);
      pkey_set(deviceKey, 0);
    } else if (locksDevicePages) {
      LockedPages::open();
    }
  }
  DeviceAccess(const DeviceAccess &) = delete;
  ~DeviceAccess() {
    if (deviceKey >= 0)
      pkey_set(deviceKey, previousRights);
    else if (locksDevicePages)
      LockedPages::close();
  }

private:
  int previousRights = 0;
};

} // namespace cucc::runtime

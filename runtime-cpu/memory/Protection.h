// Keeps host code out of device memory, where the CPU has protection keys. Without them, the
// sanitizer locks the heaps' pages for all threads whenever the device is idle.
#pragma once

#include "runtime-cpu/support/Mapping.h"

namespace cucc::runtime {

/// The key of device memory, or -1.
extern int deviceKey;
extern bool locksDevicePages;

void reserveForDevice(char *pages, size_t bytes, int protection = PROT_READ | PROT_WRITE);

/// For when locksDevicePages.
class LockedPages {
public:
  LockedPages(char *start, size_t bytes);
  LockedPages(const LockedPages &) = delete;
  ~LockedPages();

  /// All of them are open while any caller has opened them.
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

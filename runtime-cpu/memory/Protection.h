// Keeps host code out of device memory, where the CPU has protection keys.
#pragma once

#include "runtime-cpu/support/Mapping.h"

namespace cucc::runtime {

/// The key of device memory, or -1.
extern int deviceKey;

void allocateDeviceKey();
void reserveForDevice(char *pages, size_t bytes, int protection = PROT_READ | PROT_WRITE);

/// Lets this thread touch device memory.
class DeviceAccess {
public:
  DeviceAccess() {
    if (deviceKey >= 0) {
      previousRights = pkey_get(deviceKey);
      pkey_set(deviceKey, 0);
    }
  }
  DeviceAccess(const DeviceAccess &) = delete;
  ~DeviceAccess() {
    if (deviceKey >= 0)
      pkey_set(deviceKey, previousRights);
  }

private:
  int previousRights = 0;
};

/// Says why host code has faulted at `address`.
void explainHostAccess(const void *address);

} // namespace cucc::runtime

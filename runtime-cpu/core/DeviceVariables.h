// Each device has its own __device__ and __constant__ variables, but code is linked to one copy of
// them. So with several devices they take turns: a device's values are put in place while its work
// uses them, and work of another device that needs its own waits.
#pragma once

namespace cucc::runtime {

class DeviceVariablesInPlace {
public:
  DeviceVariablesInPlace(int device, bool needed) {
    if (needed) [[unlikely]]
      enter(device);
  }
  DeviceVariablesInPlace(const DeviceVariablesInPlace &) = delete;
  ~DeviceVariablesInPlace() {
    if (entered) [[unlikely]]
      leave();
  }

private:
  void enter(int device);
  static void leave();

  bool entered = false;
};

} // namespace cucc::runtime

// NVML's entry points. None starts the runtime: programs ask NVML about devices so that they can
// still fork, or set CUDA_VISIBLE_DEVICES, afterwards.
#define CUCC_NO_DEPRECATION_WARNINGS
#include "nvml.h"

#include "cucc/abi/toolkit.h"
#include "cuda.h"
#include "runtime-cpu/device/Device.h"
#include "runtime-cpu/memory/Allocations.h"
#include "runtime-cpu/support/Error.h"
#include "runtime-cpu/support/Settings.h"
#include "runtime-cpu/support/Uuid.h"

#include <atomic>
#include <cstring>

using namespace cucc::runtime;

struct nvmlDevice_st {};

namespace {

nvmlDevice_st handles[kMostDevices];
/// Calls of nvmlInit that no nvmlShutdown has matched.
std::atomic<unsigned> users;

void expect(bool condition, nvmlReturn_t otherwise = NVML_ERROR_INVALID_ARGUMENT) {
  if (!condition)
    throw otherwise;
}

template <class Body> nvmlReturn_t entry(const Body &body) {
  try {
    expect(users, NVML_ERROR_UNINITIALIZED);
    body();
    return NVML_SUCCESS;
  } catch (const nvmlReturn_t &error) {
    return error;
  } catch (...) {
    return currentErrorCode() == cudaErrorInvalidValue ? NVML_ERROR_INVALID_ARGUMENT
                                                       : NVML_ERROR_MEMORY;
  }
}

unsigned indexOf(nvmlDevice_t device) {
  expect(!std::less()(device, handles) && std::less()(device, handles + settings().devices));
  return device - handles;
}

cudaDeviceProp describe(nvmlDevice_t device) { return installedDevice(indexOf(device)); }

template <class Predicate> nvmlDevice_t findDevice(const Predicate &matches) {
  for (unsigned index = 0; index < settings().devices; ++index)
    if (matches(installedDevice(index)))
      return &handles[index];
  throw NVML_ERROR_NOT_FOUND;
}

void copyText(const std::string &text, char *buffer, unsigned capacity) {
  expect(buffer);
  expect(text.size() < capacity, NVML_ERROR_INSUFFICIENT_SIZE);
  memcpy(buffer, text.c_str(), text.size() + 1);
}

nvmlMemory_t memoryOf(nvmlDevice_t device) {
  const std::optional<int> ordinal = ordinalOf(indexOf(device));
  const size_t total = settings().deviceMemory, used = ordinal ? usedMemory(*ordinal) : 0;
  return {.total = total, .free = total - used, .used = used};
}

} // namespace

nvmlReturn_t nvmlInit() { return nvmlInitWithFlags(0); }

nvmlReturn_t nvmlInitWithFlags(unsigned) {
  try {
    settings();
  } catch (...) {
    return NVML_ERROR_DRIVER_NOT_LOADED;
  }
  ++users;
  return NVML_SUCCESS;
}

nvmlReturn_t nvmlShutdown() {
  for (unsigned count = users; count;)
    if (users.compare_exchange_weak(count, count - 1))
      return NVML_SUCCESS;
  return NVML_ERROR_UNINITIALIZED;
}

const char *nvmlErrorString(nvmlReturn_t result) {
  static constexpr std::pair<nvmlReturn_t, const char *> kTexts[] = {
      {NVML_SUCCESS, "Success"},
      {NVML_ERROR_UNINITIALIZED, "Uninitialized"},
      {NVML_ERROR_INVALID_ARGUMENT, "Invalid Argument"},
      {NVML_ERROR_NOT_SUPPORTED, "Not Supported"},
      {NVML_ERROR_NOT_FOUND, "Not Found"},
      {NVML_ERROR_INSUFFICIENT_SIZE, "Insufficient Size"},
      {NVML_ERROR_DRIVER_NOT_LOADED, "Driver Not Loaded"},
      {NVML_ERROR_MEMORY, "Insufficient Memory"},
      {NVML_ERROR_ARGUMENT_VERSION_MISMATCH, "Argument version mismatch"}};
  for (const auto &[code, text] : kTexts)
    if (code == result)
      return text;
  return "Unknown Error";
}

nvmlReturn_t nvmlSystemGetCudaDriverVersion(int *version) {
  return entry([&] { deref(version) = CUDA_VERSION; });
}

nvmlReturn_t nvmlSystemGetCudaDriverVersion_v2(int *version) {
  return nvmlSystemGetCudaDriverVersion(version);
}

nvmlReturn_t nvmlSystemGetDriverVersion(char *version, unsigned capacity) {
  return entry([&] { copyText(cucc::abi::kDriverRelease, version, capacity); });
}

nvmlReturn_t nvmlSystemGetNVMLVersion(char *version, unsigned capacity) {
  return entry([&] {
    copyText(std::string(NVML_API_VERSION_STR ".") + cucc::abi::kDriverRelease, version, capacity);
  });
}

nvmlReturn_t nvmlDeviceGetCount(unsigned *count) {
  return entry([&] { deref(count) = settings().devices; });
}

nvmlReturn_t nvmlDeviceGetHandleByIndex(unsigned index, nvmlDevice_t *device) {
  return entry([&] {
    expect(index < settings().devices);
    deref(device) = &handles[index];
  });
}

nvmlReturn_t nvmlDeviceGetHandleByPciBusId(const char *busId, nvmlDevice_t *device) {
  return entry([&] {
    const int bus = parsePciBus(busId);
    deref(device) = findDevice([&](const cudaDeviceProp &each) { return each.pciBusID == bus; });
  });
}

nvmlReturn_t nvmlDeviceGetHandleByUUID(const char *uuid, nvmlDevice_t *device) {
  return entry([&] {
    expect(uuid);
    deref(device) =
        findDevice([&](const cudaDeviceProp &each) { return uuidText(each.uuid) == uuid; });
  });
}

nvmlReturn_t nvmlDeviceGetIndex(nvmlDevice_t device, unsigned *index) {
  return entry([&] { deref(index) = indexOf(device); });
}

nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t device, char *name, unsigned capacity) {
  return entry([&] { copyText(describe(device).name, name, capacity); });
}

nvmlReturn_t nvmlDeviceGetUUID(nvmlDevice_t device, char *uuid, unsigned capacity) {
  return entry([&] { copyText(uuidText(describe(device).uuid), uuid, capacity); });
}

nvmlReturn_t nvmlDeviceGetPciInfo(nvmlDevice_t device, nvmlPciInfo_t *pci) {
  return entry([&] {
    nvmlPciInfo_t info{};
    info.bus = describe(device).pciBusID;
    snprintf(info.busId, sizeof info.busId, NVML_DEVICE_PCI_BUS_ID_FMT, 0, info.bus, 0);
    snprintf(info.busIdLegacy, sizeof info.busIdLegacy, NVML_DEVICE_PCI_BUS_ID_LEGACY_FMT, 0,
             static_cast<uint8_t>(info.bus), 0);
    deref(pci) = info;
  });
}

nvmlReturn_t nvmlDeviceGetCudaComputeCapability(nvmlDevice_t device, int *major, int *minor) {
  return entry([&] {
    const cudaDeviceProp properties = describe(device);
    deref(major) = properties.major;
    deref(minor) = properties.minor;
  });
}

nvmlReturn_t nvmlDeviceGetComputeMode(nvmlDevice_t device, nvmlComputeMode_t *mode) {
  return entry([&] { deref(mode) = static_cast<nvmlComputeMode_t>(describe(device).computeMode); });
}

nvmlReturn_t nvmlDeviceGetClockInfo(nvmlDevice_t device, nvmlClockType_t type,
                                    unsigned *megahertz) {
  return entry([&] {
    const cudaDeviceProp properties = describe(device);
    expect(type < NVML_CLOCK_COUNT);
    expect(type != NVML_CLOCK_VIDEO, NVML_ERROR_NOT_SUPPORTED);
    deref(megahertz) =
        (type == NVML_CLOCK_MEM ? properties.memoryClockRate : properties.clockRate) / 1000;
  });
}

nvmlReturn_t nvmlDeviceGetMaxClockInfo(nvmlDevice_t device, nvmlClockType_t type,
                                       unsigned *megahertz) {
  return nvmlDeviceGetClockInfo(device, type, megahertz);
}

nvmlReturn_t nvmlDeviceGetMemoryBusWidth(nvmlDevice_t device, unsigned *bits) {
  return entry([&] { deref(bits) = describe(device).memoryBusWidth; });
}

nvmlReturn_t nvmlDeviceGetMemoryInfo(nvmlDevice_t device, nvmlMemory_t *memory) {
  return entry([&] { deref(memory) = memoryOf(device); });
}

nvmlReturn_t nvmlDeviceGetMemoryInfo_v2(nvmlDevice_t device, nvmlMemory_v2_t *memory) {
  return entry([&] {
    const auto [total, free, used] = memoryOf(device);
    expect(deref(memory).version == nvmlMemory_v2, NVML_ERROR_ARGUMENT_VERSION_MISMATCH);
    *memory = {.version = nvmlMemory_v2, .total = total, .reserved = 0, .free = free, .used = used};
  });
}

#define CUCC_DEFINE(name, ...)                                                                     \
  nvmlReturn_t name(nvmlDevice_t device, __VA_ARGS__) {                                            \
    return entry([&] {                                                                             \
      indexOf(device);                                                                             \
      throw NVML_ERROR_NOT_SUPPORTED;                                                              \
    });                                                                                            \
  }
CUCC_NVML_SENSORS(CUCC_DEFINE)

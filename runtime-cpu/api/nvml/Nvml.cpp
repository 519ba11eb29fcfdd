// NVML's entry points. None starts the runtime: programs ask NVML about devices so that they can
// still fork, or set CUDA_VISIBLE_DEVICES, afterwards.
#define CUCC_NO_DEPRECATION_WARNINGS
#include "nvml.h"

#include "cucc/abi/toolkit.h"
#include "cuda.h"
#include "runtime-cpu/device/Device.h"
#include "runtime-cpu/memory/Allocations.h"
#include "runtime-cpu/support/Error.h"
#include "runtime-cpu/support/Export.h"
#include "runtime-cpu/support/Settings.h"
#include "runtime-cpu/support/Uuid.h"

#include <atomic>
#include <cstring>

using namespace cucc::runtime;

struct nvmlDevice_st {};

namespace {

nvmlDevice_st handles[kMostDevices];
/// The number of calls of nvmlInit that no nvmlShutdown has matched.
std::atomic<unsigned> users;

/// Throws `otherwise` unless `condition` holds. NVML has its own error codes and no error log, so
/// it throws the bare code rather than a Refusal.
void expect(bool condition, nvmlReturn_t otherwise = NVML_ERROR_INVALID_ARGUMENT) {
  if (!condition)
    throw otherwise;
}

/// Converts a C argument to a core function's parameter. A reference parameter binds to a pointer
/// argument, which must not be null.
template <class Parameter, class Argument> Parameter bindArgument(Argument argument) {
  if constexpr (std::is_reference_v<Parameter>) {
    expect(argument);
    return *argument;
  } else {
    return argument;
  }
}

template <class Signature, auto kCore> struct Entry;
template <class... Arguments, class... Parameters, void (*kCore)(Parameters...)>
struct Entry<nvmlReturn_t(Arguments...), kCore> {
  static nvmlReturn_t call(Arguments... arguments) try {
    expect(users, NVML_ERROR_UNINITIALIZED);
    kCore(bindArgument<Parameters>(arguments)...);
    return NVML_SUCCESS;
  } catch (const nvmlReturn_t &error) {
    return error;
  } catch (...) {
    return currentRefusal().code == cudaErrorInvalidValue ? NVML_ERROR_INVALID_ARGUMENT
                                                          : NVML_ERROR_MEMORY;
  }
};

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

void getCudaVersion(int &version) { version = CUDA_VERSION; }
void getDriverVersion(char *text, unsigned capacity) {
  copyText(cucc::abi::kDriverRelease, text, capacity);
}
void getNvmlVersion(char *text, unsigned capacity) {
  copyText(std::string(NVML_API_VERSION_STR ".") + cucc::abi::kDriverRelease, text, capacity);
}

void getCount(unsigned &count) { count = settings().devices; }

void findByIndex(unsigned index, nvmlDevice_t &device) {
  expect(index < settings().devices);
  device = &handles[index];
}

void findByBus(const char *busId, nvmlDevice_t &device) {
  const int bus = parsePciBus(busId);
  device = findDevice([&](const cudaDeviceProp &each) { return each.pciBusID == bus; });
}

void findByUuid(const char *uuid, nvmlDevice_t &device) {
  expect(uuid);
  device = findDevice([&](const cudaDeviceProp &each) { return uuidText(each.uuid) == uuid; });
}

void getIndex(nvmlDevice_t device, unsigned &index) { index = indexOf(device); }
void getName(nvmlDevice_t device, char *name, unsigned capacity) {
  copyText(describe(device).name, name, capacity);
}
void getUuid(nvmlDevice_t device, char *uuid, unsigned capacity) {
  copyText(uuidText(describe(device).uuid), uuid, capacity);
}

void getPciInfo(nvmlDevice_t device, nvmlPciInfo_t &info) {
  const unsigned bus = describe(device).pciBusID;
  info = {};
  info.bus = bus;
  snprintf(info.busId, sizeof info.busId, NVML_DEVICE_PCI_BUS_ID_FMT, 0, bus, 0);
  snprintf(info.busIdLegacy, sizeof info.busIdLegacy, NVML_DEVICE_PCI_BUS_ID_LEGACY_FMT, 0,
           static_cast<uint8_t>(bus), 0);
}

void getCapability(nvmlDevice_t device, int &major, int &minor) {
  major = describe(device).major;
  minor = describe(device).minor;
}

void getComputeMode(nvmlDevice_t device, nvmlComputeMode_t &mode) {
  mode = static_cast<nvmlComputeMode_t>(describe(device).computeMode);
}

void getClock(nvmlDevice_t device, nvmlClockType_t type, unsigned &megahertz) {
  const cudaDeviceProp properties = describe(device);
  expect(type < NVML_CLOCK_COUNT);
  expect(type != NVML_CLOCK_VIDEO, NVML_ERROR_NOT_SUPPORTED);
  megahertz = (type == NVML_CLOCK_MEM ? properties.memoryClockRate : properties.clockRate) / 1000;
}

void getBusWidth(nvmlDevice_t device, unsigned &bits) { bits = describe(device).memoryBusWidth; }

void getMemory(nvmlDevice_t device, nvmlMemory_t &memory) {
  const std::optional<int> ordinal = ordinalOf(indexOf(device));
  const size_t total = settings().deviceMemory, used = ordinal ? usedMemory(*ordinal) : 0;
  memory = {.total = total, .free = total - used, .used = used};
}

void getVersionedMemory(nvmlDevice_t device, nvmlMemory_v2_t &memory) {
  nvmlMemory_t found;
  getMemory(device, found);
  expect(memory.version == nvmlMemory_v2, NVML_ERROR_ARGUMENT_VERSION_MISMATCH);
  memory = {nvmlMemory_v2, found.total, /*reserved=*/0, found.free, found.used};
}

template <class... Parameters> void refuseSensor(nvmlDevice_t device, Parameters...) {
  indexOf(device);
  throw NVML_ERROR_NOT_SUPPORTED;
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

#define CUCC_NVML(name, ...) CUCC_EXPORT_AS(name, (Entry<decltype(name), __VA_ARGS__>::call))
#define CUCC_NVML_SENSOR(name, ...) CUCC_NVML(name, refuseSensor<__VA_ARGS__>)

CUCC_NVML(nvmlSystemGetCudaDriverVersion, getCudaVersion)
CUCC_NVML(nvmlSystemGetCudaDriverVersion_v2, getCudaVersion)
CUCC_NVML(nvmlSystemGetDriverVersion, getDriverVersion)
CUCC_NVML(nvmlSystemGetNVMLVersion, getNvmlVersion)
CUCC_NVML(nvmlDeviceGetCount, getCount)
CUCC_NVML(nvmlDeviceGetHandleByIndex, findByIndex)
CUCC_NVML(nvmlDeviceGetHandleByPciBusId, findByBus)
CUCC_NVML(nvmlDeviceGetHandleByUUID, findByUuid)
CUCC_NVML(nvmlDeviceGetIndex, getIndex)
CUCC_NVML(nvmlDeviceGetName, getName)
CUCC_NVML(nvmlDeviceGetUUID, getUuid)
CUCC_NVML(nvmlDeviceGetPciInfo, getPciInfo)
CUCC_NVML(nvmlDeviceGetCudaComputeCapability, getCapability)
CUCC_NVML(nvmlDeviceGetComputeMode, getComputeMode)
CUCC_NVML(nvmlDeviceGetClockInfo, getClock)
CUCC_NVML(nvmlDeviceGetMaxClockInfo, getClock)
CUCC_NVML(nvmlDeviceGetMemoryBusWidth, getBusWidth)
CUCC_NVML(nvmlDeviceGetMemoryInfo, getMemory)
CUCC_NVML(nvmlDeviceGetMemoryInfo_v2, getVersionedMemory)
CUCC_NVML_SENSORS(CUCC_NVML_SENSOR)

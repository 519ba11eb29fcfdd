// Queries about devices and about peer access between them.
#include "runtime-cpu/api/entry/Entry.h"

#include "runtime-cpu/device/Device.h"

using namespace cucc::runtime;

namespace {

void init(unsigned flags) {
  requireNoFlags(flags);
  deviceCount();
}

void getDeviceCount(int &count) {
  count = 0; // The program sees 0 if there is no device and the next line refuses.
  count = deviceCount();
}

void getDeviceByOrdinal(int &device, int ordinal) {
  checkDevice(ordinal);
  device = ordinal;
}

/// The devices are all alike, so the first is as good as any.
void chooseDevice(int &device, const cudaDeviceProp &) { getDeviceByOrdinal(device, 0); }

void getProperties(cudaDeviceProp &properties, int device) {
  properties = deviceProperties(device);
}
void getUuid(CUuuid &uuid, int device) { uuid = deviceProperties(device).uuid; }
void getTotalMemory(size_t &bytes, int device) { bytes = deviceProperties(device).totalGlobalMem; }

void getComputeCapability(int &major, int &minor, int device) {
  major = deviceProperties(device).major;
  minor = deviceProperties(device).minor;
}

void getName(char &name, int capacity, int device) {
  require(capacity > 0, "the buffer's length must be positive");
  snprintf(&name, capacity, "%s", deviceProperties(device).name);
}

void getDriverProperties(CUdevprop &properties, int device) {
  const cudaDeviceProp &all = deviceProperties(device);
  properties = {all.maxThreadsPerBlock,
                {all.maxThreadsDim[0], all.maxThreadsDim[1], all.maxThreadsDim[2]},
                {all.maxGridSize[0], all.maxGridSize[1], all.maxGridSize[2]},
                int(all.sharedMemPerBlock),
                int(all.totalConstMem),
                all.warpSize,
                int(all.memPitch),
                all.regsPerBlock,
                all.clockRate,
                int(all.textureAlignment)};
}

void getAttribute(int &value, int attribute, int device) {
  value = deviceAttribute(device, attribute);
}

void getPciBusId(char &text, int capacity, int device) {
  require(capacity > 0, "the buffer's length must be positive");
  const int length = snprintf(&text, capacity, "0000:%02X:00.0", deviceProperties(device).pciBusID);
  require(length < capacity, "the buffer is too small for the bus ID");
}

void findByPciBusId(int &device, const char *text) {
  const int bus = parsePciBus(text);
  int found = 0;
  // If no device has the bus, deviceProperties refuses the ordinal after the last.
  while (deviceProperties(found).pciBusID != bus)
    ++found;
  device = found;
}

void getAffinitySupport(int &isSupported, CUexecAffinityType type, int device) {
  checkDevice(device);
  requireBetween(type, 0, CU_EXEC_AFFINITY_TYPE_MAX - 1, "type of affinity");
  isSupported = 0;
}

// Peers. All devices share the host's memory, and use its processor's atomic instructions.

void canAccessPeer(int &can, int device, int peer) {
  checkDevice(device);
  checkDevice(peer);
  can = device != peer;
}

void checkPeers(int device, int peer) {
  checkDevice(device);
  checkDevice(peer);
  require(device != peer, cudaErrorInvalidDevice, "a device is not its own peer");
}

void getPeerAttribute(int &value, cudaDeviceP2PAttr attribute, int device, int peer) {
  checkPeers(device, peer);
  requireBetween(attribute, cudaDevP2PAttrPerformanceRank,
                 cudaDevP2PAttrOnlyPartialNativeAtomicSupported, "attribute of peers");
  value = attribute != cudaDevP2PAttrPerformanceRank &&
          attribute != cudaDevP2PAttrOnlyPartialNativeAtomicSupported;
}

void getHostAtomics(unsigned *capabilities, const cudaAtomicOperation *operations, unsigned count,
                    int device) {
  checkDevice(device);
  require(capabilities && operations && count, "the arrays must not be null or empty");
  for (unsigned i = 0; i < count; ++i) {
    requireBetween(operations[i], 0, cudaAtomicOperationFloatMax, "atomic operation");
    capabilities[i] = cudaAtomicCapabilitySigned | cudaAtomicCapabilityUnsigned |
                      cudaAtomicCapabilityReduction | cudaAtomicCapabilityScalar32 |
                      cudaAtomicCapabilityScalar64;
  }
}

void getPeerAtomics(unsigned *capabilities, const cudaAtomicOperation *operations, unsigned count,
                    int device, int peer) {
  checkPeers(device, peer);
  getHostAtomics(capabilities, operations, count, device);
}

} // namespace

CUCC_DRIVER_BEFORE_INIT(cuInit, 2000, init)
CUCC_SHARED(cudaGetDeviceCount, cuDeviceGetCount, 2000, getDeviceCount)
CUCC_DRIVER(cuDeviceGet, 2000, getDeviceByOrdinal)
CUCC_RUNTIME(cudaChooseDevice, chooseDevice)
CUCC_RUNTIME(cudaGetDeviceProperties, getProperties)
CUCC_DRIVER(cuDeviceGetUuid, 11040, getUuid)
CUCC_UNVERSIONED(cuDeviceGetUuid, 9020)
CUCC_DRIVER(cuDeviceTotalMem, 3020, getTotalMemory)
CUCC_DRIVER(cuDeviceComputeCapability, 2000, getComputeCapability)
CUCC_DRIVER(cuDeviceGetName, 2000, getName)
CUCC_DRIVER(cuDeviceGetProperties, 2000, getDriverProperties)
CUCC_SHARED(cudaDeviceGetAttribute, cuDeviceGetAttribute, 2000, getAttribute)
CUCC_SHARED(cudaDeviceGetPCIBusId, cuDeviceGetPCIBusId, 4010, getPciBusId)
CUCC_SHARED(cudaDeviceGetByPCIBusId, cuDeviceGetByPCIBusId, 4010, findByPciBusId)
CUCC_DRIVER(cuDeviceGetExecAffinitySupport, 11040, getAffinitySupport)

CUCC_SHARED(cudaDeviceCanAccessPeer, cuDeviceCanAccessPeer, 4000, canAccessPeer)
CUCC_SHARED(cudaDeviceGetP2PAttribute, cuDeviceGetP2PAttribute, 8000, getPeerAttribute)
CUCC_SHARED(cudaDeviceGetHostAtomicCapabilities, cuDeviceGetHostAtomicCapabilities, 13000,
            getHostAtomics)
CUCC_SHARED(cudaDeviceGetP2PAtomicCapabilities, cuDeviceGetP2PAtomicCapabilities, 13000,
            getPeerAtomics)

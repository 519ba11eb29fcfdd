#define CUCC_NO_DEPRECATION_WARNINGS
#include "runtime-cpu/device/Device.h"

#include "cucc/abi/toolkit.h"
#include "cuda.h"
#include "cuda_runtime_api.h"
#include "runtime-cpu/device/Process.h"
#include "runtime-cpu/support/Error.h"
#include "runtime-cpu/support/Lifetime.h"
#include "runtime-cpu/support/Settings.h"
#include "runtime-cpu/support/Uuid.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <sstream>
#include <unistd.h>
#include <utility>
#include <vector>

namespace cucc::runtime {
namespace {

static_assert(CUDA_VERSION == abi::kCudaMajor * 1000 + abi::kCudaMinor * 10 &&
              CUDART_VERSION == CUDA_VERSION);

/// One device's properties, both as a structure and by attribute. A property that is not set here
/// is 0, which says that the device lacks the feature.
class Description {
public:
  explicit Description(unsigned index) : index(index) {
    strcpy(p.name, "cucc CPU device");
    strcpy(p.uuid.bytes, "cucc CPU device");
    p.uuid.bytes[15] = static_cast<char>(index);
    p.totalGlobalMem = settings().deviceMemory;
    describeExecution();
    describeMemory();
    describeTextures();
    describeFeatures();
  }

  unsigned index;
  cudaDeviceProp p{};
  std::array<int, cudaDevAttrMax> attributes{};

private:
  template <class Field> void set(Field &field, cudaDeviceAttr attribute, int value) {
    field = attributes[attribute] = value;
  }

  /// The attributes of a field's dimensions have consecutive numbers.
  template <size_t kCount> void set(int (&field)[kCount], cudaDeviceAttr first, abi::Dim3 size) {
    const uint32_t values[] = {size.x, size.y, size.z};
    std::copy_n(values, kCount, field);
    std::copy_n(values, kCount, &attributes[first]);
  }

  void describeExecution() {
    set(p.major, cudaDevAttrComputeCapabilityMajor, settings().capability / 10);
    set(p.minor, cudaDevAttrComputeCapabilityMinor, settings().capability % 10);
    set(p.multiProcessorCount, cudaDevAttrMultiProcessorCount, settings().threads);
    set(p.clockRate, cudaDevAttrClockRate, 1'000'000);
    set(p.warpSize, cudaDevAttrWarpSize, abi::kWarpSize);
    set(p.maxThreadsPerBlock, cudaDevAttrMaxThreadsPerBlock, abi::kMaxThreadsPerBlock);
    set(p.maxThreadsDim, cudaDevAttrMaxBlockDimX, abi::kMaxBlockSize);
    set(p.maxGridSize, cudaDevAttrMaxGridDimX, abi::kMaxGridSize);
    set(p.maxThreadsPerMultiProcessor, cudaDevAttrMaxThreadsPerMultiProcessor,
        deviceModel().threadsPerMultiprocessor);
    set(p.maxBlocksPerMultiProcessor, cudaDevAttrMaxBlocksPerMultiprocessor,
        deviceModel().blocksPerMultiprocessor);
    set(p.regsPerBlock, cudaDevAttrMaxRegistersPerBlock, abi::kRegistersPerMultiprocessor);
    set(p.regsPerMultiprocessor, cudaDevAttrMaxRegistersPerMultiprocessor,
        abi::kRegistersPerMultiprocessor);
    set(p.singleToDoublePrecisionPerfRatio, cudaDevAttrSingleToDoublePrecisionPerfRatio, 2);
    set(p.asyncEngineCount, cudaDevAttrAsyncEngineCount, 2);
    set(p.kernelExecTimeoutEnabled, cudaDevAttrKernelExecTimeout, settings().timeout != 0);
    set(p.pciBusID, cudaDevAttrPciBusId, index + 1);
  }

  void describeMemory() {
    set(p.sharedMemPerBlock, cudaDevAttrMaxSharedMemoryPerBlock, abi::kDefaultSharedBytesPerBlock);
    set(p.sharedMemPerBlockOptin, cudaDevAttrMaxSharedMemoryPerBlockOptin,
        maxSharedBytesPerBlock());
    set(p.sharedMemPerMultiprocessor, cudaDevAttrMaxSharedMemoryPerMultiprocessor,
        deviceModel().sharedBytesPerMultiprocessor);
    set(p.reservedSharedMemPerBlock, cudaDevAttrReservedSharedMemoryPerBlock,
        abi::kReservedSharedBytesPerBlock);
    set(p.totalConstMem, cudaDevAttrTotalConstantMemory, abi::kMaxConstantBytes);
    set(p.memPitch, cudaDevAttrMaxPitch, INT_MAX);
    set(p.l2CacheSize, cudaDevAttrL2CacheSize,
        std::clamp(sysconf(_SC_LEVEL3_CACHE_SIZE), 4L << 20, 64L << 20));
    set(p.persistingL2CacheMaxSize, cudaDevAttrMaxPersistingL2CacheSize, p.l2CacheSize / 4 * 3);
    set(p.accessPolicyMaxWindowSize, cudaDevAttrMaxAccessPolicyWindowSize, 128 << 20);
    // Two channels of DDR4-3200, for programs that work out a peak bandwidth.
    set(p.memoryBusWidth, cudaDevAttrGlobalMemoryBusWidth, 128);
    set(p.memoryClockRate, cudaDevAttrMemoryClockRate, 1'600'000);
    set(p.deviceNumaId, cudaDevAttrNumaId, -1);
    attributes[cudaDevAttrMemSyncDomainCount] = 1;
    // The runtime API has no names for these features, but answers for their numbers.
    for (const int feature : {CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS,
                              CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR,
                              CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED,
                              CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED})
      attributes[feature] = 1;
  }

  void describeTextures() {
    constexpr abi::Dim3 kLayeredRows = {abi::kMaxLayeredArray.x, abi::kMaxLayeredArray.z, 0};
    constexpr abi::Dim3 kLayeredCubes = {abi::kMaxCubemapArray.x, abi::kMaxCubemapArray.z, 0};
    set(p.textureAlignment, cudaDevAttrTextureAlignment, abi::kTextureAlignment);
    set(p.texturePitchAlignment, cudaDevAttrTexturePitchAlignment, abi::kTexturePitchAlignment);
    set(p.surfaceAlignment, cudaDevAttrSurfaceAlignment, abi::kTextureAlignment);
    set(p.maxTexture1D, cudaDevAttrMaxTexture1DWidth, abi::kMaxPlaneArray.x);
    set(p.maxTexture1DMipmap, cudaDevAttrMaxTexture1DMipmappedWidth, 32768);
    set(p.maxTexture1DLinear, cudaDevAttrMaxTexture1DLinearWidth, abi::kMaxLinearTextureWidth);
    set(p.maxTexture1DLayered, cudaDevAttrMaxTexture1DLayeredWidth, kLayeredRows);
    set(p.maxTexture2D, cudaDevAttrMaxTexture2DWidth, abi::kMaxPlaneArray);
    set(p.maxTexture2DMipmap, cudaDevAttrMaxTexture2DMipmappedWidth, {32768, 32768, 0});
    set(p.maxTexture2DLinear, cudaDevAttrMaxTexture2DLinearWidth, {131072, 65000, 2097120});
    set(p.maxTexture2DGather, cudaDevAttrMaxTexture2DGatherWidth, {32768, 32768, 0});
    set(p.maxTexture2DLayered, cudaDevAttrMaxTexture2DLayeredWidth, abi::kMaxLayeredArray);
    set(p.maxTexture3D, cudaDevAttrMaxTexture3DWidth, abi::kMaxVolumeArray);
    set(p.maxTexture3DAlt, cudaDevAttrMaxTexture3DWidthAlt, abi::kMaxDeepVolumeArray);
    set(p.maxTextureCubemap, cudaDevAttrMaxTextureCubemapWidth, abi::kMaxCubemapArray.x);
    set(p.maxTextureCubemapLayered, cudaDevAttrMaxTextureCubemapLayeredWidth, kLayeredCubes);
    set(p.maxSurface1D, cudaDevAttrMaxSurface1DWidth, 32768);
    set(p.maxSurface2D, cudaDevAttrMaxSurface2DWidth, abi::kMaxPlaneArray);
    set(p.maxSurface3D, cudaDevAttrMaxSurface3DWidth, abi::kMaxVolumeArray);
    set(p.maxSurface1DLayered, cudaDevAttrMaxSurface1DLayeredWidth, kLayeredRows);
    set(p.maxSurface2DLayered, cudaDevAttrMaxSurface2DLayeredWidth, abi::kMaxLayeredArray);
    set(p.maxSurfaceCubemap, cudaDevAttrMaxSurfaceCubemapWidth, abi::kMaxCubemapArray.x);
    set(p.maxSurfaceCubemapLayered, cudaDevAttrMaxSurfaceCubemapLayeredWidth, kLayeredCubes);
  }

  void describeFeatures() {
    set(p.canMapHostMemory, cudaDevAttrCanMapHostMemory, 1);
    set(p.canUseHostPointerForRegisteredMem, cudaDevAttrCanUseHostPointerForRegisteredMem, 1);
    set(p.computePreemptionSupported, cudaDevAttrComputePreemptionSupported, 1);
    set(p.concurrentKernels, cudaDevAttrConcurrentKernels, 1);
    set(p.concurrentManagedAccess, cudaDevAttrConcurrentManagedAccess, 1);
    set(p.cooperativeLaunch, cudaDevAttrCooperativeLaunch, 1);
    set(p.deviceOverlap, cudaDevAttrGpuOverlap, 1);
    set(p.globalL1CacheSupported, cudaDevAttrGlobalL1CacheSupported, 1);
    set(p.hostNativeAtomicSupported, cudaDevAttrHostNativeAtomicSupported, 1);
    set(p.hostRegisterReadOnlySupported, cudaDevAttrHostRegisterReadOnlySupported, 1);
    set(p.hostRegisterSupported, cudaDevAttrHostRegisterSupported, 1);
    set(p.ipcEventSupported, cudaDevAttrIpcEventSupport, 1);
    set(p.localL1CacheSupported, cudaDevAttrLocalL1CacheSupported, 1);
    set(p.managedMemory, cudaDevAttrManagedMemory, 1);
    set(p.memoryPoolsSupported, cudaDevAttrMemoryPoolsSupported, 1);
    set(p.memoryPoolSupportedHandleTypes, cudaDevAttrMemoryPoolSupportedHandleTypes,
        cudaMemHandleTypePosixFileDescriptor);
    set(p.streamPrioritiesSupported, cudaDevAttrStreamPrioritiesSupported, 1);
    set(p.unifiedAddressing, cudaDevAttrUnifiedAddressing, 1);
  }
};

struct VisibleDevices {
  /// As in CUDA, the list ends before its first entry that names no device.
  VisibleDevices() {
    for (unsigned index = 0; index < settings().devices; ++index)
      list.emplace_back(index);
    const char *chosen = getenv("CUDA_VISIBLE_DEVICES");
    if (!chosen)
      return;
    std::vector<Description> remaining = std::exchange(list, {});
    std::istringstream names(chosen);
    for (std::string name; getline(names >> std::ws, name, ',');) {
      const auto found = std::ranges::find_if(remaining, [&](const Description &device) {
        return name == std::to_string(device.index) ||
               (name.size() > strlen("GPU-") && uuidText(device.p.uuid).starts_with(name));
      });
      if (found == remaining.end())
        break;
      list.push_back(*found);
      remaining.erase(found);
    }
  }

  std::vector<Description> list;
};

const Description &describe(int device) {
  checkDevice(device);
  return immortal<VisibleDevices>().list[device];
}

} // namespace

const abi::DeviceModel &deviceModel() { return abi::modelFor(settings().capability); }

uint32_t maxSharedBytesPerBlock() {
  return deviceModel().sharedBytesPerMultiprocessor - abi::kReservedSharedBytesPerBlock;
}

int deviceCount() {
  initialise();
  const size_t count = immortal<VisibleDevices>().list.size();
  require(count, cudaErrorNoDevice, "CUDA_VISIBLE_DEVICES must name at least one device");
  return count;
}

void checkDevice(int device) {
  require(device < deviceCount() && device >= 0, cudaErrorInvalidDevice,
          "a device's number must be at least 0 and less than the number of devices");
}

const cudaDeviceProp &deviceProperties(int device) { return describe(device).p; }

int deviceAttribute(int device, int attribute) {
  const Description &description = describe(device);
  require(attribute > 0 && attribute < cudaDevAttrMax, "the device attribute is unknown");
  return description.attributes[attribute];
}

cudaDeviceProp installedDevice(unsigned index) { return Description(index).p; }

std::optional<int> ordinalOf(unsigned index) {
  if (processState != ProcessState::Ready)
    return std::nullopt;
  const std::vector<Description> &visible = immortal<VisibleDevices>().list;
  const auto found = std::ranges::find(visible, index, &Description::index);
  return found == visible.end() ? std::nullopt : std::optional<int>(found - visible.begin());
}

int parsePciBus(const char *id) {
  const std::string_view text = &deref(id, "the bus ID must not be null");
  const size_t last = text.rfind(':');
  require(last != std::string_view::npos && last > 0,
          "a PCI bus ID must have the form [domain:]bus:device.function");
  return strtol(id + (text.rfind(':', last - 1) + 1), nullptr, 16);
}

} // namespace cucc::runtime

// Copies and fills.
#include "runtime-cpu/api/driver/Forward.h"

#include "runtime-cpu/api/TransferForm.h"
#include "runtime-cpu/memory/Array.h"
#include "runtime-cpu/memory/Transfer.h"

using namespace cucc::runtime;

namespace {

void locate(CUmemorytype type, const void *host, CUdeviceptr device, CUarray array,
            cudaArray_t &foundArray, void *&foundPointer) {
  require(type >= CU_MEMORYTYPE_HOST && type <= CU_MEMORYTYPE_UNIFIED);
  if (type == CU_MEMORYTYPE_ARRAY)
    foundArray = reinterpret_cast<cudaArray_t>(array);
  else
    foundPointer =
        type == CU_MEMORYTYPE_HOST ? const_cast<void *>(host) : std::bit_cast<void *>(device);
}

template <cudaMemcpyKind kKind> cudaMemcpy3DParms copy1D(void *to, const void *from, size_t bytes) {
  return describeCopy(to, from, bytes, kKind);
}

cudaMemcpy3DParms copyPeer(void *to, CUcontext toContext, const void *from, CUcontext fromContext,
                           size_t bytes) {
  Context::fromHandle(toContext).requireUsable();
  Context::fromHandle(fromContext).requireUsable();
  return describeCopy(to, from, bytes, cudaMemcpyDeviceToDevice);
}

char *byteOf(cudaArray_t array, size_t offset) { return Arrays::get(array).byteAt(offset, 0); }

cudaMemcpy3DParms copyToArray(cudaArray_t to, size_t offset, const void *from, size_t bytes) {
  return describeCopy(byteOf(to, offset), from, bytes, cudaMemcpyDefault);
}

cudaMemcpy3DParms copyFromArray(void *to, cudaArray_t from, size_t offset, size_t bytes) {
  return describeCopy(to, byteOf(from, offset), bytes, cudaMemcpyDefault);
}

cudaMemcpy3DParms copyArrays(cudaArray_t to, size_t toOffset, cudaArray_t from, size_t fromOffset,
                             size_t bytes) {
  return copyToArray(to, toOffset, byteOf(from, fromOffset), bytes);
}

/// A copy between peers has the same layout, with contexts in the reserved fields.
cudaMemcpy3DParms copy3D(const CUDA_MEMCPY3D *copy) { return toRuntime(deref(copy)); }

cudaMemcpy3DParms copy2D(const CUDA_MEMCPY2D *copy) {
  const auto &[fromX, fromY, fromType, fromHost, fromDevice, fromArray, fromPitch, toX, toY, toType,
               toHost, toDevice, toArray, toPitch, width, height] = deref(copy);
  return toRuntime({fromX,     fromY,   0,         0,        fromType, fromHost, fromDevice,
                    fromArray, nullptr, fromPitch, height,   toX,      toY,      0,
                    0,         toType,  toHost,    toDevice, toArray,  nullptr,  toPitch,
                    height,    width,   height,    1});
}

template <class T>
cudaMemsetParams fill2D(void *to, size_t pitch, T value, size_t width, size_t height) {
  return {to, pitch, value, sizeof(T), width, height};
}

template <class T> cudaMemsetParams fill1D(void *to, T value, size_t count) {
  return fill2D(to, 0, value, count, 1);
}

} // namespace

cudaMemcpy3DParms cucc::runtime::toRuntime(const CUDA_MEMCPY3D &copy) {
  cudaMemcpy3DParms result{nullptr,
                           {copy.srcXInBytes, copy.srcY, copy.srcZ},
                           {nullptr, copy.srcPitch, copy.WidthInBytes, copy.srcHeight},
                           nullptr,
                           {copy.dstXInBytes, copy.dstY, copy.dstZ},
                           {nullptr, copy.dstPitch, copy.WidthInBytes, copy.dstHeight},
                           {copy.WidthInBytes, copy.Height, copy.Depth},
                           cudaMemcpyDefault};
  locate(copy.srcMemoryType, copy.srcHost, copy.srcDevice, copy.srcArray, result.srcArray,
         result.srcPtr.ptr);
  locate(copy.dstMemoryType, copy.dstHost, copy.dstDevice, copy.dstArray, result.dstArray,
         result.dstPtr.ptr);
  return inElements(result);
}

CUDA_MEMCPY3D cucc::runtime::toDriver(const cudaMemcpy3DParms &copy) {
  const size_t unit = elementBytesOf(copy);
  const auto typeOf = [](cudaArray_t array) {
    return array ? CU_MEMORYTYPE_ARRAY : CU_MEMORYTYPE_UNIFIED;
  };
  return {copy.srcPos.x * (copy.srcArray ? unit : 1),
          copy.srcPos.y,
          copy.srcPos.z,
          0,
          typeOf(copy.srcArray),
          copy.srcPtr.ptr,
          std::bit_cast<CUdeviceptr>(copy.srcPtr.ptr),
          reinterpret_cast<CUarray>(copy.srcArray),
          nullptr,
          copy.srcPtr.pitch,
          copy.srcPtr.ysize,
          copy.dstPos.x * (copy.dstArray ? unit : 1),
          copy.dstPos.y,
          copy.dstPos.z,
          0,
          typeOf(copy.dstArray),
          copy.dstPtr.ptr,
          std::bit_cast<CUdeviceptr>(copy.dstPtr.ptr),
          reinterpret_cast<CUarray>(copy.dstArray),
          nullptr,
          copy.dstPtr.pitch,
          copy.dstPtr.ysize,
          copy.extent.width * unit,
          copy.extent.height,
          copy.extent.depth};
}

#define CUCC_NOW(name, version, describe)                                                          \
  CUCC_DRIVER_TWINS(name, ptds, version, TransferForm<describe>::now)
#define CUCC_TRANSFER(name, version, describe)                                                     \
  CUCC_NOW(name, version, describe)                                                                \
  CUCC_DRIVER_TWINS(name##Async, ptsz, version, TransferForm<describe>::inStream)

CUCC_TRANSFER(cuMemcpy, 4000, copy1D<cudaMemcpyDefault>)
CUCC_TRANSFER(cuMemcpyHtoD, 3020, copy1D<cudaMemcpyHostToDevice>)
CUCC_TRANSFER(cuMemcpyDtoH, 3020, copy1D<cudaMemcpyDeviceToHost>)
CUCC_TRANSFER(cuMemcpyDtoD, 3020, copy1D<cudaMemcpyDeviceToDevice>)
CUCC_TRANSFER(cuMemcpyPeer, 4000, copyPeer)
CUCC_TRANSFER(cuMemcpyHtoA, 3020, copyToArray)
CUCC_TRANSFER(cuMemcpyAtoH, 3020, copyFromArray)
CUCC_TRANSFER(cuMemcpy2D, 3020, copy2D)
CUCC_TRANSFER(cuMemcpy3D, 3020, copy3D)
CUCC_TRANSFER(cuMemcpy3DPeer, 4000, copy3D)
CUCC_NOW(cuMemcpyDtoA, 3020, copyToArray)
CUCC_NOW(cuMemcpyAtoD, 3020, copyFromArray)
CUCC_NOW(cuMemcpyAtoA, 3020, copyArrays)
CUCC_NOW(cuMemcpy2DUnaligned, 3020, copy2D)
CUCC_DRIVER_TWINS(cuMemcpyBatchAsync, ptsz, 13000, cudaMemcpyBatchAsync)
CUCC_DRIVER_TWINS(cuMemcpy3DBatchAsync, ptsz, 13000, cudaMemcpy3DBatchAsync)

CUCC_TRANSFER(cuMemsetD8, 3020, fill1D<uint8_t>)
CUCC_TRANSFER(cuMemsetD16, 3020, fill1D<uint16_t>)
CUCC_TRANSFER(cuMemsetD32, 3020, fill1D<uint32_t>)
CUCC_TRANSFER(cuMemsetD2D8, 3020, fill2D<uint8_t>)
CUCC_TRANSFER(cuMemsetD2D16, 3020, fill2D<uint16_t>)
CUCC_TRANSFER(cuMemsetD2D32, 3020, fill2D<uint32_t>)

// Copies and fills. Each form is described as a three-dimensional copy, or a two-dimensional fill.
#include "runtime-cpu/api/TransferForm.h"

#include "runtime-cpu/api/runtime/Symbols.h"
#include "runtime-cpu/device/Device.h"

#include "runtime-cpu/memory/Array.h"

using namespace cucc::runtime;

namespace {

cudaMemcpy3DParms copy2D(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width,
                         size_t height, cudaMemcpyKind kind) {
  require(height <= 1 || (width <= toPitch && width <= fromPitch), cudaErrorInvalidPitchValue);
  cudaMemcpy3DParms copy = describeCopy(to, from, width, kind);
  copy.dstPtr.pitch = toPitch;
  copy.srcPtr.pitch = fromPitch;
  copy.dstPtr.ysize = copy.srcPtr.ysize = copy.extent.height = height;
  return copy;
}

cudaMemcpy3DParms copy3D(const cudaMemcpy3DParms *copy) { return deref(copy); }

cudaMemcpy3DParms copyPeer(void *to, int toDevice, const void *from, int fromDevice, size_t bytes) {
  checkDevice(toDevice);
  checkDevice(fromDevice);
  return describeCopy(to, from, bytes, cudaMemcpyDeviceToDevice);
}

cudaMemcpy3DParms copy3DPeer(const cudaMemcpy3DPeerParms *copy) {
  checkDevice(deref(copy).dstDevice);
  checkDevice(copy->srcDevice);
  return {copy->srcArray, copy->srcPos, copy->srcPtr, copy->dstArray,
          copy->dstPos,   copy->dstPtr, copy->extent, cudaMemcpyDeviceToDevice};
}

/// The two-dimensional calls measure an array's rows in bytes.
cudaMemcpy3DParms copyArrays(cudaMemcpy3DParms copy, cudaArray_const_t to, cudaPos toPosition,
                             cudaArray_const_t from, cudaPos fromPosition) {
  copy.dstArray = const_cast<cudaArray_t>(to);
  copy.srcArray = const_cast<cudaArray_t>(from);
  copy.dstPos = toPosition;
  copy.srcPos = fromPosition;
  require(to || from, cudaErrorInvalidResourceHandle);
  return inElements(copy);
}

cudaMemcpy3DParms copy2DToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t pitch,
                                size_t width, size_t height, cudaMemcpyKind kind) {
  return copyArrays(copy2D(nullptr, width, from, pitch, width, height, kind), to, {x, y, 0},
                    nullptr, {});
}

cudaMemcpy3DParms copy2DFromArray(void *to, size_t pitch, cudaArray_const_t from, size_t x,
                                  size_t y, size_t width, size_t height, cudaMemcpyKind kind) {
  return copyArrays(copy2D(to, pitch, nullptr, width, width, height, kind), nullptr, {}, from,
                    {x, y, 0});
}

cudaMemcpy3DParms copy2DArrayToArray(cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from,
                                     size_t fromX, size_t fromY, size_t width, size_t height,
                                     cudaMemcpyKind kind) {
  return copyArrays(copy2D(nullptr, width, nullptr, width, width, height, kind), to, {toX, toY, 0},
                    from, {fromX, fromY, 0});
}

/// The one-dimensional calls run on from row to row, as an array's storage does.
char *byteOf(cudaArray_const_t array, size_t x, size_t y) {
  return Arrays::get(const_cast<cudaArray_t>(array)).byteAt(x, y);
}

cudaMemcpy3DParms copyToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t bytes,
                              cudaMemcpyKind kind) {
  return describeCopy(byteOf(to, x, y), from, bytes, kind);
}

cudaMemcpy3DParms copyFromArray(void *to, cudaArray_const_t from, size_t x, size_t y, size_t bytes,
                                cudaMemcpyKind kind) {
  return describeCopy(to, byteOf(from, x, y), bytes, kind);
}

cudaMemcpy3DParms copyArrayToArray(cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from,
                                   size_t fromX, size_t fromY, size_t bytes, cudaMemcpyKind kind) {
  return describeCopy(byteOf(to, toX, toY), byteOf(from, fromX, fromY), bytes, kind);
}

// The attributes say only when the sources may be read, and each allows what cudaMemcpyAsync does.
std::vector<cudaMemcpy3DParms> copyBatch(void *const *to, const void *const *from,
                                         const size_t *bytes, size_t count,
                                         cudaMemcpyAttributes *attributes, size_t *firstCopies,
                                         size_t attributeCount) {
  require(to && from && bytes && attributes && firstCopies && attributeCount &&
          attributeCount <= count && firstCopies[0] == 0);
  std::vector<cudaMemcpy3DParms> copies;
  copies.reserve(count);
  for (size_t i = 0; i < count; ++i)
    copies.push_back(describeCopy(to[i], from[i], bytes[i], cudaMemcpyDefault));
  return copies;
}

/// A pointer's rows and layers are measured in the elements of the array at the other end.
void describeEnd(const cudaMemcpy3DOperand &end, cudaExtent extent, size_t elementBytes,
                 cudaPos &position, cudaPitchedPtr &memory) {
  if (end.type == cudaMemcpyOperandTypeArray) {
    position = std::bit_cast<cudaPos>(end.op.array.offset);
    return;
  }
  const size_t rowLength = end.op.ptr.rowLength ? end.op.ptr.rowLength : extent.width;
  require(end.type == cudaMemcpyOperandTypePointer && rowLength >= extent.width &&
          rowLength <= SIZE_MAX / elementBytes);
  memory = {end.op.ptr.ptr, rowLength * elementBytes, extent.width,
            end.op.ptr.layerHeight ? end.op.ptr.layerHeight : extent.height};
}

std::vector<cudaMemcpy3DParms> copy3DBatch(size_t count, cudaMemcpy3DBatchOp *batch,
                                           unsigned long long flags) {
  require(count && !flags);
  const auto arrayOf = [](const cudaMemcpy3DOperand &end) {
    return end.type == cudaMemcpyOperandTypeArray ? end.op.array.array : nullptr;
  };
  std::vector<cudaMemcpy3DParms> copies;
  for (const auto &[from, to, extent, order, hints] : spanOf(batch, count)) {
    require(order >= cudaMemcpySrcAccessOrderStream && order <= cudaMemcpySrcAccessOrderAny);
    cudaMemcpy3DParms copy{arrayOf(from), {}, {}, arrayOf(to), {}, {}, extent, cudaMemcpyDefault};
    describeEnd(from, extent, elementBytesOf(copy), copy.srcPos, copy.srcPtr);
    describeEnd(to, extent, elementBytesOf(copy), copy.dstPos, copy.dstPtr);
    copies.push_back(copy);
  }
  return copies;
}

cudaMemsetParams fill2D(void *to, size_t pitch, int value, size_t width, size_t height) {
  return {to, pitch, static_cast<unsigned char>(value), 1, width, height};
}

cudaMemsetParams fill1D(void *to, int value, size_t bytes) {
  return fill2D(to, bytes, value, bytes, 1);
}

std::vector<cudaMemsetParams> fill3D(cudaPitchedPtr to, int value, cudaExtent extent) {
  require(extent.depth <= 1 || extent.height <= to.ysize);
  if (!extent.width || !extent.height || !extent.depth)
    return {};
  // This refuses a box that leaves its allocation before any slice has been filled.
  size_t rowsBeforeLastSlice;
  require(!__builtin_mul_overflow(extent.depth - 1, to.ysize, &rowsBeforeLastSlice));
  const cudaMemsetParams whole =
      fill2D(to.ptr, to.pitch, value, extent.width, rowsBeforeLastSlice + extent.height);
  const Fill checked(whole);
  if (extent.height == to.ysize)
    return {whole};
  std::vector<cudaMemsetParams> slices;
  slices.reserve(extent.depth);
  for (size_t z = 0; z < extent.depth; ++z)
    slices.push_back(fill2D(checked.to.start + z * to.pitch * to.ysize, to.pitch, value,
                            extent.width, extent.height));
  return slices;
}

} // namespace

#define CUCC_TRANSFER(name, describe)                                                              \
  CUCC_EXPORT_AS(name, TransferForm<describe>::now)                                                \
  CUCC_EXPORT_AS(name##Async, TransferForm<describe>::inStream)

CUCC_TRANSFER(cudaMemcpy, describeCopy)
CUCC_TRANSFER(cudaMemcpy2D, copy2D)
CUCC_TRANSFER(cudaMemcpy3D, copy3D)
CUCC_TRANSFER(cudaMemcpy3DPeer, copy3DPeer)
CUCC_TRANSFER(cudaMemcpyToSymbol, describeCopyToSymbol)
CUCC_TRANSFER(cudaMemcpyFromSymbol, describeCopyFromSymbol)
CUCC_TRANSFER(cudaMemcpy2DToArray, copy2DToArray)
CUCC_TRANSFER(cudaMemcpy2DFromArray, copy2DFromArray)
CUCC_TRANSFER(cudaMemcpyToArray, copyToArray)
CUCC_TRANSFER(cudaMemcpyFromArray, copyFromArray)
CUCC_TRANSFER(cudaMemset, fill1D)
CUCC_TRANSFER(cudaMemset2D, fill2D)
CUCC_TRANSFER(cudaMemset3D, fill3D)
CUCC_EXPORT_AS(cudaMemcpyPeer, TransferForm<copyPeer>::now)
CUCC_EXPORT_AS(cudaMemcpyPeerAsync, TransferForm<copyPeer>::inUncapturedStream)
CUCC_EXPORT_AS(cudaMemcpy2DArrayToArray, TransferForm<copy2DArrayToArray>::now)
CUCC_EXPORT_AS(cudaMemcpyArrayToArray, TransferForm<copyArrayToArray>::now)
CUCC_EXPORT_AS(cudaMemcpyBatchAsync, TransferForm<copyBatch>::inStream)
CUCC_EXPORT_AS(cudaMemcpy3DBatchAsync, TransferForm<copy3DBatch>::inStream)

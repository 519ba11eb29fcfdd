// Copies and fills. Each variant of memcpy and memset has a function that translates its arguments
// into three-dimensional copies or two-dimensional fills. The template Transfer submits the result.
#include "runtime-cpu/api/Copies.h"

#include "runtime-cpu/api/entry/Entry.h"
#include "runtime-cpu/device/Device.h"
#include "runtime-cpu/submit/Submit.h"

#include <tuple>

using namespace cucc::runtime;

namespace {

template <auto kDescribe> struct Transfer;
template <class Description, class... Parameters, Description (*kDescribe)(Parameters...)>
struct Transfer<kDescribe> {
  static void run(Parameters... parameters, StreamHandle stream, Call call) {
    initialise();
    if constexpr (std::is_same_v<Description, std::vector<cudaMemcpy3DParms>>)
      require(Stream::resolve(stream).role != Stream::Role::Legacy,
              "a batch of copies cannot use the legacy default stream");
    if constexpr (std::ranges::range<Description>)
      for (const auto &part : kDescribe(parameters...))
        submit(stream, part, call);
    else
      submit(stream, kDescribe(parameters...), call);
  }
};

/// Returns the address `offset` bytes into a device variable, after checking a copy to or from it.
/// `hostKind` is cudaMemcpyHostToDevice for a copy to the variable, and cudaMemcpyDeviceToHost for
/// a copy from it.
char *locateInSymbol(const void *symbol, size_t offset, size_t bytes, cudaMemcpyKind kind,
                     cudaMemcpyKind hostKind) {
  if (!bytes) // CUDA checks nothing about an empty copy.
    return nullptr;
  const cucc::abi::Variable &variable = requireVariable(symbol);
  require(offset <= variable.bytes && bytes <= variable.bytes - offset,
          "the copy runs past the end of the variable");
  require(kind == hostKind || kind == cudaMemcpyDeviceToDevice || kind == cudaMemcpyDefault,
          cudaErrorInvalidMemcpyDirection,
          "the kind of copy must treat the variable as device memory");
  return static_cast<char *>(variable.address) + offset;
}

cudaMemcpy3DParms copy2D(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width,
                         size_t height, cudaMemcpyKind kind) {
  cudaMemcpy3DParms copy = describeCopy(to, from, width, kind);
  copy.dstPtr.pitch = toPitch;
  copy.srcPtr.pitch = fromPitch;
  copy.dstPtr.ysize = copy.srcPtr.ysize = copy.extent.height = height;
  return copy;
}

cudaMemcpy3DParms copy3D(const cudaMemcpy3DParms &copy) { return copy; }

cudaMemcpy3DParms copyPeer(void *to, int toDevice, const void *from, int fromDevice, size_t bytes) {
  checkDevice(toDevice);
  checkDevice(fromDevice);
  return describeCopy(to, from, bytes, cudaMemcpyDeviceToDevice);
}

cudaMemcpy3DParms copy3DPeer(const cudaMemcpy3DPeerParms &copy) {
  checkDevice(copy.dstDevice);
  checkDevice(copy.srcDevice);
  return {copy.srcArray, copy.srcPos, copy.srcPtr, copy.dstArray,
          copy.dstPos,   copy.dstPtr, copy.extent, cudaMemcpyDeviceToDevice};
}

/// Makes an array the source or destination of `copy`, or both. The two-dimensional calls measure
/// an array's rows in bytes, so this also converts them to elements.
cudaMemcpy3DParms copyArrays(cudaMemcpy3DParms copy, cudaArray_const_t to, cudaPos toPosition,
                             cudaArray_const_t from, cudaPos fromPosition) {
  copy.dstArray = const_cast<cudaArray_t>(to);
  copy.srcArray = const_cast<cudaArray_t>(from);
  copy.dstPos = toPosition;
  copy.srcPos = fromPosition;
  require(to || from, cudaErrorInvalidResourceHandle, "the array must not be null");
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

// A one-dimensional copy may continue past the end of a row, since an array's rows are contiguous.

cudaMemcpy3DParms copyToArray(Array &to, size_t x, size_t y, const void *from, size_t bytes,
                              cudaMemcpyKind kind) {
  return describeCopy(to.byteAt(x, y), from, bytes, kind);
}

cudaMemcpy3DParms copyFromArray(void *to, Array &from, size_t x, size_t y, size_t bytes,
                                cudaMemcpyKind kind) {
  return describeCopy(to, from.byteAt(x, y), bytes, kind);
}

cudaMemcpy3DParms copyArrayToArray(Array &to, size_t toX, size_t toY, Array &from, size_t fromX,
                                   size_t fromY, size_t bytes, cudaMemcpyKind kind) {
  return describeCopy(to.byteAt(toX, toY), from.byteAt(fromX, fromY), bytes, kind);
}

cudaMemcpy3DParms copyToRow(Array &to, size_t x, const void *from, size_t bytes) {
  return copyToArray(to, x, 0, from, bytes, cudaMemcpyDefault);
}

cudaMemcpy3DParms copyFromRow(void *to, Array &from, size_t x, size_t bytes) {
  return copyFromArray(to, from, x, 0, bytes, cudaMemcpyDefault);
}

cudaMemcpy3DParms copyRowToRow(Array &to, size_t toX, Array &from, size_t fromX, size_t bytes) {
  return copyArrayToArray(to, toX, 0, from, fromX, 0, bytes, cudaMemcpyDefault);
}

/// The attributes say only when the sources may be read. The behaviour of cudaMemcpyAsync satisfies
/// all of them, so they are ignored.
std::vector<cudaMemcpy3DParms> copyBatch(void *const *to, const void *const *from,
                                         const size_t *bytes, size_t count,
                                         cudaMemcpyAttributes *attributes, size_t *firstCopies,
                                         size_t attributeCount) {
  require(to && from && bytes && attributes && firstCopies, "the arrays must not be null");
  require(attributeCount && attributeCount <= count && firstCopies[0] == 0,
          "each copy must have one set of attributes");
  std::vector<cudaMemcpy3DParms> copies;
  copies.reserve(count);
  for (size_t i = 0; i < count; ++i)
    copies.push_back(describeCopy(to[i], from[i], bytes[i], cudaMemcpyDefault));
  return copies;
}

/// Translates one operand of a batched copy. If the operand is a pointer and the other operand is
/// an array, its rows and layers are measured in that array's elements.
void describeEnd(const cudaMemcpy3DOperand &end, cudaExtent extent, size_t elementBytes,
                 cudaPos &position, cudaPitchedPtr &memory) {
  if (end.type == cudaMemcpyOperandTypeArray) {
    position = convert<cudaPos>(end.op.array.offset);
    return;
  }
  const size_t rowLength = end.op.ptr.rowLength ? end.op.ptr.rowLength : extent.width;
  require(end.type == cudaMemcpyOperandTypePointer, "an operand must be a pointer or an array");
  require(rowLength >= extent.width && rowLength <= SIZE_MAX / elementBytes,
          "an operand's rows must be at least as wide as the copy, and not overflow");
  memory = {end.op.ptr.ptr, rowLength * elementBytes, extent.width,
            end.op.ptr.layerHeight ? end.op.ptr.layerHeight : extent.height};
}

std::vector<cudaMemcpy3DParms> copy3DBatch(size_t count, cudaMemcpy3DBatchOp *batch,
                                           unsigned long long flags) {
  require(count, "the batch must not be empty");
  requireNoFlags(flags);
  const auto arrayOf = [](const cudaMemcpy3DOperand &end) {
    return end.type == cudaMemcpyOperandTypeArray ? end.op.array.array : nullptr;
  };
  std::vector<cudaMemcpy3DParms> copies;
  for (const auto &[from, to, extent, order, hints] : spanOf(batch, count)) {
    requireBetween(order, cudaMemcpySrcAccessOrderStream, cudaMemcpySrcAccessOrderAny,
                   "order of access");
    cudaMemcpy3DParms copy{arrayOf(from), {}, {}, arrayOf(to), {}, {}, extent, cudaMemcpyDefault};
    describeEnd(from, extent, elementBytesOf(copy), copy.srcPos, copy.srcPtr);
    describeEnd(to, extent, elementBytesOf(copy), copy.dstPos, copy.dstPtr);
    copies.push_back(copy);
  }
  return copies;
}

// The driver API's own forms of copy

/// Returns the source or destination of a copy as an array and a pointer, one of which is null.
std::pair<cudaArray_t, void *> locate(CUmemorytype type, const void *host, CUdeviceptr device,
                                      CUarray array) {
  requireBetween(type, CU_MEMORYTYPE_HOST, CU_MEMORYTYPE_UNIFIED, "type of memory");
  if (type == CU_MEMORYTYPE_ARRAY)
    return {convert<cudaArray_t>(array), nullptr};
  return {nullptr, type == CU_MEMORYTYPE_HOST ? const_cast<void *>(host) : convert<void *>(device)};
}

template <cudaMemcpyKind kKind> cudaMemcpy3DParms copy1D(void *to, const void *from, size_t bytes) {
  return describeCopy(to, from, bytes, kKind);
}

cudaMemcpy3DParms copyBetweenContexts(void *to, CUcontext toContext, const void *from,
                                      CUcontext fromContext, size_t bytes) {
  Context::fromHandle(toContext).requireUsable();
  Context::fromHandle(fromContext).requireUsable();
  return describeCopy(to, from, bytes, cudaMemcpyDeviceToDevice);
}

cudaMemcpy3DParms driverCopy2D(const CUDA_MEMCPY2D &copy) {
  const auto &[fromX, fromY, fromType, fromHost, fromDevice, fromArray, fromPitch, toX, toY, toType,
               toHost, toDevice, toArray, toPitch, width, height] = copy;
  return toRuntimeCopy({fromX,     fromY,   0,         0,        fromType, fromHost, fromDevice,
                        fromArray, nullptr, fromPitch, height,   toX,      toY,      0,
                        0,         toType,  toHost,    toDevice, toArray,  nullptr,  toPitch,
                        height,    width,   height,    1});
}

// Fills

template <class T>
cudaMemsetParams fillElements2D(void *to, size_t pitch, T value, size_t width, size_t height) {
  return {to, pitch, value, sizeof(T), width, height};
}

template <class T> cudaMemsetParams fillElements(void *to, T value, size_t count) {
  return fillElements2D(to, 0, value, count, 1);
}

cudaMemsetParams fill2D(void *to, size_t pitch, int value, size_t width, size_t height) {
  return fillElements2D<uint8_t>(to, pitch, value, width, height);
}

cudaMemsetParams fill1D(void *to, int value, size_t bytes) {
  return fill2D(to, bytes, value, bytes, 1);
}

std::vector<cudaMemsetParams> fill3D(cudaPitchedPtr to, int value, cudaExtent extent) {
  require(extent.depth <= 1 || extent.height <= to.ysize, "the height exceeds that of a slice");
  if (!extent.width || !extent.height || !extent.depth)
    return {};
  size_t rowsBeforeLastSlice;
  require(!__builtin_mul_overflow(extent.depth - 1, to.ysize, &rowsBeforeLastSlice),
          "the number of rows overflows");
  const cudaMemsetParams whole =
      fill2D(to.ptr, to.pitch, value, extent.width, rowsBeforeLastSlice + extent.height);
  // Constructing a Fill refuses a box that overruns its allocation, before any slice is filled.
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

namespace cucc::runtime {

const abi::Variable &requireVariable(const void *symbol) {
  const abi::Variable *variable = findVariable(symbol);
  require(variable, cudaErrorInvalidSymbol, "the symbol is not a device variable");
  return *variable;
}

cudaMemcpy3DParms describeCopyToSymbol(const void *symbol, const void *from, size_t bytes,
                                       size_t offset, cudaMemcpyKind kind) {
  return describeCopy(locateInSymbol(symbol, offset, bytes, kind, cudaMemcpyHostToDevice), from,
                      bytes, kind);
}

cudaMemcpy3DParms describeCopyFromSymbol(void *to, const void *symbol, size_t bytes, size_t offset,
                                         cudaMemcpyKind kind) {
  return describeCopy(to, locateInSymbol(symbol, offset, bytes, kind, cudaMemcpyDeviceToHost),
                      bytes, kind);
}

cudaMemcpy3DParms toRuntimeCopy(const CUDA_MEMCPY3D &copy) {
  const auto [fromArray, from] =
      locate(copy.srcMemoryType, copy.srcHost, copy.srcDevice, copy.srcArray);
  const auto [toArray, to] =
      locate(copy.dstMemoryType, copy.dstHost, copy.dstDevice, copy.dstArray);
  return inElements({fromArray,
                     {copy.srcXInBytes, copy.srcY, copy.srcZ},
                     {from, copy.srcPitch, copy.WidthInBytes, copy.srcHeight},
                     toArray,
                     {copy.dstXInBytes, copy.dstY, copy.dstZ},
                     {to, copy.dstPitch, copy.WidthInBytes, copy.dstHeight},
                     {copy.WidthInBytes, copy.Height, copy.Depth},
                     cudaMemcpyDefault});
}

CUDA_MEMCPY3D toDriverCopy(const cudaMemcpy3DParms &copy) {
  const size_t unit = elementBytesOf(copy);
  // CUDA_MEMCPY3D has these fields once for the source and once for the destination.
  const auto fieldsOfEnd = [unit](cudaArray_t array, cudaPos position, cudaPitchedPtr memory) {
    return std::tuple(position.x * (array ? unit : 1), position.y, position.z, /*LOD=*/0,
                      array ? CU_MEMORYTYPE_ARRAY : CU_MEMORYTYPE_UNIFIED, memory.ptr,
                      convert<CUdeviceptr>(memory.ptr), convert<CUarray>(array),
                      /*reserved=*/nullptr, memory.pitch, memory.ysize);
  };
  return std::make_from_tuple<CUDA_MEMCPY3D>(
      std::tuple_cat(fieldsOfEnd(copy.srcArray, copy.srcPos, copy.srcPtr),
                     fieldsOfEnd(copy.dstArray, copy.dstPos, copy.dstPtr),
                     std::tuple(copy.extent.width * unit, copy.extent.height, copy.extent.depth)));
}

} // namespace cucc::runtime

// A _SYNC row defines a synchronous entry point, which uses the default stream. A _PAIR row also
// defines its "Async" counterpart.
#define CUCC_RUNTIME_SYNC(name, describe)                                                          \
  CUCC_RUNTIME_TWINS(name, ptds, Transfer<describe>::run, nullptr, Call::Synchronous)
#define CUCC_RUNTIME_PAIR(name, describe)                                                          \
  CUCC_RUNTIME_SYNC(name, describe)                                                                \
  CUCC_RUNTIME_TWINS(name##Async, ptsz, Transfer<describe>::run, Call::Asynchronous)
#define CUCC_DRIVER_SYNC(name, version, describe)                                                  \
  CUCC_DRIVER_TWINS(name, ptds, version, Transfer<describe>::run, nullptr, Call::Synchronous)
#define CUCC_DRIVER_PAIR(name, version, describe)                                                  \
  CUCC_DRIVER_SYNC(name, version, describe)                                                        \
  CUCC_DRIVER_TWINS(name##Async, ptsz, version, Transfer<describe>::run, Call::Asynchronous)

CUCC_RUNTIME_PAIR(cudaMemcpy, describeCopy)
CUCC_RUNTIME_PAIR(cudaMemcpy2D, copy2D)
CUCC_RUNTIME_PAIR(cudaMemcpy3D, copy3D)
CUCC_RUNTIME_PAIR(cudaMemcpy3DPeer, copy3DPeer)
CUCC_RUNTIME_PAIR(cudaMemcpyToSymbol, describeCopyToSymbol)
CUCC_RUNTIME_PAIR(cudaMemcpyFromSymbol, describeCopyFromSymbol)
CUCC_RUNTIME_PAIR(cudaMemcpy2DToArray, copy2DToArray)
CUCC_RUNTIME_PAIR(cudaMemcpy2DFromArray, copy2DFromArray)
CUCC_RUNTIME_PAIR(cudaMemcpyToArray, copyToArray)
CUCC_RUNTIME_PAIR(cudaMemcpyFromArray, copyFromArray)
CUCC_RUNTIME_PAIR(cudaMemset, fill1D)
CUCC_RUNTIME_PAIR(cudaMemset2D, fill2D)
CUCC_RUNTIME_PAIR(cudaMemset3D, fill3D)
CUCC_RUNTIME_SYNC(cudaMemcpy2DArrayToArray, copy2DArrayToArray)
CUCC_RUNTIME_SYNC(cudaMemcpyArrayToArray, copyArrayToArray)
CUCC_RUNTIME(cudaMemcpyPeer, Transfer<copyPeer>::run, nullptr, Call::Synchronous)
CUCC_RUNTIME(cudaMemcpyPeerAsync, Transfer<copyPeer>::run, Call::AsynchronousNeverCaptured)
CUCC_SHARED_TWINS(cudaMemcpyBatchAsync, cuMemcpyBatchAsync, ptsz, 13000, Transfer<copyBatch>::run,
                  Call::Asynchronous)
CUCC_SHARED_TWINS(cudaMemcpy3DBatchAsync, cuMemcpy3DBatchAsync, ptsz, 13000,
                  Transfer<copy3DBatch>::run, Call::Asynchronous)

CUCC_DRIVER_PAIR(cuMemcpy, 4000, copy1D<cudaMemcpyDefault>)
CUCC_DRIVER_PAIR(cuMemcpyHtoD, 3020, copy1D<cudaMemcpyHostToDevice>)
CUCC_DRIVER_PAIR(cuMemcpyDtoH, 3020, copy1D<cudaMemcpyDeviceToHost>)
CUCC_DRIVER_PAIR(cuMemcpyDtoD, 3020, copy1D<cudaMemcpyDeviceToDevice>)
CUCC_UNVERSIONED(cuMemcpyDtoDAsync, 3020)
CUCC_DRIVER_PAIR(cuMemcpyPeer, 4000, copyBetweenContexts)
CUCC_DRIVER_PAIR(cuMemcpyHtoA, 3020, copyToRow)
CUCC_DRIVER_PAIR(cuMemcpyAtoH, 3020, copyFromRow)
CUCC_DRIVER_PAIR(cuMemcpy2D, 3020, driverCopy2D)
CUCC_DRIVER_PAIR(cuMemcpy3D, 3020, toRuntimeCopy)
CUCC_DRIVER_PAIR(cuMemcpy3DPeer, 4000, toRuntimeCopy)
CUCC_DRIVER_SYNC(cuMemcpyDtoA, 3020, copyToRow)
CUCC_DRIVER_SYNC(cuMemcpyAtoD, 3020, copyFromRow)
CUCC_DRIVER_SYNC(cuMemcpyAtoA, 3020, copyRowToRow)
CUCC_DRIVER_SYNC(cuMemcpy2DUnaligned, 3020, driverCopy2D)

CUCC_DRIVER_PAIR(cuMemsetD8, 3020, fillElements<uint8_t>)
CUCC_DRIVER_PAIR(cuMemsetD16, 3020, fillElements<uint16_t>)
CUCC_DRIVER_PAIR(cuMemsetD32, 3020, fillElements<uint32_t>)
CUCC_DRIVER_PAIR(cuMemsetD2D8, 3020, fillElements2D<uint8_t>)
CUCC_DRIVER_PAIR(cuMemsetD2D16, 3020, fillElements2D<uint16_t>)
CUCC_DRIVER_PAIR(cuMemsetD2D32, 3020, fillElements2D<uint32_t>)

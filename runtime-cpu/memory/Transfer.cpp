#include "runtime-cpu/memory/Transfer.h"

#include "cucc/abi/objects.h"
#include "driver_functions.h"
#include "runtime-cpu/memory/Allocations.h"
#include "runtime-cpu/memory/Array.h"
#include "runtime-cpu/support/Error.h"
#include "runtime-cpu/support/Sanitizers.h"

namespace cucc::runtime {
namespace {

size_t multiplyAdd(size_t a, size_t b, size_t c) {
  size_t result;
  require(!__builtin_mul_overflow(a, b, &result) && !__builtin_add_overflow(result, c, &result),
          "a size or an offset of the transfer overflows 64 bits");
  return result;
}

size_t offsetOf(const Layout &layout, size_t x, size_t y, size_t z) {
  return multiplyAdd(z, layout.slicePitch, multiplyAdd(y, layout.pitch, x));
}

/// Returns the allocation that holds the box, or nothing for pageable host memory.
std::optional<Allocation> checkBounds(const Layout &layout, cudaExtent extent) {
  require(layout.start, "a transfer's pointer must not be null");
  const size_t span = offsetOf(layout, extent.width, extent.height - 1, extent.depth - 1);
  const std::optional<Allocation> first = findAllocation(layout.start);
  // Only mapped virtual memory may be transferred across the end of an allocation.
  for (auto piece = first; piece && static_cast<size_t>(piece->end() - layout.start) < span;) {
    const bool wasMapped = piece->source == MemorySource::Mapped;
    piece = findAllocation(piece->end());
    require(wasMapped && piece && piece->source == MemorySource::Mapped,
            "the transfer runs past the end of its allocation");
  }
  return first;
}

Layout locate(cudaArray_t array, cudaPitchedPtr memory, cudaPos position, cudaExtent extent) {
  require(!array != !memory.ptr,
          "each side of a copy must be either an array or a pointer that is not null");
  if (array) {
    const Array &found = Arrays::get(array);
    memory = found.storage();
    position.x = multiplyAdd(position.x, found.elementBytes(), 0);
    require(multiplyAdd(1, position.x, extent.width) <= memory.xsize &&
                multiplyAdd(1, position.y, extent.height) <= memory.ysize &&
                multiplyAdd(1, position.z, extent.depth) <= found.slices(),
            "the copy runs past the edge of its array");
  }
  if (extent.height > 1 || extent.depth > 1)
    require(extent.width <= memory.pitch, cudaErrorInvalidPitchValue,
            "the width must not exceed the pitch");
  // A copy of a single row may leave the pitch out.
  require(!memory.pitch || multiplyAdd(1, position.x, extent.width) <= memory.pitch,
          "a row's offset and width must fit in the pitch");
  if (extent.depth > 1)
    require(multiplyAdd(1, position.y, extent.height) <= memory.ysize,
            "the rows that are copied must fit in a slice's height");
  Layout layout{static_cast<char *>(memory.ptr), memory.pitch,
                multiplyAdd(memory.pitch, memory.ysize, 0)};
  layout.start += offsetOf(layout, position.x, position.y, position.z);
  return layout;
}

bool isAwaitedAsHost(const Allocation &allocation) {
  return allocation.kind >= MemoryKind::Managed || allocation.synchronousTransfers;
}

} // namespace

Copy::Copy(const cudaMemcpy3DParms &description) : extent(description.extent) {
  if (!extent.width || !extent.height || !extent.depth)
    return;
  const cudaMemcpyKind kind = description.kind;
  require(static_cast<unsigned>(kind) <= cudaMemcpyDefault, cudaErrorInvalidMemcpyDirection,
          "the kind of copy is unknown");
  const bool toDevice = kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
  const bool fromDevice = kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
  if (description.dstArray || description.srcArray) {
    const size_t elementBytes = elementBytesOf(description);
    require(!description.srcArray ||
                Arrays::get(description.srcArray).elementBytes() == elementBytes,
            "a copy between arrays needs elements of the same size");
    require(kind == cudaMemcpyDefault ||
                ((toDevice || !description.dstArray) && (fromDevice || !description.srcArray)),
            cudaErrorInvalidMemcpyDirection, "the kind of copy must put an array on the device");
    extent.width = multiplyAdd(extent.width, elementBytes, 0);
  }
  to = locate(description.dstArray, description.dstPtr, description.dstPos, extent);
  from = locate(description.srcArray, description.srcPtr, description.srcPos, extent);
  if (__cucc_thread) // A kernel may also copy memory from its own heap, which is not in the table.
    return;

  const std::optional<Allocation> target = checkBounds(to, extent),
                                  source = checkBounds(from, extent);
  require(target || !toDevice,
          "the kind of copy puts the destination on the device, but it lies in no allocation");
  require(source || !fromDevice,
          "the kind of copy puts the source on the device, but it lies in no allocation");
  require(!target || !target->readOnly, "the destination is read-only");
  toPageable = !target;
  fromPageable = !source;
  for (size_t z = 0; hasAddressSanitizer() && z < extent.depth; ++z)
    for (size_t y = 0; y < extent.height; ++y) {
      announceAccess(from.at(0, y, z), fromPageable * extent.width, false);
      announceAccess(to.at(0, y, z), toPageable * extent.width, true);
    }
  toHost = !target || isAwaitedAsHost(*target);
  fromHost = !source || isAwaitedAsHost(*source);
  const auto isHostOnly = [](const std::optional<Allocation> &side) {
    return !side || side->kind == MemoryKind::Pinned;
  };
  // Managed memory counts as pageable on a side that the cudaMemcpyKind puts on the host.
  const auto isManagedAsHost = [kind](const std::optional<Allocation> &side, bool isOnDevice) {
    return side && side->kind == MemoryKind::Managed && kind != cudaMemcpyDefault && !isOnDevice;
  };
  isSynchronous = toPageable || (isHostOnly(target) && isHostOnly(source)) ||
                  isManagedAsHost(target, toDevice) || isManagedAsHost(source, fromDevice);
}

Fill::Fill(const cudaMemsetParams &description)
    : value(description.value), elementBytes(description.elementSize) {
  require(elementBytes == 1 || elementBytes == 2 || elementBytes == 4,
          "a fill's elements must have 1, 2 or 4 bytes");
  if (!description.width || !description.height)
    return;
  extent = {multiplyAdd(description.width, elementBytes, 0), description.height, 1};
  to = {static_cast<char *>(description.dst), extent.height > 1 ? description.pitch : extent.width,
        0};
  require(extent.width <= to.pitch, "a row must fit in the pitch");
  require((reinterpret_cast<uintptr_t>(to.start) | to.pitch) % elementBytes == 0,
          "the pointer and the pitch must be multiples of the element size");
  if (__cucc_thread)
    return;
  const std::optional<Allocation> target = checkBounds(to, extent);
  require(target && !target->readOnly,
          "a fill's destination must lie in an allocation that can be written");
  toHost = isAwaitedAsHost(*target);
}

cudaMemcpy3DParms describeCopy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind) {
  cudaMemcpy3DParms description{};
  description.dstPtr = make_cudaPitchedPtr(to, bytes, bytes, 1);
  description.srcPtr = make_cudaPitchedPtr(const_cast<void *>(from), bytes, bytes, 1);
  description.extent = {bytes, 1, 1};
  description.kind = kind;
  return description;
}

} // namespace cucc::runtime

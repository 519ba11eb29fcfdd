// Sharing between processes.
#include "runtime-cpu/api/Entry.h"
#include "runtime-cpu/interop/Ipc.h"

#include <cstring>

using namespace cucc::runtime;

template <class Handle, class Contents> static Handle toHandle(const Contents &contents) {
  static_assert(sizeof contents <= sizeof(Handle));
  Handle handle{};
  memcpy(handle.reserved, &contents, sizeof contents);
  return handle;
}

template <class Contents = SharedRange, class Handle>
static Contents fromHandle(const Handle &handle) {
  Contents contents;
  memcpy(&contents, handle.reserved, sizeof contents);
  return contents;
}

cudaError_t cudaIpcGetMemHandle(cudaIpcMemHandle_t *handle, void *pointer) {
  return entry(
      [&](Context &) { deref(handle) = toHandle<cudaIpcMemHandle_t>(exportMemory(pointer)); });
}

cudaError_t cudaIpcOpenMemHandle(void **pointer, cudaIpcMemHandle_t handle, unsigned flags) {
  return entry([&](Context &context) {
    require(pointer && flags == cudaIpcMemLazyEnablePeerAccess);
    *pointer = importMemory(context, fromHandle(handle));
  });
}

cudaError_t cudaIpcCloseMemHandle(void *pointer) {
  return entry([&](Context &context) {
    synchronizeContext(context);
    closeImportedMemory(pointer);
  });
}

cudaError_t cudaIpcGetEventHandle(cudaIpcEventHandle_t *handle, cudaEvent_t event) {
  return entry([&](Context &) {
    const auto *shared = dynamic_cast<SharedEvent *>(&Events::get(event));
    require(shared, cudaErrorInvalidResourceHandle);
    deref(handle) = toHandle<cudaIpcEventHandle_t>(shared->exported());
  });
}

cudaError_t cudaIpcOpenEventHandle(cudaEvent_t *event, cudaIpcEventHandle_t handle) {
  return entry([&](Context &context) {
    require(event);
    *event = Events::add(std::make_shared<SharedEvent>(context, fromHandle(handle)));
  });
}

cudaError_t cudaMemPoolExportToShareableHandle(void *descriptor, cudaMemPool_t pool,
                                               cudaMemAllocationHandleType type, unsigned flags) {
  return entry([&] {
    require(descriptor && type == cudaMemHandleTypePosixFileDescriptor && !flags);
    *static_cast<int *>(descriptor) = dup(exportPool(Pools::get(pool)).get());
    require(*static_cast<int *>(descriptor) >= 0, cudaErrorOperatingSystem);
  });
}

cudaError_t cudaMemPoolImportFromShareableHandle(cudaMemPool_t *pool, void *descriptor,
                                                 cudaMemAllocationHandleType type, unsigned flags) {
  return entry([&] {
    require(pool && type == cudaMemHandleTypePosixFileDescriptor && !flags);
    *pool = importPool(reinterpret_cast<intptr_t>(descriptor));
  });
}

cudaError_t cudaMemPoolExportPointer(cudaMemPoolPtrExportData *data, void *pointer) {
  return entry(
      [&](Context &) { deref(data) = toHandle<cudaMemPoolPtrExportData>(exportPiece(pointer)); });
}

cudaError_t cudaMemPoolImportPointer(void **pointer, cudaMemPool_t pool,
                                     cudaMemPoolPtrExportData *data) {
  return entry([&] {
    require(pointer);
    *pointer = importPiece(Pools::get(pool), fromHandle<SharedPiece>(deref(data)));
  });
}

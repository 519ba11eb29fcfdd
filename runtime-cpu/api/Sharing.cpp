// Sharing memory, events and pools between processes. An IPC handle is an opaque array of bytes,
// which holds a SharedRange or a SharedPiece (see Ipc.h).
#include "runtime-cpu/api/entry/Entry.h"

#include "runtime-cpu/interop/Ipc.h"

#include <cstring>

using namespace cucc::runtime;

namespace {

template <class Handle, class Contents> void pack(Handle &handle, const Contents &contents) {
  static_assert(sizeof contents <= sizeof handle);
  handle = {};
  memcpy(handle.reserved, &contents, sizeof contents);
}

template <class Contents, class Handle> Contents unpack(const Handle &handle) {
  Contents contents;
  memcpy(&contents, handle.reserved, sizeof contents);
  return contents;
}

void getMemoryHandle(Context &, cudaIpcMemHandle_t &handle, void *pointer) {
  pack(handle, exportMemory(pointer));
}

void openMemory(Context &context, void *&pointer, cudaIpcMemHandle_t handle, unsigned flags) {
  require(flags == cudaIpcMemLazyEnablePeerAccess, "the flags must ask for lazy peer access");
  pointer = importMemory(context, unpack<SharedRange>(handle));
}

void closeMemory(Context &context, void *pointer) {
  synchronizeContext(context);
  closeImportedMemory(pointer);
}

void getEventHandle(Context &, cudaIpcEventHandle_t &handle, cudaEvent_t event) {
  handle = {}; // Programs test for failure by looking at the handle.
  const auto *shared = dynamic_cast<SharedEvent *>(&Events::get(event));
  require(shared, cudaErrorInvalidResourceHandle, "the event was not created as interprocess");
  pack(handle, shared->exported());
}

void openEvent(Context &context, cudaEvent_t &event, cudaIpcEventHandle_t handle) {
  event = Events::add(std::make_shared<SharedEvent>(context, unpack<SharedRange>(handle)));
}

void checkPoolSharing(cudaMemAllocationHandleType type, uint64_t flags) {
  require(type == cudaMemHandleTypePosixFileDescriptor, "only file descriptors can be shared");
  requireNoFlags(flags);
}

void getPoolHandle(void *handle, Pool &pool, cudaMemAllocationHandleType type, uint64_t flags) {
  int &descriptor = deref(static_cast<int *>(handle), "the place for the file descriptor is null");
  checkPoolSharing(type, flags);
  descriptor = dup(exportPool(pool).get());
  require(descriptor >= 0, cudaErrorOperatingSystem, "the process has no file descriptor left");
}

void openPool(cudaMemPool_t &pool, void *descriptor, cudaMemAllocationHandleType type,
              uint64_t flags) {
  checkPoolSharing(type, flags);
  pool = importPool(reinterpret_cast<intptr_t>(descriptor));
}

void getPoolPointerHandle(Context &, cudaMemPoolPtrExportData &handle, void *pointer) {
  pack(handle, exportPiece(pointer));
}

void openPoolPointer(void *&pointer, Pool &pool, cudaMemPoolPtrExportData &handle) {
  pointer = importPiece(pool, unpack<SharedPiece>(handle));
}

} // namespace

CUCC_SHARED(cudaIpcGetMemHandle, cuIpcGetMemHandle, 4010, getMemoryHandle)
CUCC_SHARED(cudaIpcOpenMemHandle, cuIpcOpenMemHandle, 11000, openMemory)
CUCC_UNVERSIONED(cuIpcOpenMemHandle, 4010)
CUCC_SHARED(cudaIpcCloseMemHandle, cuIpcCloseMemHandle, 4010, closeMemory)
CUCC_SHARED(cudaIpcGetEventHandle, cuIpcGetEventHandle, 4010, getEventHandle)
CUCC_SHARED(cudaIpcOpenEventHandle, cuIpcOpenEventHandle, 4010, openEvent)
CUCC_SHARED(cudaMemPoolExportToShareableHandle, cuMemPoolExportToShareableHandle, 11020,
            getPoolHandle)
CUCC_SHARED(cudaMemPoolImportFromShareableHandle, cuMemPoolImportFromShareableHandle, 11020,
            openPool)
CUCC_SHARED(cudaMemPoolExportPointer, cuMemPoolExportPointer, 11020, getPoolPointerHandle)
CUCC_SHARED(cudaMemPoolImportPointer, cuMemPoolImportPointer, 11020, openPoolPointer)

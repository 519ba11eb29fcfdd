// The symbols that entry points had before cuda.h gave them a version, for programs that look them
// up by name or were built with older headers. Only those whose signatures are the same are here.
#include "runtime-cpu/api/driver/Forward.h"

using namespace cucc::runtime;

namespace {

template <auto kFunction> struct Alias;
template <class... Parameters, CUresult (*kFunction)(Parameters...)> struct Alias<kFunction> {
  static CUresult call(Parameters... arguments) { return kFunction(arguments...); }
};

CUresult getProcAddress(const char *name, void **function, int version, cuuint64_t flags) {
  const CUresult result = cuGetProcAddress(name, function, version, flags, nullptr);
  return result || *function ? result : CUDA_ERROR_NOT_FOUND;
}

} // namespace

// In here, `#name` is the old symbol and `name` the new one.
#define CUCC_EXPORT_UNVERSIONED(name, symbol, function)                                            \
  extern "C" {                                                                                     \
  [[gnu::no_sanitize("address", "thread"), gnu::used]] static auto *resolveOld##name() {           \
    return function;                                                                               \
  }                                                                                                \
  std::remove_pointer_t<decltype(resolveOld##name())> old##name __asm__(symbol)                    \
      __attribute__((ifunc("resolveOld" #name)));                                                  \
  }
#define CUCC_UNVERSIONED(name, version)                                                            \
  CUCC_EXPORT_UNVERSIONED(name, #name, Alias<name>::call)                                          \
  static const EntryPoint row##name(#name, version, Alias<name>::call,                             \
                                    OnPerThreadStream<name>::call);

CUCC_EXPORT_UNVERSIONED(GetProcAddress, "cuGetProcAddress", getProcAddress)
static const EntryPoint rowGetProcAddress("cuGetProcAddress", 11030, getProcAddress,
                                          OnPerThreadStream<getProcAddress>::call);

CUCC_UNVERSIONED(cuDeviceGetUuid, 9020)
CUCC_UNVERSIONED(cuDevicePrimaryCtxRelease, 7000)
CUCC_UNVERSIONED(cuDevicePrimaryCtxReset, 7000)
CUCC_UNVERSIONED(cuDevicePrimaryCtxSetFlags, 7000)
CUCC_UNVERSIONED(cuCtxDestroy, 2000)
CUCC_UNVERSIONED(cuCtxPushCurrent, 2000)
CUCC_UNVERSIONED(cuCtxPopCurrent, 2000)
CUCC_UNVERSIONED(cuMemHostRegister, 4000)
CUCC_UNVERSIONED(cuIpcOpenMemHandle, 4010)
CUCC_UNVERSIONED(cuMemcpyDtoDAsync, 3020)
CUCC_UNVERSIONED(cuStreamDestroy, 2000)
CUCC_UNVERSIONED(cuStreamWaitValue32, 8000)
CUCC_UNVERSIONED(cuStreamWaitValue64, 9000)
CUCC_UNVERSIONED(cuStreamWriteValue32, 8000)
CUCC_UNVERSIONED(cuStreamWriteValue64, 9000)
CUCC_UNVERSIONED(cuStreamBatchMemOp, 8000)
CUCC_UNVERSIONED(cuEventDestroy, 2000)
CUCC_UNVERSIONED(cuEventElapsedTime, 2000)
CUCC_UNVERSIONED(cuLinkCreate, 5050)
CUCC_UNVERSIONED(cuLinkAddData, 5050)
CUCC_UNVERSIONED(cuLinkAddFile, 5050)
CUCC_UNVERSIONED(cuGraphicsResourceSetMapFlags, 3000)
CUCC_UNVERSIONED(cuGLGetDevices, 4010)

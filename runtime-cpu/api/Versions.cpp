// The version of CUDA, and finding the driver API's entry points by name and version.
#include "runtime-cpu/api/entry/Entry.h"

using namespace cucc::runtime;

namespace {

void getVersion(int &version) { version = CUDA_VERSION; }

void findSymbol(Convention convention, const char *name, void *&function, int64_t version,
                uint64_t flags, CUdriverProcAddressQueryResult *result) {
  if (convention.api == Api::Runtime)
    initialise();
  require(name, "the name must not be null");
  require(version <= CUDA_VERSION, "the version is later than this driver's");
  require(flags <= CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM, "the flags are not valid");
  const DriverSymbol *best = nullptr;
  CUdriverProcAddressQueryResult outcome = CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND;
  for (const DriverSymbol *symbol = DriverSymbol::first; symbol; symbol = symbol->next) {
    if (unversioned(symbol->name) != name)
      continue;
    if (symbol->version <= version && (!best || symbol->version > best->version))
      best = symbol;
    outcome = best ? CU_GET_PROC_ADDRESS_SUCCESS : CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT;
  }
  const bool perThread = flags ? flags == CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM
                               : convention.nullStream == NullStream::PerThread;
  function = !best ? nullptr : perThread ? best->perThread : best->legacy;
  storeIfWanted(result, outcome);
}

void findLatestSymbol(Convention convention, const char *name, void *&function, uint64_t flags,
                      CUdriverProcAddressQueryResult *result) {
  findSymbol(convention, name, function, CUDA_VERSION, flags, result);
}

/// Before CUDA 12, cuGetProcAddress had no last parameter, and failed if it found nothing.
void requireSymbol(Convention convention, const char *name, void *&function, int version,
                   uint64_t flags) {
  findSymbol(convention, name, function, version, flags, nullptr);
  require(function, cudaErrorSymbolNotFound, "no entry point has this name in this version");
}

} // namespace

CUCC_RUNTIME(cudaRuntimeGetVersion, getVersion)
CUCC_SHARED_BEFORE_INIT(cudaDriverGetVersion, cuDriverGetVersion, 2020, getVersion)
CUCC_RUNTIME_TWINS(cudaGetDriverEntryPoint, ptsz, findLatestSymbol)
CUCC_RUNTIME_TWINS(cudaGetDriverEntryPointByVersion, ptsz, findSymbol)
CUCC_DRIVER_BEFORE_INIT(cuGetProcAddress, 12000, findSymbol)
CUCC_TWIN(cuGetProcAddress_v2, ptsz)
using OldGetProcAddress =
    Entry<kSymbol_cuGetProcAddress_v2, CUresult(const char *, void **, int, cuuint64_t),
          Needs::Nothing, requireSymbol>;
CUCC_OLD_SYMBOL(oldGetProcAddress, "cuGetProcAddress", 11030, OldGetProcAddress)

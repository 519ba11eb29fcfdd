// Entry points that always refuse.
#include "runtime-cpu/api/driver/Forward.h"

using namespace cucc::runtime;

namespace {

template <class Signature> struct Refuse;
template <class... Parameters> struct Refuse<CUresult(Parameters...)> {
  /// As an sm_80 device may, so programs expect it.
  static void feature(Parameters...) { refuse(cudaErrorNotSupported); }

  static void loading(Parameters...) {
    report("loading or linking device code at run time (cuModule*, cuLibrary*, cuLink*) is not "
           "supported; compile it into the program");
    refuse(cudaErrorNotSupported);
  }

  /// No module can have been loaded.
  static void handle(Parameters...) { refuse(cudaErrorInvalidResourceHandle); }
};

void getLoadingMode(CUmoduleLoadingMode *mode) { deref(mode) = CU_MODULE_EAGER_LOADING; }

} // namespace

#define CUCC_REFUSE(name, version, what) CUCC_DRIVER(name, version, Refuse<decltype(name)>::what)

CUCC_REFUSE(cuGreenCtxCreate, 12040, feature)
CUCC_REFUSE(cuGreenCtxDestroy, 12040, feature)
CUCC_REFUSE(cuGreenCtxGetId, 12090, feature)
CUCC_REFUSE(cuCtxFromGreenCtx, 12040, feature)
CUCC_REFUSE(cuTensorMapEncodeTiled, 12000, feature)

CUCC_REFUSE(cuModuleLoad, 2000, loading)
CUCC_REFUSE(cuModuleLoadData, 2000, loading)
CUCC_REFUSE(cuModuleLoadDataEx, 2010, loading)
CUCC_REFUSE(cuModuleLoadFatBinary, 2000, loading)
CUCC_REFUSE(cuLibraryLoadData, 12000, loading)
CUCC_REFUSE(cuLibraryLoadFromFile, 12000, loading)
CUCC_REFUSE(cuLinkCreate, 5050, loading)
CUCC_REFUSE(cuModuleUnload, 2000, handle)
CUCC_REFUSE(cuModuleGetFunction, 2000, handle)
CUCC_REFUSE(cuModuleGetGlobal, 3020, handle)
CUCC_REFUSE(cuLibraryUnload, 12000, handle)
CUCC_REFUSE(cuLibraryGetModule, 12000, handle)
CUCC_REFUSE(cuLibraryGetKernel, 12000, handle)
CUCC_REFUSE(cuLibraryGetGlobal, 12000, handle)
CUCC_REFUSE(cuLibraryGetManaged, 12000, handle)
CUCC_REFUSE(cuKernelGetLibrary, 12050, handle)
CUCC_REFUSE(cuLinkAddData, 5050, handle)
CUCC_REFUSE(cuLinkAddFile, 5050, handle)
CUCC_REFUSE(cuLinkComplete, 5050, handle)
CUCC_REFUSE(cuLinkDestroy, 5050, handle)
CUCC_DRIVER(cuModuleGetLoadingMode, 11070, getLoadingMode)

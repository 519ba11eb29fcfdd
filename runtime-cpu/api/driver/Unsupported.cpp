// Entry points that always refuse.
#include "runtime-cpu/api/driver/Forward.h"

using namespace cucc::runtime;

namespace {

template <class Signature> struct Refuse;
template <class... Parameters> struct Refuse<CUresult(Parameters...)> {
  /// As an sm_80 device may, so programs expect it.
  static void feature(Parameters...) { refuse(cudaErrorNotSupported); }
};

} // namespace

#define CUCC_REFUSE(name, version) CUCC_DRIVER(name, version, Refuse<decltype(name)>::feature)

CUCC_REFUSE(cuGreenCtxCreate, 12040)
CUCC_REFUSE(cuGreenCtxDestroy, 12040)
CUCC_REFUSE(cuGreenCtxGetId, 12090)
CUCC_REFUSE(cuCtxFromGreenCtx, 12040)
CUCC_REFUSE(cuTensorMapEncodeTiled, 12000)

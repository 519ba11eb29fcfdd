// Entry points that always refuse. Many GPUs refuse them too, so programs expect it.
#include "runtime-cpu/api/entry/Entry.h"

using namespace cucc::runtime;

namespace {

template <class Signature> struct Refuse;
template <class Result, class... Parameters> struct Refuse<Result(Parameters...)> {
  static void feature(Parameters...) {
    refuse(cudaErrorNotSupported, "the device does not have this feature");
  }
  static void array(Parameters...) {
    refuse(cudaErrorInvalidValue,
           "the array is not planar, sparse or deferred, as no array can be");
  }
};

} // namespace

#define CUCC_DRIVER_REFUSED(name, version, what)                                                   \
  CUCC_DRIVER(name, version, Refuse<decltype(name)>::what)
#define CUCC_RUNTIME_REFUSED(name, needs, what)                                                    \
  CUCC_ENTRY(name, needs, Refuse<decltype(name)>::what)

#define CUCC_RUNTIME_UNSUPPORTED(name, ...) CUCC_RUNTIME_REFUSED(name, Nothing, feature)
#define CUCC_RUNTIME_UNSUPPORTED_TWINS(name, suffix, ...)                                          \
  CUCC_RUNTIME_TWINS(name, suffix, Refuse<decltype(name)>::feature)
#define CUCC_DRIVER_UNSUPPORTED(name, version, ...) CUCC_DRIVER_REFUSED(name, version, feature)
#define CUCC_DRIVER_UNSUPPORTED_TWINS(name, suffix, version, ...)                                  \
  CUCC_DRIVER_TWINS(name, suffix, version, Refuse<decltype(name)>::feature)
#include "cucc/api/unsupported_functions.def"

CUCC_DRIVER_REFUSED(cuGreenCtxCreate, 12040, feature)
CUCC_DRIVER_REFUSED(cuGreenCtxDestroy, 12040, feature)
CUCC_DRIVER_REFUSED(cuGreenCtxGetId, 12090, feature)
CUCC_DRIVER_REFUSED(cuCtxFromGreenCtx, 12040, feature)
CUCC_DRIVER_REFUSED(cuTensorMapEncodeTiled, 12000, feature)
CUCC_DRIVER_REFUSED(cuTensorMapEncodeIm2col, 12000, feature)
CUCC_DRIVER_REFUSED(cuTensorMapReplaceAddress, 12000, feature)
CUCC_DRIVER_REFUSED(cuOccupancyMaxPotentialClusterSize, 11070, feature)
CUCC_DRIVER_REFUSED(cuOccupancyMaxActiveClusters, 11070, feature)
CUCC_DRIVER_REFUSED(cuLibraryGetUnifiedFunction, 12000, feature)
CUCC_DRIVER_REFUSED(cuDeviceGetLuid, 10000, feature)
CUCC_RUNTIME_REFUSED(cudaLibraryGetUnifiedFunction, Context, feature)
CUCC_RUNTIME_REFUSED(cudaOccupancyMaxPotentialClusterSize, Nothing, feature)
CUCC_RUNTIME_REFUSED(cudaOccupancyMaxActiveClusters, Nothing, feature)

CUCC_DRIVER_REFUSED(cuArrayGetPlane, 11020, array)
CUCC_RUNTIME_REFUSED(cudaArrayGetPlane, Context, array)
CUCC_DRIVER_REFUSED(cuArrayGetSparseProperties, 11010, array)
CUCC_RUNTIME_REFUSED(cudaArrayGetSparseProperties, Context, array)
CUCC_DRIVER_REFUSED(cuMipmappedArrayGetSparseProperties, 11010, array)
CUCC_RUNTIME_REFUSED(cudaMipmappedArrayGetSparseProperties, Context, array)
CUCC_DRIVER_REFUSED(cuArrayGetMemoryRequirements, 11060, array)
CUCC_RUNTIME_REFUSED(cudaArrayGetMemoryRequirements, Context, array)
CUCC_DRIVER_REFUSED(cuMipmappedArrayGetMemoryRequirements, 11060, array)
CUCC_RUNTIME_REFUSED(cudaMipmappedArrayGetMemoryRequirements, Context, array)

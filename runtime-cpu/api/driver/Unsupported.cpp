// Entry points that always refuse.
#include "runtime-cpu/api/driver/Forward.h"

using namespace cucc::runtime;

namespace {

template <class Signature> struct Refuse;
template <class Result, class... Parameters> struct Refuse<Result(Parameters...)> {
  /// As an sm_80 device may, so programs expect it.
  static void feature(Parameters...) { refuse(cudaErrorNotSupported); }
  /// It takes only planar, sparse or deferred arrays, which cannot be made.
  static void array(Parameters...) { refuse(cudaErrorInvalidValue); }
};

} // namespace

#define CUCC_REFUSE(name, version) CUCC_DRIVER(name, version, Refuse<decltype(name)>::feature)

CUCC_REFUSE(cuGreenCtxCreate, 12040)
CUCC_REFUSE(cuGreenCtxDestroy, 12040)
CUCC_REFUSE(cuGreenCtxGetId, 12090)
CUCC_REFUSE(cuCtxFromGreenCtx, 12040)
CUCC_REFUSE(cuTensorMapEncodeTiled, 12000)
CUCC_REFUSE(cuTensorMapEncodeIm2col, 12000)
CUCC_REFUSE(cuTensorMapReplaceAddress, 12000)
CUCC_REFUSE(cuOccupancyMaxPotentialClusterSize, 11070)
CUCC_REFUSE(cuOccupancyMaxActiveClusters, 11070)
CUCC_REFUSE(cuLibraryGetUnifiedFunction, 12000)
CUCC_REFUSE(cuDeviceGetLuid, 10000)
CUCC_REFUSE(cuGetExportTable, 3000)
CUCC_RUNTIME(cudaLibraryGetUnifiedFunction,
             Refuse<decltype(cudaLibraryGetUnifiedFunction)>::feature)

CUCC_DRIVER(cuArrayGetPlane, 11020, Refuse<decltype(cuArrayGetPlane)>::array)
CUCC_RUNTIME(cudaArrayGetPlane, Refuse<decltype(cudaArrayGetPlane)>::array)
CUCC_DRIVER(cuArrayGetSparseProperties, 11010, Refuse<decltype(cuArrayGetSparseProperties)>::array)
CUCC_RUNTIME(cudaArrayGetSparseProperties, Refuse<decltype(cudaArrayGetSparseProperties)>::array)
CUCC_DRIVER(cuMipmappedArrayGetSparseProperties, 11010,
            Refuse<decltype(cuMipmappedArrayGetSparseProperties)>::array)
CUCC_RUNTIME(cudaMipmappedArrayGetSparseProperties,
             Refuse<decltype(cudaMipmappedArrayGetSparseProperties)>::array)
CUCC_DRIVER(cuArrayGetMemoryRequirements, 11060,
            Refuse<decltype(cuArrayGetMemoryRequirements)>::array)
CUCC_RUNTIME(cudaArrayGetMemoryRequirements,
             Refuse<decltype(cudaArrayGetMemoryRequirements)>::array)
CUCC_DRIVER(cuMipmappedArrayGetMemoryRequirements, 11060,
            Refuse<decltype(cuMipmappedArrayGetMemoryRequirements)>::array)
CUCC_RUNTIME(cudaMipmappedArrayGetMemoryRequirements,
             Refuse<decltype(cudaMipmappedArrayGetMemoryRequirements)>::array)

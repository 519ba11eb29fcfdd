// Functions that describe copies, shared by the stream calls and the graph calls.
#pragma once

#include "runtime-cpu/api/entry/Conversions.h"
#include "runtime-cpu/module/Module.h"

namespace cucc::runtime {

const abi::Variable &requireVariable(const void *symbol);
cudaMemcpy3DParms describeCopyToSymbol(const void *symbol, const void *from, size_t bytes,
                                       size_t offset, cudaMemcpyKind kind);
cudaMemcpy3DParms describeCopyFromSymbol(void *to, const void *symbol, size_t bytes, size_t offset,
                                         cudaMemcpyKind kind);

/// Convert a copy between the two APIs. The driver API measures an array's rows in bytes, whereas
/// the runtime API measures them in elements.
cudaMemcpy3DParms toRuntimeCopy(const CUDA_MEMCPY3D &copy);
CUDA_MEMCPY3D toDriverCopy(const cudaMemcpy3DParms &copy);

} // namespace cucc::runtime

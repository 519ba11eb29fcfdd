// Conversions between the two APIs' channel formats, and the driver API's constructors of texture
// and surface objects. References.cpp builds texture references on them.
#pragma once

#include "runtime-cpu/api/entry/Conversions.h"
#include "runtime-cpu/device/Context.h"

namespace cucc::runtime {

cudaChannelFormatDesc toChannels(CUarray_format name, unsigned channels);
CUarray_format formatOf(cudaChannelFormatDesc channels);
unsigned countOf(cudaChannelFormatDesc channels);

void createDriverTexture(Context &context, CUtexObject &texture, const CUDA_RESOURCE_DESC &resource,
                         const CUDA_TEXTURE_DESC &sampling, const cudaResourceViewDesc *view);
void createDriverSurface(Context &context, CUsurfObject &surface,
                         const CUDA_RESOURCE_DESC &resource);

} // namespace cucc::runtime

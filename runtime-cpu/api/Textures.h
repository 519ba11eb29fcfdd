// What texture references need of the driver API's arrays and texture objects.
#pragma once

#include "runtime-cpu/api/entry/Conversions.h"
#include "runtime-cpu/device/Context.h"
#include "runtime-cpu/memory/Array.h"

namespace cucc::runtime {

cudaChannelFormatDesc toChannels(CUarray_format name, unsigned channels);
void describeArray3D(Context &, CUDA_ARRAY3D_DESCRIPTOR &shape, const Array &array);

void createDriverTexture(Context &context, CUtexObject &texture, const CUDA_RESOURCE_DESC &resource,
                         const CUDA_TEXTURE_DESC &sampling, const cudaResourceViewDesc *view);
void createDriverSurface(Context &context, CUsurfObject &surface,
                         const CUDA_RESOURCE_DESC &resource);

} // namespace cucc::runtime

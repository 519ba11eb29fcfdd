// The driver API, unlike the runtime API, lets a texture of integers have a linear filter.
// RUN: %check-case -lcuda
#include "case.h"

#include <cuda.h>

template <class T> __global__ void sample(cudaTextureObject_t texture, long long *out) {
  out[threadIdx.x] = tex1D<T>(texture, 0.5f + threadIdx.x / 8.0f);
}

template <class T> void run(CUarray_format format, unsigned flags, std::vector<T> texels) {
  Buffer<long long> out(25);
  const CUDA_ARRAY_DESCRIPTOR shape = {texels.size(), 0, format, 1};
  CUDA_RESOURCE_DESC resource = {};
  cuArrayCreate(&resource.res.array.hArray, &shape);
  cuMemcpyHtoA(resource.res.array.hArray, 0, texels.data(), texels.size() * sizeof(T));
  CUDA_TEXTURE_DESC sampling = {};
  sampling.filterMode = CU_TR_FILTER_MODE_LINEAR;
  sampling.flags = flags;
  CUtexObject texture = 0;
  printf("created: %d\n", cuTexObjectCreate(&texture, &resource, &sampling, nullptr));
  sample<T><<<1, out.n>>>(texture, out.p);
  show("samples", out.get());
}

int main() {
  run<int>(CU_AD_FORMAT_SIGNED_INT32, 0, {100, 103, -7, -4});
  run<unsigned>(CU_AD_FORMAT_UNSIGNED_INT32, 0, {1, 4, 4000000001, 4000000006});
  run<short>(CU_AD_FORMAT_SIGNED_INT16, CU_TRSF_READ_AS_INTEGER, {100, 103, -7, -4});
  run<unsigned char>(CU_AD_FORMAT_UNSIGNED_INT8, CU_TRSF_READ_AS_INTEGER, {1, 4, 255, 0});
}

// Point and linear sampling of a 1D array in every address mode, plain and normalised coordinates.
// RUN: %check-case
#include "case.h"

__global__ void sample(cudaTextureObject_t texture, const float *at, float scale, float *out) {
  out[threadIdx.x] = tex1D<float>(texture, at[threadIdx.x] * scale);
}

int main() {
  const float texels[4] = {16, 32, 64, 128};
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaResourceDesc resource = {cudaResourceTypeArray};
  check(cudaMallocArray(&resource.res.array.array, &format, 4));
  check(cudaMemcpy2DToArray(resource.res.array.array, 0, 0, texels, sizeof texels, sizeof texels, 1,
                            cudaMemcpyHostToDevice));
  std::vector<float> x = {-9.5f, -4.25f, -1.5f, -0.25f, 0,    0.5f,  0.75f, 1,      2.25f,
                          3.5f,  3.75f,  4,     4.25f,  5.5f, 7.75f, 8.5f,  1000.5f};
  Buffer<float> at(x), out(x.size());
  printf("position in texels:");
  for (float v : x)
    printf(" %g", v);
  printf("\n");
  const char *names[] = {"wrap", "clamp", "mirror", "border"};
  for (int normalised = 0; normalised < 2; ++normalised) {
    for (int linear = 0; linear < 2; ++linear) {
      for (int mode = 0; mode < 4; ++mode) {
        // Wrap and mirror need normalised coordinates; without them they act as clamp.
        cudaTextureDesc how = {};
        how.addressMode[0] = cudaTextureAddressMode(mode);
        how.filterMode = linear ? cudaFilterModeLinear : cudaFilterModePoint;
        how.normalizedCoords = normalised;
        cudaTextureObject_t texture;
        check(cudaCreateTextureObject(&texture, &resource, &how, nullptr));
        sample<<<1, x.size()>>>(texture, at.p, normalised ? 0.25f : 1, out.p);
        printf("%s %s %s:", normalised ? "normalised" : "plain", linear ? "linear" : "point",
               names[mode]);
        for (float v : out.get())
          printf(" %g", v);
        printf("\n");
        check(cudaDestroyTextureObject(texture));
      }
    }
  }
  check(cudaFreeArray(resource.res.array.array));
}

// Rotates an image, with a bilinear filter and clamped edges.
#include "bench.h"

constexpr float kCosine = 0.8f, kSine = 0.6f;

static float blend(const float *image, int side, float x, float y) {
  const float left = std::floor(x - 0.5f), top = std::floor(y - 0.5f);
  const float a = x - 0.5f - left, b = y - 0.5f - top;
  auto at = [&](int column, int row) {
    return image[std::clamp(row, 0, side - 1) * side + std::clamp(column, 0, side - 1)];
  };
  const int i = int(left), j = int(top);
  return (1 - b) * ((1 - a) * at(i, j) + a * at(i + 1, j)) +
         b * ((1 - a) * at(i, j + 1) + a * at(i + 1, j + 1));
}

static void rotateOnHost(const float *image, float *out, int side) {
#pragma omp parallel for
  for (int y = 0; y < side; ++y)
    for (int x = 0; x < side; ++x) {
      const float u = x - side / 2.0f, v = y - side / 2.0f;
      out[y * side + x] = blend(image, side, u * kCosine - v * kSine + side / 2.0f,
                                u * kSine + v * kCosine + side / 2.0f);
    }
}

#ifdef __CUDACC__
__global__ void rotate(cudaTextureObject_t image, float *out, int side) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  float u = x - side / 2.0f, v = y - side / 2.0f;
  out[y * side + x] = tex2D<float>(image, u * kCosine - v * kSine + side / 2.0f,
                                   u * kSine + v * kCosine + side / 2.0f);
}

static void measure(bench::Run &run, float *image, float *out, int side) {
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypePitch2D;
  resource.res.pitch2D = {image, cudaCreateChannelDesc<float>(), size_t(side), size_t(side),
                          side * sizeof(float)};
  cudaTextureDesc how = {};
  how.addressMode[0] = how.addressMode[1] = cudaAddressModeClamp;
  how.filterMode = cudaFilterModeLinear;
  cudaTextureObject_t texture;
  bench::cuda::check(cudaCreateTextureObject(&texture, &resource, &how, nullptr));
  run.measure([&] { rotate<<<dim3(side / 16, side / 16), dim3(16, 16)>>>(texture, out, side); });
}
#else
static void measure(bench::Run &run, float *image, float *out, int side) {
  run.measure([&] { rotateOnHost(image, out, side); });
}
#endif

void bench::workload(Run &run) {
  const int side = run.pick(256, 3008);
  const auto pixels = run.random.reals(side * side, 0, 1);
  Buffer<float> image(pixels), out(side * side);
  measure(run, image, out, side);

  std::vector<float> want(side * side);
  rotateOnHost(pixels.data(), want.data(), side);
  expectNear("out", out.download(), want, 1e-2); // A texture's weights have 8 bits.
}

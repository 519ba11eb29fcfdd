// A transformer's residual addition and layer normalization. One warp per token; the mean and the
// variance are reduced with shuffles.

#define THREADS 128
#define WARPS (THREADS / 32)
#define EPSILON 1e-5f

__device__ float warpSum(float value) {
  for (int offset = 16; offset > 0; offset >>= 1)
    value += __shfl_xor_sync(0xffffffff, value, offset);
  return value;
}

__global__ void residualLayerNorm(int tokens, int channels, const float *__restrict__ in,
                                  const float *__restrict__ skip, const float *__restrict__ weight,
                                  const float *__restrict__ bias, float *__restrict__ residual,
                                  float *__restrict__ out) {
  int lane = threadIdx.x % 32;
  int token = blockIdx.x * WARPS + threadIdx.x / 32;
  if (token >= tokens)
    return;
  size_t row = (size_t)token * channels;

  float sum = 0.0f;
  for (int c = lane; c < channels; c += 32) {
    float value = in[row + c] + skip[row + c];
    residual[row + c] = value;
    sum += value;
  }
  float mean = warpSum(sum) / channels;

  float squares = 0.0f;
  for (int c = lane; c < channels; c += 32) {
    float deviation = residual[row + c] - mean;
    squares += deviation * deviation;
  }
  float scale = rsqrtf(warpSum(squares) / channels + EPSILON);

  for (int c = lane; c < channels; c += 32)
    out[row + c] = (residual[row + c] - mean) * scale * weight[c] + bias[c];
}

// Separable blur of an 8-bit image with clamped edges. The row pass stages pixels in shared memory;
// the column pass reads global memory directly and rounds back to bytes.

#define RADIUS 4
#define TILE_X 32
#define TILE_Y 8

__constant__ float weights[2 * RADIUS + 1];

__global__ void blurRows(int width, int height, const unsigned char *__restrict__ in,
                         float *__restrict__ out) {
  __shared__ unsigned char tile[TILE_Y][TILE_X + 2 * RADIUS];

  int tx = threadIdx.x, ty = threadIdx.y;
  int left = blockIdx.x * TILE_X;
  int x = left + tx;
  int y = blockIdx.y * TILE_Y + ty;

  if (y < height)
    for (int i = tx; i < TILE_X + 2 * RADIUS; i += TILE_X)
      tile[ty][i] = in[y * width + min(max(left + i - RADIUS, 0), width - 1)];
  __syncthreads();

  if (x >= width || y >= height)
    return;
  float sum = 0.0f;
#pragma unroll
  for (int k = 0; k <= 2 * RADIUS; ++k)
    sum += weights[k] * tile[ty][tx + k];
  out[y * width + x] = sum;
}

__global__ void blurColumns(int width, int height, const float *__restrict__ in,
                            unsigned char *__restrict__ out) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height)
    return;

  float sum = 0.0f;
#pragma unroll
  for (int k = -RADIUS; k <= RADIUS; ++k)
    sum += weights[k + RADIUS] * in[min(max(y + k, 0), height - 1) * width + x];
  out[y * width + x] = (unsigned char)fminf(sum + 0.5f, 255.0f);
}

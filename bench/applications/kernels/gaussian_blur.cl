// OpenCL twin of gaussian_blur.cu.

#define RADIUS 4
#define TILE_X 32
#define TILE_Y 8

__kernel void blurRows(int width, int height, __global const uchar *restrict in,
                       __global float *restrict out, __constant float *weights) {
  __local uchar tile[TILE_Y][TILE_X + 2 * RADIUS];

  Index tx = localId(0), ty = localId(1);
  Index left = groupId(0) * TILE_X;
  Index x = left + tx;
  Index y = groupId(1) * TILE_Y + ty;

  if (y < height)
    for (Index i = tx; i < TILE_X + 2 * RADIUS; i += TILE_X)
      tile[ty][i] = in[y * width + min(max(left + i - RADIUS, (Index)0), (Index)width - 1)];
  barrier(CLK_LOCAL_MEM_FENCE);

  if (x >= width || y >= height)
    return;
  float sum = 0.0f;
#pragma unroll
  for (int k = 0; k <= 2 * RADIUS; ++k)
    sum += weights[k] * tile[ty][tx + k];
  out[y * width + x] = sum;
}

__kernel void blurColumns(int width, int height, __global const float *restrict in,
                          __global uchar *restrict out, __constant float *weights) {
  Index x = globalId(0);
  Index y = globalId(1);
  if (x >= width || y >= height)
    return;

  float sum = 0.0f;
#pragma unroll
  for (int k = -RADIUS; k <= RADIUS; ++k)
    sum += weights[k + RADIUS] * in[min(max(y + k, (Index)0), (Index)height - 1) * width + x];
  out[y * width + x] = (uchar)fmin(sum + 0.5f, 255.0f);
}

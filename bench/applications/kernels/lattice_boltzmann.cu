// One D2Q9 lattice Boltzmann step on a periodic grid: pull nine populations from the neighbours,
// then bounce them back at an obstacle or relax them towards equilibrium.

__global__ void streamAndCollide(int width, int height, float omega,
                                 const unsigned char *__restrict__ solid,
                                 const float *__restrict__ in, float *__restrict__ out) {
  const int ex[9] = {0, 1, 0, -1, 0, 1, -1, -1, 1};
  const int ey[9] = {0, 0, 1, 0, -1, 1, 1, -1, -1};
  const int opposite[9] = {0, 3, 4, 1, 2, 7, 8, 5, 6};
  const float share[9] = {4.0f / 9,  1.0f / 9,  1.0f / 9,  1.0f / 9, 1.0f / 9,
                          1.0f / 36, 1.0f / 36, 1.0f / 36, 1.0f / 36};

  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height)
    return;
  size_t cells = (size_t)width * height;
  size_t cell = (size_t)y * width + x;
  int west = x == 0 ? width - 1 : x - 1, east = x == width - 1 ? 0 : x + 1;
  int south = y == 0 ? height - 1 : y - 1, north = y == height - 1 ? 0 : y + 1;

  float f[9];
#pragma unroll
  for (int q = 0; q < 9; ++q) {
    int fromX = ex[q] > 0 ? west : ex[q] < 0 ? east : x;
    int fromY = ey[q] > 0 ? south : ey[q] < 0 ? north : y;
    f[q] = in[q * cells + (size_t)fromY * width + fromX];
  }

  if (solid[cell]) {
#pragma unroll
    for (int q = 0; q < 9; ++q)
      out[q * cells + cell] = f[opposite[q]];
    return;
  }

  float density = 0.0f;
#pragma unroll
  for (int q = 0; q < 9; ++q)
    density += f[q];
  float ux = (f[1] + f[5] + f[8] - f[3] - f[6] - f[7]) / density;
  float uy = (f[2] + f[5] + f[6] - f[4] - f[7] - f[8]) / density;
  float base = 1.0f - 1.5f * (ux * ux + uy * uy);
#pragma unroll
  for (int q = 0; q < 9; ++q) {
    float along = ex[q] * ux + ey[q] * uy;
    float equilibrium = share[q] * density * (base + 3.0f * along + 4.5f * along * along);
    out[q * cells + cell] = f[q] + omega * (equilibrium - f[q]);
  }
}

// Neutron cross-section look-ups in double precision. For each nuclide of its material, a particle
// finds its energy by binary search and interpolates between two rows of a table.

#define CHANNELS 5

// The index of the interval of `grid` that holds `energy`.
__device__ size_t findInterval(const double *grid, size_t points, double energy) {
  size_t low = 0, high = points - 1;
  while (high - low > 1) {
    size_t middle = low + (high - low) / 2;
    if (grid[middle] > energy)
      high = middle;
    else
      low = middle;
  }
  return low;
}

// Material m consists of the entries from starts[m] to starts[m + 1] of nuclides and densities.
__global__ void lookUp(int particles, size_t points, const double *__restrict__ energies,
                       const int *__restrict__ materials, const int *__restrict__ starts,
                       const int *__restrict__ nuclides, const double *__restrict__ densities,
                       const double *__restrict__ grids, const double *__restrict__ tables,
                       double *__restrict__ out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= particles)
    return;

  double energy = energies[i];
  int material = materials[i];
  double total[CHANNELS] = {0.0};
  for (int entry = starts[material]; entry < starts[material + 1]; ++entry) {
    size_t first = nuclides[entry] * points;
    size_t row = first + findInterval(grids + first, points, energy);
    double fraction = (energy - grids[row]) / (grids[row + 1] - grids[row]);
    const double *below = tables + row * CHANNELS, *above = below + CHANNELS;
    for (int c = 0; c < CHANNELS; ++c)
      total[c] += densities[entry] * (below[c] + fraction * (above[c] - below[c]));
  }
  for (int c = 0; c < CHANNELS; ++c)
    out[(size_t)i * CHANNELS + c] = total[c];
}

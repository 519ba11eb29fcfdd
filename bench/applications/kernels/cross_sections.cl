// OpenCL twin of cross_sections.cu.

#define CHANNELS 5

// The index of the interval of `grid` that holds `energy`.
size_t findInterval(__global const double *grid, size_t points, double energy) {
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
__kernel void lookUp(int particles, ulong points, __global const double *restrict energies,
                     __global const int *restrict materials, __global const int *restrict starts,
                     __global const int *restrict nuclides,
                     __global const double *restrict densities,
                     __global const double *restrict grids, __global const double *restrict tables,
                     __global double *restrict out) {
  Index i = globalId(0);
  if (i >= particles)
    return;

  double energy = energies[i];
  int material = materials[i];
  double total[CHANNELS] = {0.0};
  for (int entry = starts[material]; entry < starts[material + 1]; ++entry) {
    size_t first = nuclides[entry] * points;
    size_t row = first + findInterval(grids + first, points, energy);
    double fraction = (energy - grids[row]) / (grids[row + 1] - grids[row]);
    __global const double *below = tables + row * CHANNELS, *above = below + CHANNELS;
    for (int c = 0; c < CHANNELS; ++c)
      total[c] += densities[entry] * (below[c] + fraction * (above[c] - below[c]));
  }
  for (int c = 0; c < CHANNELS; ++c)
    out[(size_t)i * CHANNELS + c] = total[c];
}

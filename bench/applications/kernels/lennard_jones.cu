// Molecular dynamics forces in double precision. Each atom walks its own neighbour list, gathers
// the neighbours' positions and skips those beyond the cutoff.

// The lists are interleaved: atom i's k-th neighbour is neighbours[k * atoms + i].
__global__ void computeForces(int atoms, double cutoffSquared, const double *__restrict__ positions,
                              const int *__restrict__ counts, const int *__restrict__ neighbours,
                              double *__restrict__ forces) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= atoms)
    return;

  double x = positions[3 * i], y = positions[3 * i + 1], z = positions[3 * i + 2];
  double fx = 0.0, fy = 0.0, fz = 0.0;
  int count = counts[i];
  for (int k = 0; k < count; ++k) {
    int j = neighbours[k * atoms + i];
    double dx = x - positions[3 * j];
    double dy = y - positions[3 * j + 1];
    double dz = z - positions[3 * j + 2];
    double squared = dx * dx + dy * dy + dz * dz;
    if (squared < cutoffSquared) {
      double inverse2 = 1.0 / squared;
      double inverse6 = inverse2 * inverse2 * inverse2;
      double force = 48.0 * inverse6 * (inverse6 - 0.5) * inverse2;
      fx += dx * force;
      fy += dy * force;
      fz += dz * force;
    }
  }
  forces[3 * i] = fx;
  forces[3 * i + 1] = fy;
  forces[3 * i + 2] = fz;
}

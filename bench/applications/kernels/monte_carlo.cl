// OpenCL twin of monte_carlo.cu.

// Uniform in (0, 1].
float uniform(ulong *state) {
  ulong old = *state;
  *state = old * 6364136223846793005UL + 1442695040888963407UL;
  uint mixed = (uint)(((old >> 18) ^ old) >> 27);
  uint turn = (uint)(old >> 59);
  uint bits = (mixed >> turn) | (mixed << (-turn & 31));
  return ((bits >> 8) + 1) * (1.0f / 16777216.0f);
}

__kernel void priceAsian(uint threads, int paths, int steps, float spot, float strike, float drift,
                         float volatility, __global const ulong *restrict seeds,
                         __global double *restrict payoffs) {
  Index id = globalId(0);
  if (id >= threads)
    return;

  ulong state = seeds[id];
  double total = 0.0;
  for (int path = 0; path < paths; ++path) {
    float price = spot, sum = 0.0f;
    for (int step = 0; step < steps; step += 2) {
      float radius = sqrt(-2.0f * log(uniform(&state)));
      float angle = 6.2831853f * uniform(&state);
      price *= exp(drift + volatility * radius * cos(angle));
      sum += price;
      price *= exp(drift + volatility * radius * sin(angle));
      sum += price;
    }
    total += fmax(sum / steps - strike, 0.0f);
  }
  payoffs[id] = total / paths;
}

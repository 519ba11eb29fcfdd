// Monte Carlo pricing of an Asian call. Each thread has a PCG generator with 64 bits of state,
// draws normal deviates by the Box-Muller method and follows several price paths.

// Uniform in (0, 1].
__device__ float uniform(unsigned long long *state) {
  unsigned long long old = *state;
  *state = old * 6364136223846793005ULL + 1442695040888963407ULL;
  unsigned mixed = (unsigned)(((old >> 18) ^ old) >> 27);
  unsigned turn = (unsigned)(old >> 59);
  unsigned bits = (mixed >> turn) | (mixed << (-turn & 31));
  return ((bits >> 8) + 1) * (1.0f / 16777216.0f);
}

__global__ void priceAsian(unsigned threads, int paths, int steps, float spot, float strike,
                           float drift, float volatility,
                           const unsigned long long *__restrict__ seeds,
                           double *__restrict__ payoffs) {
  unsigned id = blockIdx.x * blockDim.x + threadIdx.x;
  if (id >= threads)
    return;

  unsigned long long state = seeds[id];
  double total = 0.0;
  for (int path = 0; path < paths; ++path) {
    float price = spot, sum = 0.0f;
    for (int step = 0; step < steps; step += 2) {
      float radius = sqrtf(-2.0f * logf(uniform(&state)));
      float angle = 6.2831853f * uniform(&state);
      price *= expf(drift + volatility * radius * cosf(angle));
      sum += price;
      price *= expf(drift + volatility * radius * sinf(angle));
      sum += price;
    }
    total += fmaxf(sum / steps - strike, 0.0f);
  }
  payoffs[id] = total / paths;
}

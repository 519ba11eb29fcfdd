// Batched 1024-point complex FFT. One block per signal runs five radix-4 Stockham passes in shared
// memory, computing its twiddle factors as it goes.

#define POINTS 1024u
#define THREADS (POINTS / 4)
#define PI 3.14159265358979f

__device__ float2 add(float2 a, float2 b) { return make_float2(a.x + b.x, a.y + b.y); }
__device__ float2 subtract(float2 a, float2 b) { return make_float2(a.x - b.x, a.y - b.y); }
__device__ float2 multiply(float2 a, float2 b) {
  return make_float2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

__global__ void fft1024(const float *__restrict__ in, float *__restrict__ out) {
  __shared__ float2 data[POINTS];

  unsigned tid = threadIdx.x;
  const float2 *signal = (const float2 *)in + (size_t)blockIdx.x * POINTS;
  float2 *spectrum = (float2 *)out + (size_t)blockIdx.x * POINTS;

  float2 v[4];
#pragma unroll
  for (unsigned r = 0; r < 4; ++r)
    v[r] = signal[tid + r * THREADS];

  for (unsigned span = 1; span < POINTS; span *= 4) {
    unsigned k = tid & (span - 1);
    float sine, cosine;
    sincosf(-0.5f * PI * k / span, &sine, &cosine);
    float2 w1 = make_float2(cosine, sine), w2 = multiply(w1, w1);
    v[1] = multiply(v[1], w1);
    v[2] = multiply(v[2], w2);
    v[3] = multiply(v[3], multiply(w1, w2));

    float2 evenSum = add(v[0], v[2]), evenDifference = subtract(v[0], v[2]);
    float2 oddSum = add(v[1], v[3]), oddDifference = subtract(v[1], v[3]);
    float2 turned = make_float2(oddDifference.y, -oddDifference.x);
    unsigned first = (tid - k) * 4 + k;
    data[first] = add(evenSum, oddSum);
    data[first + span] = add(evenDifference, turned);
    data[first + 2 * span] = subtract(evenSum, oddSum);
    data[first + 3 * span] = subtract(evenDifference, turned);
    __syncthreads();
#pragma unroll
    for (unsigned r = 0; r < 4; ++r)
      v[r] = data[tid + r * THREADS];
    __syncthreads();
  }

#pragma unroll
  for (unsigned r = 0; r < 4; ++r)
    spectrum[tid + r * THREADS] = v[r];
}

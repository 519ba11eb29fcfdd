// OpenCL twin of fft.cu.

#define POINTS 1024u
#define THREADS (POINTS / 4)
#define PI 3.14159265358979f

float2 add(float2 a, float2 b) { return (float2)(a.x + b.x, a.y + b.y); }
float2 subtract(float2 a, float2 b) { return (float2)(a.x - b.x, a.y - b.y); }
float2 multiply(float2 a, float2 b) {
  return (float2)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

__kernel void fft1024(__global const float *restrict in, __global float *restrict out) {
  __local float2 data[POINTS];

  Index tid = localId(0);
  __global const float2 *signal = (__global const float2 *)in + (size_t)groupId(0) * POINTS;
  __global float2 *spectrum = (__global float2 *)out + (size_t)groupId(0) * POINTS;

  float2 v[4];
#pragma unroll
  for (uint r = 0; r < 4; ++r)
    v[r] = signal[tid + r * THREADS];

  for (uint span = 1; span < POINTS; span *= 4) {
    Index k = tid & (span - 1);
    float sine, cosine;
    sine = sincos(-0.5f * PI * k / span, &cosine);
    float2 w1 = (float2)(cosine, sine), w2 = multiply(w1, w1);
    v[1] = multiply(v[1], w1);
    v[2] = multiply(v[2], w2);
    v[3] = multiply(v[3], multiply(w1, w2));

    float2 evenSum = add(v[0], v[2]), evenDifference = subtract(v[0], v[2]);
    float2 oddSum = add(v[1], v[3]), oddDifference = subtract(v[1], v[3]);
    float2 turned = (float2)(oddDifference.y, -oddDifference.x);
    Index first = (tid - k) * 4 + k;
    data[first] = add(evenSum, oddSum);
    data[first + span] = add(evenDifference, turned);
    data[first + 2 * span] = subtract(evenSum, oddSum);
    data[first + 3 * span] = subtract(evenDifference, turned);
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (uint r = 0; r < 4; ++r)
      v[r] = data[tid + r * THREADS];
    barrier(CLK_LOCAL_MEM_FENCE);
  }

#pragma unroll
  for (uint r = 0; r < 4; ++r)
    spectrum[tid + r * THREADS] = v[r];
}

// OpenCL twin of kmeans.cu.

#define DEFINE_ATOMIC_ADD(name, space)                                                             \
  void name(volatile space float *address, float value) {                                          \
    volatile space uint *word = (volatile space uint *)address;                                    \
    uint seen = *word, expected;                                                                   \
    do {                                                                                           \
      expected = seen;                                                                             \
      seen = atomic_cmpxchg(word, expected, as_uint(as_float(expected) + value));                  \
    } while (seen != expected);                                                                    \
  }

// Core OpenCL has no float atomics.
DEFINE_ATOMIC_ADD(addLocal, __local)
DEFINE_ATOMIC_ADD(addGlobal, __global)

// Points are stored feature by feature. A cluster's totals are its feature sums, then its size.
__kernel void assignClusters(int n, int features, int clusters,
                             __global const float *restrict points,
                             __global const float *restrict centres,
                             __global int *restrict membership, __global float *totals,
                             __local float *blockTotals) {
  int entries = clusters * (features + 1);
  for (Index e = localId(0); e < entries; e += localSize(0))
    blockTotals[e] = 0.0f;
  barrier(CLK_LOCAL_MEM_FENCE);

  Index i = globalId(0);
  if (i < n) {
    int nearest = 0;
    float least = FLT_MAX;
    for (int c = 0; c < clusters; ++c) {
      float distance = 0.0f;
      for (int f = 0; f < features; ++f) {
        float difference = points[f * n + i] - centres[c * features + f];
        distance += difference * difference;
      }
      if (distance < least) {
        least = distance;
        nearest = c;
      }
    }
    membership[i] = nearest;
    for (int f = 0; f < features; ++f)
      addLocal(&blockTotals[nearest * (features + 1) + f], points[f * n + i]);
    addLocal(&blockTotals[nearest * (features + 1) + features], 1.0f);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (Index e = localId(0); e < entries; e += localSize(0))
    addGlobal(&totals[e], blockTotals[e]);
}

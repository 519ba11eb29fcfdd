// OpenCL twin of layer_norm.cu.
// OpenCL has no warps, so each variant replaces the shuffles. In `subgroup`, sub-groups of the
// peer's own width share out the block's tokens.
// variants: local subgroup subgroup32

#define THREADS 128
#define WARPS (THREADS / 32)
#define EPSILON 1e-5f

#if defined(VARIANT_subgroup32)
#define ATTRIBUTES __attribute__((intel_reqd_sub_group_size(32)))
#else
#define ATTRIBUTES
#endif

#if defined(VARIANT_local)

float warpSum(float value, __local float *scratch) {
  Index tid = localId(0);
  scratch[tid] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int offset = 16; offset > 0; offset >>= 1) {
    if (tid % 32 < offset)
      scratch[tid] += scratch[tid + offset];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  return scratch[tid / 32 * 32];
}

#else

float warpSum(float value, __local float *scratch) { return sub_group_reduce_add(value); }

#endif

ATTRIBUTES __kernel void
residualLayerNorm(int tokens, int channels, __global const float *restrict in,
                  __global const float *restrict skip, __global const float *restrict weight,
                  __global const float *restrict bias, __global float *restrict residual,
                  __global float *restrict out) {
  __local float sumScratch[THREADS];
  __local float squareScratch[THREADS];

#if defined(VARIANT_subgroup)
  Index lane = get_sub_group_local_id();
  const int lanes = get_max_sub_group_size();
  Index end = min((groupId(0) + 1) * WARPS, (Index)tokens);
  for (Index token = groupId(0) * WARPS + get_sub_group_id(); token < end;
       token += get_num_sub_groups())
#else
  Index lane = localId(0) % 32;
  const int lanes = 32;
  // Spare warps must reach the reductions too, so they repeat the last token.
  Index token = min(groupId(0) * WARPS + localId(0) / 32, (Index)tokens - 1);
#endif
  {
    size_t row = (size_t)token * channels;

    float sum = 0.0f;
    for (Index c = lane; c < channels; c += lanes) {
      float value = in[row + c] + skip[row + c];
      residual[row + c] = value;
      sum += value;
    }
    float mean = warpSum(sum, sumScratch) / channels;

    float squares = 0.0f;
    for (Index c = lane; c < channels; c += lanes) {
      float deviation = residual[row + c] - mean;
      squares += deviation * deviation;
    }
    float scale = rsqrt(warpSum(squares, squareScratch) / channels + EPSILON);

    for (Index c = lane; c < channels; c += lanes)
      out[row + c] = (residual[row + c] - mean) * scale * weight[c] + bias[c];
  }
}

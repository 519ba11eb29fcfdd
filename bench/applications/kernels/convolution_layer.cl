// OpenCL twin of convolution_layer.cu.

__kernel void convolve(int total, int inChannels, int outChannels, int height, int width,
                       int window, __global const float *restrict in,
                       __global const float *restrict filters, __global const float *restrict bias,
                       __global float *restrict out) {
  Index index = globalId(0);
  if (index >= total)
    return;

  Index x = index % width;
  Index y = index / width % height;
  Index channel = index / (width * height) % outChannels;
  Index image = index / (width * height * outChannels);
  int padding = window / 2;

  float sum = bias[channel];
  for (int c = 0; c < inChannels; ++c)
    for (int ky = 0; ky < window; ++ky)
      for (int kx = 0; kx < window; ++kx) {
        Index inY = y + ky - padding, inX = x + kx - padding;
        if (inY >= 0 && inY < height && inX >= 0 && inX < width)
          sum += in[((image * inChannels + c) * height + inY) * width + inX] *
                 filters[((channel * inChannels + c) * window + ky) * window + kx];
      }
  out[index] = fmax(sum, 0.0f);
}

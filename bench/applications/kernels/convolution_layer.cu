// A neural network's convolution layer (NCHW, zero padding) with bias and ReLU. One thread per
// output finds its coordinates by division; every size is known only at run time.

__global__ void convolve(int total, int inChannels, int outChannels, int height, int width,
                         int window, const float *__restrict__ in,
                         const float *__restrict__ filters, const float *__restrict__ bias,
                         float *__restrict__ out) {
  int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= total)
    return;

  int x = index % width;
  int y = index / width % height;
  int channel = index / (width * height) % outChannels;
  int image = index / (width * height * outChannels);
  int padding = window / 2;

  float sum = bias[channel];
  for (int c = 0; c < inChannels; ++c)
    for (int ky = 0; ky < window; ++ky)
      for (int kx = 0; kx < window; ++kx) {
        int inY = y + ky - padding, inX = x + kx - padding;
        if (inY >= 0 && inY < height && inX >= 0 && inX < width)
          sum += in[((image * inChannels + c) * height + inY) * width + inX] *
                 filters[((channel * inChannels + c) * window + ky) * window + kx];
      }
  out[index] = fmaxf(sum, 0.0f);
}

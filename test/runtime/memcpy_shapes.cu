// Pitched 2D and 3D copies and fills touch exactly the addressed bytes.
// RUN: %check-case
#include <cstdio>
#include <cstring>

#define SHOW(what, call) printf("%s: %s\n", what, cudaGetErrorName(call))

static void dump(const char *what, const unsigned char *bytes, int rows, int columns) {
  printf("%s\n", what);
  for (int r = 0; r < rows; r++) {
    for (int c = 0; c < columns; c++)
      printf(" %02x", bytes[r * columns + c]);
    printf("\n");
  }
}

int main() {
  unsigned char source[120], result[120], *dev;
  for (int i = 0; i < 120; i++)
    source[i] = i;

  size_t pitch;
  cudaMallocPitch(&dev, &pitch, 10, 5);
  printf("pitch is padded and aligned: %d\n", pitch > 10 && pitch % 128 == 0);
  cudaMemset2D(dev, pitch, 0x1ee, 10, 5); // only the low byte of the value counts
  cudaMemcpy2D(dev + pitch + 2, pitch, source + 1, 16, 4, 3, cudaMemcpyHostToDevice);
  cudaMemset2DAsync(dev + 8, pitch, 0x77, 1, 4);
  cudaMemcpy2DAsync(dev + 4 * pitch, pitch, dev + pitch + 2, pitch, 3, 1, cudaMemcpyDefault);
  cudaMemsetAsync(dev + 4 * pitch + 5, -1, 3);
  memset(result, 0, sizeof result);
  cudaMemcpy2D(result, 12, dev, pitch, 10, 5, cudaMemcpyDeviceToHost);
  dump("2D, read into rows of 12", result, 5, 12);
  SHOW("width above pitch", cudaMemcpy2D(result, 4, dev, pitch, 10, 2, cudaMemcpyDeviceToHost));
  SHOW("zero height", cudaMemcpy2D(result, 12, dev, pitch, 10, 0, cudaMemcpyDeviceToHost));
  SHOW("memset width above pitch", cudaMemset2D(dev, 4, 0, 10, 2));

  cudaPitchedPtr volume;
  cudaExtent whole = make_cudaExtent(6, 4, 3);
  cudaMalloc3D(&volume, whole);
  printf("volume xsize=%zu ysize=%zu\n", volume.xsize, volume.ysize);
  cudaMemset3D(volume, 0xaa, whole);
  cudaMemset3D(volume, 0xbb, make_cudaExtent(1, 2, 2));

  cudaMemcpy3DParms in = {};
  in.srcPtr = make_cudaPitchedPtr(source, 8, 8, 5);
  in.srcPos = make_cudaPos(1, 2, 1);
  in.dstPtr = volume;
  in.dstPos = make_cudaPos(2, 1, 1);
  in.extent = make_cudaExtent(3, 2, 2);
  in.kind = cudaMemcpyHostToDevice;
  SHOW("3D box in", cudaMemcpy3DAsync(&in));

  cudaMemcpy3DParms out = {};
  out.srcPtr = volume;
  out.dstPtr = make_cudaPitchedPtr(result, 6, 6, 4);
  out.extent = whole;
  out.kind = cudaMemcpyDeviceToHost;
  SHOW("3D out", cudaMemcpy3D(&out));
  dump("3D, one slice per line", result, 3, 24);
  in.dstPos = make_cudaPos(0, 3, 0);
  SHOW("box taller than the slice", cudaMemcpy3D(&in));

  SHOW("host to host", cudaMemcpy(result, source + 100, 4, cudaMemcpyHostToHost));
  dump("host copy", result, 1, 4);
  return 0;
}

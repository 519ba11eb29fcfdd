// Kernels read and write an OpenGL buffer and texture, on Mesa with no display.
// REQUIRES: mesa
// RUN: %cucc %s -o %t -lEGL -lGL
// RUN: env EGL_PLATFORM=surfaceless LIBGL_ALWAYS_SOFTWARE=1 %on-each-engine %t | FileCheck %s
#define GL_GLEXT_PROTOTYPES
#include "calls.h"
#include "case.h"

#include <EGL/egl.h>
#include <cuda_gl_interop.h>

__global__ void exchange(int *buffer, cudaSurfaceObject_t texture) {
  const int x = threadIdx.x, y = threadIdx.y, old = buffer[y * 3 + x];
  buffer[y * 3 + x] = surf2Dread<uchar2>(texture, 2 * x, y).y;
  surf2Dwrite(make_uchar2(old, x), texture, 2 * x, y);
}

int main() {
  cudaGraphicsResource_t resources[2];
  // CHECK: cudaErrorInvalidGraphicsContext
  CALL(cudaGraphicsGLRegisterBuffer(resources, 1, 0));
  const EGLDisplay display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
  eglInitialize(display, nullptr, nullptr);
  eglBindAPI(EGL_OPENGL_API);
  eglMakeCurrent(display, nullptr, nullptr, eglCreateContext(display, nullptr, nullptr, nullptr));

  std::vector<int> numbers = {1, 2, 3, 4, 5, 6};
  std::vector<unsigned char> texels = {0, 10, 0, 20, 0, 30, 0, 40, 0, 50, 0, 60};
  GLuint buffer, texture;
  glGenBuffers(1, &buffer);
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glBufferData(GL_ARRAY_BUFFER, 24, numbers.data(), GL_DYNAMIC_DRAW);
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 2);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RG8, 3, 2, 0, GL_RG, GL_UNSIGNED_BYTE, texels.data());

  int *memory;
  cudaResourceDesc surfaceOf = {};
  cudaSurfaceObject_t surface;
  check(cudaGraphicsGLRegisterBuffer(&resources[0], buffer, 0));
  check(cudaGraphicsGLRegisterImage(&resources[1], texture, GL_TEXTURE_2D,
                                    cudaGraphicsRegisterFlagsSurfaceLoadStore));
  // CHECK: cudaErrorNotMapped
  CALL(cudaGraphicsResourceGetMappedPointer((void **)&memory, nullptr, resources[0]));
  check(cudaGraphicsMapResources(2, resources));
  check(cudaGraphicsResourceGetMappedPointer((void **)&memory, nullptr, resources[0]));
  check(cudaGraphicsSubResourceGetMappedArray(&surfaceOf.res.array.array, resources[1], 0, 0));
  check(cudaCreateSurfaceObject(&surface, &surfaceOf));
  exchange<<<1, dim3(3, 2)>>>(memory, surface);
  check(cudaGraphicsUnmapResources(2, resources));
  check(cudaGraphicsUnregisterResource(resources[0]));

  int alignment;
  glGetIntegerv(GL_UNPACK_ALIGNMENT, &alignment);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glGetBufferSubData(GL_ARRAY_BUFFER, 0, 24, numbers.data());
  glGetTexImage(GL_TEXTURE_2D, 0, GL_RG, GL_UNSIGNED_BYTE, texels.data());
  // CHECK: buffer: 10 20 30 40 50 60
  // CHECK: texture: 1 0 2 1 3 2 4 0 5 1 6 2
  // CHECK: alignment 2, OpenGL error 0, reset cudaSuccess
  show("buffer", numbers);
  show("texture", texels);
  printf("alignment %d, OpenGL error %u, reset %s\n", alignment, glGetError(),
         name(cudaDeviceReset()));
}

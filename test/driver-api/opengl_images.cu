// OpenGL's layered, mipmapped and 3D textures, renderbuffers, and the older interface to buffers,
// through the driver API. A kernel adds 100 to one texel of each, which OpenGL then reads back.
// REQUIRES: mesa
// RUN: %cucc %s -o %t -lEGL -lGL
// RUN: env EGL_PLATFORM=surfaceless LIBGL_ALWAYS_SOFTWARE=1 %t | FileCheck %s
#define GL_GLEXT_PROTOTYPES
#include "calls.h"
#include "case.h"

#include <EGL/egl.h>
#include <cudaGL.h>

__global__ void raiseTexel(CUsurfObject surface, int z) {
  surf3Dwrite(surf3Dread<int>(surface, 4, 0, z) + 100, surface, 4, 0, z);
}
__global__ void raiseWord(int *words) { words[1] += 100; }

static void change(GLuint image, GLenum target, unsigned layer, unsigned level, int z = 0) {
  CUgraphicsResource resource;
  CUDA_RESOURCE_DESC array = {};
  CUsurfObject surface;
  CUarray absent;
  check(cudaError_t(cuGraphicsGLRegisterImage(&resource, image, target, 0)));
  cuGraphicsMapResources(1, &resource, nullptr);
  cuGraphicsSubResourceGetMappedArray(&array.res.array.hArray, resource, layer, level);
  cuSurfObjectCreate(&surface, &array);
  raiseTexel<<<1, 1>>>(surface, z);
  if (!cuGraphicsSubResourceGetMappedArray(&absent, resource, 6, 0) ||
      !cuGraphicsSubResourceGetMappedArray(&absent, resource, 0, 2))
    puts("too many arrays");
  cuGraphicsUnmapResources(1, &resource, nullptr);
  cuGraphicsUnregisterResource(resource);
}

/// The last level has 2 by 1 texels in each of `depth` slices, which are numbered from 0.
static void tryTexture(const char *label, GLenum target, int levels, int depth, unsigned layer,
                       int z = 0) {
  const bool isCube = target == GL_TEXTURE_CUBE_MAP;
  const int level = levels - 1;
  std::vector<int> texels(2 * depth * (isCube ? 2 : 1));
  for (size_t i = 0; i < texels.size(); ++i)
    texels[i] = i;
  GLuint texture;
  glCreateTextures(target, 1, &texture);
  if (depth > 1 && !isCube)
    glTextureStorage3D(texture, levels, GL_R32I, 2 << level, 1, depth);
  else
    glTextureStorage2D(texture, levels, GL_R32I, 2 << level, isCube ? 2 << level : 1);
  if (depth > 1)
    glTextureSubImage3D(texture, level, 0, 0, 0, 2, 1 + isCube, depth, GL_RED_INTEGER, GL_INT,
                        texels.data());
  else
    glTextureSubImage2D(texture, level, 0, 0, 2, 1, GL_RED_INTEGER, GL_INT, texels.data());
  change(texture, target, layer, level, z);
  glGetTextureImage(texture, level, GL_RED_INTEGER, GL_INT, 4 * texels.size(), texels.data());
  show(label, texels);
}

int main() {
  const EGLDisplay display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
  eglInitialize(display, nullptr, nullptr);
  eglBindAPI(EGL_OPENGL_API);
  eglMakeCurrent(display, nullptr, nullptr, eglCreateContext(display, nullptr, nullptr, nullptr));
  cudaFree(nullptr);

  tryTexture("mipmap", GL_TEXTURE_2D, 2, 1, 0);           // CHECK: mipmap: 0 101
  tryTexture("rectangle", GL_TEXTURE_RECTANGLE, 1, 1, 0); // CHECK-NEXT: rectangle: 0 101
  tryTexture("layers", GL_TEXTURE_2D_ARRAY, 2, 3, 2);     // CHECK-NEXT: layers: 0 1 2 3 4 105
  tryTexture("volume", GL_TEXTURE_3D, 1, 2, 0, 1);        // CHECK-NEXT: volume: 0 1 2 103
  tryTexture("cube", GL_TEXTURE_CUBE_MAP, 2, 6, 1);       // CHECK-NEXT: cube: 0 1 2 3 4 105 6

  GLuint renderbuffer, framebuffer, buffer;
  std::vector<int> words = {7, 8, 0, 0};
  glCreateRenderbuffers(1, &renderbuffer);
  glNamedRenderbufferStorage(renderbuffer, GL_R32I, 4, 1);
  glCreateFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, renderbuffer);
  glClearBufferiv(GL_COLOR, 0, words.data());
  change(renderbuffer, GL_RENDERBUFFER, 0, 0);
  glReadPixels(0, 0, 4, 1, GL_RED_INTEGER, GL_INT, words.data());
  show("renderbuffer", words); // CHECK-NEXT: renderbuffer: 7 107 7 7

  CUdeviceptr mapped;
  size_t bytes;
  glCreateBuffers(1, &buffer);
  glNamedBufferData(buffer, 16, words.data(), GL_DYNAMIC_DRAW);
  cuGLRegisterBufferObject(buffer);
  cuGLMapBufferObject(&mapped, &bytes, buffer);
  raiseWord<<<1, 1>>>((int *)mapped);
  cuGLUnmapBufferObject(buffer);
  cuGLUnregisterBufferObject(buffer);
  glGetNamedBufferSubData(buffer, 0, bytes, words.data());
  show("buffer", words);                              // CHECK-NEXT: buffer: 7 207 7 7
  CALL(cuGLMapBufferObject(&mapped, &bytes, buffer)); // CHECK-NEXT: CUDA_ERROR_INVALID_HANDLE
  printf("OpenGL error %u\n", glGetError());          // CHECK-NEXT: OpenGL error 0
}

// The program replaces the scalar new and delete on both sides. The device's array forms stay.
// NO-SOURCE: a replacement for the device's new or delete
// RUN: %check-case
#include <cstdio>
#include <cstdlib>

__managed__ int news, deletes;
int hostNews;

__host__ __device__ void *operator new(size_t bytes) {
#ifdef __CUDA_ARCH__
  ++news;
#else
  ++hostNews;
#endif
  return malloc(bytes);
}
__host__ __device__ void operator delete(void *pointer) noexcept {
#ifdef __CUDA_ARCH__
  ++deletes;
#endif
  free(pointer);
}

struct alignas(256) Page {
  int first;
};
struct Counted {
  int value;
  __device__ ~Counted() { value = 0; }
};

template <class T> __global__ void scalar() {
  T *volatile pointer = new T;
  printf("misaligned by %d\n", int(size_t(pointer) % alignof(T)));
  delete pointer;
}
template <class T> __global__ void array() {
  T *volatile pointer = new T[3];
  printf("misaligned by %d\n", int(size_t(pointer) % alignof(T)));
  delete[] pointer;
}

void run(const char *name, void (*kernel)()) {
  news = deletes = 0;
  kernel<<<1, 1>>>();
  cudaDeviceSynchronize();
  printf("%s: %d new, %d delete\n", name, news, deletes);
}

int main() {
  run("int", scalar<int>);
  run("int[]", array<int>);
  run("Counted", scalar<Counted>);
  run("Counted[]", array<Counted>);
  run("Page", scalar<Page>);
  run("Page[]", array<Page>);
  const int before = hostNews;
  int *volatile pointer = new int;
  printf("host: %d new\n", hostNews - before);
  delete pointer;
}

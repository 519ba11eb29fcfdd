// Size and alignment of the built-in vector types on both sides, and copies through them.
// RUN: %check-core-case
#include "case.h"

#include <cstddef>

template <class T> struct AfterChar {
  char c;
  T v;
};
template <class T> __global__ void layout(int *out) {
  out[0] = sizeof(T), out[1] = alignof(T), out[2] = sizeof(AfterChar<T>);
}

template <class T> void report(const char *name) {
  Buffer<int> out(3);
  layout<T><<<1, 1>>>(out.p);
  std::vector<int> d = out.get();
  printf("%s: size/align/after a char: host %zu/%zu/%zu device %d/%d/%d\n", name, sizeof(T),
         alignof(T), sizeof(AfterChar<T>), d[0], d[1], d[2]);
}
#define REPORT(T) report<T>(#T)
#define FAMILY(T) (REPORT(T##1), REPORT(T##2), REPORT(T##3), REPORT(T##4))

// Three-element vectors have no padding: storing one must leave its neighbour alone.
__global__ void every_other_int3(int3 *v) {
  int3 old = v[2 * threadIdx.x];
  v[2 * threadIdx.x] = make_int3(old.z, old.x, old.y);
}

__global__ void reinterpret(int *data) {
  int4 v = reinterpret_cast<int4 *>(data)[threadIdx.x];
  uchar4 packed = make_uchar4(v.w, v.z, v.y, 0);
  memcpy(&v.x, &packed, 4);
  reinterpret_cast<int2 *>(data)[2 * threadIdx.x] = {v.x, (&v.x)[1 + threadIdx.x % 3]};
}

int main() {
  FAMILY(char), FAMILY(uchar), FAMILY(short), FAMILY(ushort), FAMILY(int), FAMILY(uint);
  FAMILY(float), REPORT(long1), REPORT(long2), REPORT(ulong3), REPORT(longlong2);
  REPORT(ulonglong3), REPORT(double1), REPORT(double2), REPORT(double3), REPORT(dim3);
  dim3 partial(5, 6);
  printf("dim3 defaults: %u %u %u\n", partial.x, partial.y, partial.z);
  Buffer<int> data(noise(24, 100));
  show("input", data.get());
  every_other_int3<<<1, 4>>>(reinterpret_cast<int3 *>(data.p));
  show("int3", data.get());
  reinterpret<<<1, 6>>>(data.p);
  show("int4 and uchar4", data.get());
}

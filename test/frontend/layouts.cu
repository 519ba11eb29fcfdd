// Alignments that follow a type, and arrays in packed classes. The sizes are nvcc's.
// RUN: cucc %s -o %t && %t

template <class T, int kBytes> struct AfterPointer {
  char c;
  T *[[gnu::aligned(kBytes)]] a;
};
static_assert(sizeof(AfterPointer<float, 32>) == 64);

struct AlignasAfterPointer {
  char c;
  float *alignas(32) a;
};
static_assert(sizeof(AlignasAfterPointer) == 64);

struct AfterBound {
  char c;
  float a[4] alignas(32);
};
static_assert(sizeof(AfterBound) == 64);

struct AfterType {
  char c;
  int [[gnu::aligned(16)]] a;
};
static_assert(sizeof(AfterType) == 32);

struct AlignasAfterType {
  char c;
  float alignas(16) a, b;
};
#ifdef __CUDA_ARCH__
static_assert(sizeof(AlignasAfterType) == 12);
#endif

struct Constructed {
  Constructed() {}
  int x;
};
template <class T> struct __attribute__((packed)) Packed {
  char c;
  T pair[2];
};
static_assert(sizeof(Packed<Constructed>) == 12 && sizeof(Packed<int>) == 9);

struct PackedAtEnd {
  char c;
  Constructed pair[2];
} __attribute__((packed));
static_assert(sizeof(PackedAtEnd) == 12);

int main() { return sizeof(AlignasAfterType) != 48; }

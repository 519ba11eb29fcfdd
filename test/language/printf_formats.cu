// Device printf from one thread: conversions, flags, widths, promotion and the return value.
// RUN: %check-core-case
#include "case.h"

__constant__ char constant_text[] = "constant";
__device__ char device_text[] = "global";

__global__ void formats(int i, long long big, float f, double d, int *returned) {
  printf("plain text, 100%% of it\n");
  printf("int [%d] [%i] [%5d] [%-5d] [%05d] [%+d] [% d] [%.4d]\n", i, i, i, i, i, -i, -i, i);
  printf("unsigned [%u] [%x] [%X] [%#x] [%o] [%#o] [%08x]\n", i, i, i, 255, 8, 8, 0xbeef);
  printf("long [%ld] [%lld] [%llu] [%llx] [%lu]\n", (long)big, big, big, big, sizeof(double));
  printf("short [%hd] [%hu] promoted [%d] [%d]\n", (short)i, (unsigned short)i, (char)65, true);
  printf("char [%c] [%3c] [%-3c]\n", 'a', 'b', 'c');
  printf("float [%f] [%.2f] [%10.3f] [%-10.1f] [%+.0f] [%#.0f]\n", f, f, f, f, f, f);
  printf("double [%e] [%.3E] [%g] [%G] [%.17g] [%lf]\n", d, d, d, d, d, d);
  printf("hex float [%a] [%A]\n", f, 0.5);
  printf("special [%f] [%f] [%g]\n", f * 3e38f, f * -3e38f, -0.0f * f);
  printf("mixed [%d] [%f] [%c] [%lld] [%d] [%f]\n", 1, 2.0f, '3', 4ll, 5, 6.0);
  printf("string [%s] [%8s] [%-8s] [%.3s] [%s]\n", "abc", "abc", "abc", "abcdef", "");
  printf("spaces [%s] [%s]\n", constant_text, device_text);
  printf(i < 0 ? "format chosen at run time %d\n" : "wrong %d\n", i);
  printf("one line ");
  printf("in two calls\n");
  // Unlike the C function, it returns the number of arguments it parsed.
  returned[0] = printf("no arguments\n");
  returned[1] = printf("%d\n", 123456);
  returned[2] = printf("%d %s %f\n", 1, "two", 3.0);
}

__global__ void numbered(int n) { printf("launch %d\n", n); }

int main() {
  Buffer<int> returned(3);
  printf("host before\n");
  formats<<<1, 1>>>(-42, -(1ll << 40) - 1, 3.25f, 1.0 / 3e7, returned.p);
  check(cudaDeviceSynchronize());
  show("returned", returned.get());
  for (int n = 0; n < 3; ++n)
    numbered<<<1, 1>>>(n);
  check(cudaDeviceSynchronize());
  printf("host after\n");
}

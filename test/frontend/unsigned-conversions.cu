// Host code converts a value that is out of a size_t's range as g++ does.
// RUN: g++ -O2 -x c++ %s -o %t.gcc && %t.gcc > %t.expected
// RUN: cucc -O2 %s -o %t && %t | diff - %t.expected
#include <cstdio>
#include <initializer_list>

int main() {
  for (volatile double value : {2.5, -1.0, -17e6, 0x1p63, 0x1.8p63, 0x1p64, 1e30})
    printf("%zx %zx %zx\n", size_t(value), size_t(float(value)), size_t((long double)value));
}

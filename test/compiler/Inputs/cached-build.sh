#!/bin/bash
# Usage: cached-build.sh LAUNCHER COUNT-HITS
# Builds one file several times through a compiler cache, and prints each program's output and the
# hits so far.
set -eu
launcher=$1 countHits=$2

cat >'my file.cu' <<'END'
#include <cstdio>
#ifdef __CUDA_ARCH__
#include "device.h"
__global__ void print(int host) { printf("%d %d %s", host, kValue, TEXT); }
#else
#include "host.h"
__global__ void print(int host) {}
#endif
int main() {
  print<<<1, 1>>>(kValue);
  return cudaDeviceSynchronize();
}
END

build() {
  rm -f file.o file.d
  $launcher nvcc -arch=sm_80 -O1 -Xcompiler -fPIC,-Wall "-DTEXT=\"$1\"" -MD -MT file.o -MF file.d \
    -x cu -c 'my file.cu' -o file.o
  grep -q host.h file.d
  grep -q device.h file.d
  $launcher nvcc file.o -o program
  echo "$(./program), $(eval "$countHits") hits"
}

echo 'constexpr int kValue = 1;' >host.h
echo 'constexpr int kValue = 2;' >device.h
build "it's a,b"
build "it's a,b"
echo 'constexpr int kValue = 3;' >host.h
build "it's a,b"
echo 'constexpr int kValue = 4;' >device.h
build text

// Kernels run under gcov, AddressSanitizer and valgrind, which report the lines of the .cu file.
// RUN: mkdir %t && cd %t
// RUN: cucc --via-source -g -Xcompiler --coverage,-fsanitize=address -c %s -o tools.o
// RUN: cucc -Xcompiler --coverage,-fsanitize=address tools.o -o tools
// RUN: ./tools 2>&1 | count 0
// RUN: gcov -t tools.o | grep -v '// ' | FileCheck %s --check-prefix=COVERAGE
// RUN: not ./tools global 2>&1 | FileCheck %s --check-prefix=GLOBAL
// RUN: not ./tools shared memory 2>&1 | FileCheck %s --check-prefix=SHARED
// RUN: cucc --via-source -g %s -o plain
// RUN: valgrind -q ./plain 2>&1 | count 0
// RUN: valgrind -q ./plain global 2>&1 | FileCheck %s --check-prefix=VALGRIND

__global__ void rotate(int *cells, int globalOverrun, int sharedOverrun) {
  __shared__ int tile[64];
  // SHARED: ERROR: AddressSanitizer
  // SHARED: #0 {{.*}}tools.cu:[[@LINE+1]]
  tile[threadIdx.x + sharedOverrun] = cells[threadIdx.x];
  __syncthreads();
  // VALGRIND: Invalid write of size 4
  // VALGRIND-NEXT: tools.cu:[[@LINE+3]]
  // GLOBAL: ERROR: AddressSanitizer
  // GLOBAL: #0 {{.*}}tools.cu:[[@LINE+1]]
  cells[threadIdx.x + globalOverrun] = tile[(threadIdx.x + 1) % 64];
  // COVERAGE: {{^ *}}64:{{ *}}[[@LINE+2]]:{{ *}}if (threadIdx.x == 100)
  // COVERAGE: #####:{{ *}}[[@LINE+2]]:
  if (threadIdx.x == 100)
    cells[0] = 0;
}

int main(int count, char **) {
  int *cells;
  cudaMalloc(&cells, 64 * sizeof(int));
  rotate<<<1, 64>>>(cells, count == 2, count == 3);
  return cudaFree(cells);
}

// The four shuffles at every width, with source lanes and deltas that leave the segment.
// RUN: %check-core-case
#include "case.h"

#include <type_traits>

// ROW(expr) records the text of expr and each thread's value of it. Unsigned prints as hex.
struct Row {
  char label[80], kind;
  union {
    float f;
    double d;
    long long i;
  } cell[32];
};
template <class T> __device__ void record(Row *row, const char *label, T value) {
  char kind = std::is_signed_v<T> ? 'i' : 'x';
  if constexpr (std::is_same_v<T, float>)
    kind = 'f', row->cell[threadIdx.x].f = value;
  else if constexpr (std::is_same_v<T, double>)
    kind = 'd', row->cell[threadIdx.x].d = value;
  else
    row->cell[threadIdx.x].i = value;
  if (threadIdx.x != 0)
    return;
  row->kind = kind;
  for (int i = 0; i < 79 && label[i]; ++i)
    row->label[i] = label[i];
}
#define ROW(...) record(row++, #__VA_ARGS__, (__VA_ARGS__))

static void print_rows(const Buffer<Row> &rows, int columns) {
  for (const Row &row : rows.get()) {
    if (!row.kind)
      continue;
    printf("%s:", row.label);
    for (int c = 0; c < columns; ++c) {
      double real = row.kind == 'f' ? row.cell[c].f : row.cell[c].d;
      if (row.kind == 'i' || row.kind == 'x')
        printf(row.kind == 'i' ? " %lld" : " %llx", row.cell[c].i);
      else if (real != real)
        printf(" nan");
      else
        printf(" %.*g", row.kind == 'f' ? 9 : 17, real);
    }
    printf("\n");
  }
}

constexpr unsigned kAll = 0xffffffff;

template <int Width> __global__ void constant_width(Row *row) {
  int lane = threadIdx.x;
  ROW(__shfl_sync(kAll, lane, 5, Width));
  ROW(__shfl_sync(kAll, lane, lane - 3, Width));
  ROW(__shfl_up_sync(kAll, lane, 3, Width));
  ROW(__shfl_down_sync(kAll, lane, 3, Width));
  ROW(__shfl_xor_sync(kAll, lane, 1, Width));
  // A lane may read from an earlier segment, but not from a later one.
  ROW(__shfl_xor_sync(kAll, lane, 9, Width));
}

__global__ void variable_operands(Row *row, int width) {
  int lane = threadIdx.x;
  ROW(__shfl_sync(kAll, lane, lane * 7 + 40));
  ROW(__shfl_sync(kAll, lane, -1, width));
  ROW(__shfl_up_sync(kAll, lane, 0));
  ROW(__shfl_up_sync(kAll, lane, 31));
  ROW(__shfl_up_sync(kAll, lane, lane % 4, width));
  ROW(__shfl_down_sync(kAll, lane, lane / 2));
  ROW(__shfl_down_sync(kAll, lane, width, width));
  ROW(__shfl_xor_sync(kAll, lane, lane % 3, width));
}

template <int Width> void run() {
  Buffer<Row> rows(6);
  constant_width<Width><<<1, 32>>>(rows.p);
  printf("Width = %d\n", Width);
  print_rows(rows, 32);
}

int main() {
  run<32>(), run<16>(), run<8>(), run<4>(), run<2>();
  Buffer<Row> rows(8);
  variable_operands<<<1, 32>>>(rows.p, 8);
  printf("width = 8 at run time\n");
  print_rows(rows, 32);
}

// Prints a table of expressions, a row for each, with a column for each thread.
#pragma once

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

inline void printRows(const Buffer<Row> &rows, int columns) {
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

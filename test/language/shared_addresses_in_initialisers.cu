// The addresses of __shared__ variables in the initialisers that a compiler would make constants of.
// RUN: %check-core-case
#include "rows.h"

#include <initializer_list>

struct View {
  int *data;
  int count;
};
struct Views {
  char tag;
  View views[2];
  char *bytes;
};

__shared__ int outer[8];
extern __shared__ int dynamic[];

__device__ __noinline__ int first(const View *views, int which) { return views[which].data[0]; }

__device__ int total(std::initializer_list<int *> list) {
  int sum = 0;
  for (int *each : list)
    sum = 10 * sum + *each;
  return sum;
}

template <int kCount> __device__ __noinline__ int inFunction(int which) {
  int *const choices[] = {outer + kCount, dynamic + kCount};
  return *choices[which];
}

__global__ void read(Row *row) {
  __shared__ int a[8], b[2][4];
  const int t = threadIdx.x, odd = t % 2;
  a[t] = t, b[t / 4][t % 4] = 10 + t, outer[t] = 20 + t, dynamic[t] = 30 + t;
  __syncthreads();
  int *plain[4] = {a + 1, b[1], &outer[7], dynamic + 2};
  ROW(*plain[t % 4]);
  const Views nested = {'x', {{a + 3, 1}, {dynamic, 2}}, (char *)outer + 8};
  ROW(first(nested.views, odd) + *nested.bytes);
  int *sparse[40] = {a + 5, nullptr, b[0] + 1};
  ROW(sparse[t] ? *sparse[t] : -1);
  const size_t numbers[] = {size_t(a), size_t(&b[1][1])};
  ROW(*(int *)numbers[odd]);
  ROW(total({a + 1, a + 2, a + 3}));
  ROW(inFunction<3>(odd));
  auto lambda = [view = View{outer, 8}, &nested](int i) { return view.data[i] + nested.tag; };
  ROW(lambda(t));
  int *chosen = nullptr;
  switch (t % 5) {
  case 0:
    chosen = a;
    break;
  case 1:
    chosen = b[1];
    break;
  case 2:
    chosen = outer;
    break;
  case 3:
    chosen = dynamic;
    break;
  case 4:
    chosen = a + 4;
    break;
  }
  ROW(chosen[1]);
}

int main() {
  Buffer<Row> rows(10);
  read<<<1, 8, 32>>>(rows.p);
  printRows(rows, 8);
}

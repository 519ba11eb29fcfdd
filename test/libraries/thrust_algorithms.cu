// Thrust sorts, scans, keyed reductions and fancy iterators, on inputs spanning several blocks.
// RUN: %check-case --extended-lambda
#include <cstdio>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/transform.h>

static void print(const char *what, const thrust::device_vector<int> &dev) {
  thrust::host_vector<int> v = dev;
  unsigned hash = 0;
  for (int x : v)
    hash = hash * 31 + x;
  printf("%-22s size=%zu first=%d %d %d last=%d hash=%08x\n", what, v.size(), v[0], v[1], v[2],
         v.back(), hash);
}

struct Square {
  __host__ __device__ long long operator()(int x) const { return (long long)x * x; }
};

int main() {
  const int n = 12007;
  thrust::counting_iterator<int> zero(0);
  thrust::device_vector<int> input(n), order(n), out(n), sums(n);
  thrust::transform(zero, zero + n, input.begin(),
                    [] __device__(int i) { return int(i * 2654435761u >> 22) - 512; });
  print("input", input);

  out = input;
  thrust::sort(out.begin(), out.end());
  print("sort", out);
  out = input;
  thrust::stable_sort(out.begin(), out.end(),
                      [] __device__(int a, int b) { return (a & 15) > (b & 15); });
  print("stable_sort by lambda", out);

  thrust::device_vector<int> keys = input;
  thrust::sequence(order.begin(), order.end());
  thrust::stable_sort_by_key(keys.begin(), keys.end(), order.begin());
  print("sort_by_key values", order);
  auto ends =
      thrust::reduce_by_key(keys.begin(), keys.end(), order.begin(), out.begin(), sums.begin());
  out.resize(ends.first - out.begin());
  sums.resize(ends.second - sums.begin());
  print("reduce_by_key keys", out);
  print("reduce_by_key sums", sums);

  out.resize(n);
  thrust::inclusive_scan(input.begin(), input.end(), out.begin());
  print("inclusive_scan", out);
  thrust::exclusive_scan(out.begin(), out.end(), out.begin(), 1000);
  print("exclusive in place", out);

  auto pairs = thrust::make_zip_iterator(input.begin(), order.begin());
  thrust::transform(pairs, pairs + n, out.begin(), [] __device__(thrust::tuple<int, int> p) {
    return thrust::get<0>(p) * 3 - thrust::get<1>(p);
  });
  print("zip", out);

  int divisor = 7;
  auto end = thrust::copy_if(input.begin(), input.end(), out.begin(),
                             [=] __device__(int x) { return x % divisor == 0; });
  out.erase(end, out.end());
  print("copy_if", out);

  auto squares = thrust::make_transform_iterator(zero, Square());
  printf("sum of squares: %lld\n", thrust::reduce(squares, squares + n, 0LL));
  input[5] = 77;
  printf("element access: %d\n", int(input[5]));
  return 0;
}

// Everyday Thrust: the cost of parsing and instantiating a large template library.
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform.h>

struct Square {
  __host__ __device__ int operator()(int x) const { return x * x; }
};

int sumOfSortedPrefixes(thrust::device_vector<int> &values) {
  thrust::transform(values.begin(), values.end(), values.begin(), Square());
  thrust::sort(values.begin(), values.end());
  thrust::inclusive_scan(values.begin(), values.end(), values.begin());
  return thrust::reduce(values.begin(), values.end());
}

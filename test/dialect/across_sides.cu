// What runs when one side uses a function or variable that was declared for the other.
// RUN: %cucc --expt-relaxed-constexpr %s -o %t
// RUN: %t | diff - %S/across_sides.expected
#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

// The host runs a device constructor's initialisers, but not its body or the destructor's.
struct Cell {
  int initialised = 1, assigned;
  __device__ Cell() : assigned(2) { assigned = 3; }
  __device__ Cell(const Cell &other) : initialised(other.initialised), assigned(4) { assigned = 5; }
  __device__ ~Cell() { printf("destroyed on the device\n"); }
};
template <class T> struct Scale {
  T factor;
  __device__ Scale(T factor);
  __device__ virtual T apply(T x) { return x * factor; }
};
template <class T> __device__ Scale<T>::Scale(T factor) : factor(factor) { __syncthreads(); }
template <class T> T factorOf(T x) { return Scale<T>(x).factor; }
Cell global;
struct Holder {
  Cell cell;
  std::string name;
};
struct Derived : Scale<int> {
  using Scale<int>::Scale;
};

// A constexpr function runs on both sides. Only the path that is taken has to be valid there.
__device__ constexpr int deviceConstant(int x) { return x + 10; }
__host__ constexpr int hostConstant(int x) { return x + 20; }
int fromInitialiser = deviceConstant(1), hostVariable;
constexpr int checked(int x) {
  if (x > 8)
    throw std::runtime_error(std::to_string(x));
  return x > 7 ? hostVariable : x;
}

// An explicit specialisation adds its spaces to its template's.
template <class T> T plain() { return 0; }
template <> __device__ int plain<int>() { return __popc(7); }
template <class T> __host__ T hosted() { return 0; }
template <> __device__ int hosted<int>() { return 6; }
template <class T> __device__ T variable = 0;
template <> int variable<int> = 8;

// Device code that is not compiled, or discards it, may name a host variable.
inline __device__ int neverCalled() { return hostVariable; }

__global__ void kernel(int one) {
  (void)hostVariable;
  static_cast<void>(hostVariable);
  Cell cell;
  printf("device: %d %d %d\n", cell.initialised, cell.assigned, Derived(3).apply(2));
  printf("device: %d %d %d\n", deviceConstant(one), hostConstant(one), checked(one));
  printf("device: %d %d %d\n", plain<int>(), hosted<int>(), variable<int>);
}

int main(int one, char **) {
  kernel<<<1, 1>>>(one);
  cudaDeviceSynchronize();
  std::vector<Cell> cells(1);
  std::vector<Cell> copies = cells;
  Holder holder;
  printf("host: %d %d %d %d %d\n", global.initialised, global.assigned, copies[0].assigned,
         holder.cell.assigned, factorOf(7));
  printf("host: %d %d %d %d\n", deviceConstant(one), hostConstant(one), fromInitialiser,
         hosted<int>());
}

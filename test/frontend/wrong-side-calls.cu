// A wrong-side call that nvcc compiles fails, with the function's name, if it is executed.
// RUN: cucc %s -o %t 2>&1 | FileCheck %s --check-prefix=BUILD
// RUN: %t 2>&1 | FileCheck %s --check-prefix=DEVICE
// RUN: not --crash %t host 2>&1 | FileCheck %s --check-prefix=HOST

int onHost(int x) { return x; }
__device__ int onDevice(int x) { return x; }

// BUILD: :[[@LINE+1]]:{{.*}} warning: the __host__ __device__ function 'both' uses the __host__ func
__host__ __device__ int both(int x) { return x ? onHost(x) : 0; }

// The device never uses this, so it need not be valid there.
int hostVariable;
__host__ __device__ int readsHost() { return hostVariable; }

template <class T> int hostTemplate(T x) { return onDevice(x); }

__global__ void kernel(int x) { both(x); }

int main(int count, char **) {
  // HOST: onDevice: Assertion `only the device calls a __device__ function' failed
  if (count > 1)
    return hostTemplate(1);
  // DEVICE-DAG: first cudaSuccess
  // DEVICE-DAG: onHost: {{.*}}only the host calls a __host__ function
  // DEVICE-DAG: second cudaErrorAssert
  kernel<<<1, 1>>>(0);
  printf("first %s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  kernel<<<1, 1>>>(1);
  printf("second %s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}

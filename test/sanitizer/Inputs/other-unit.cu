__device__ const char *greeting() { return "hello"; }

__device__ void put(int *place, int value) { *place = value; }

__device__ int *slots() {
  __shared__ int all[64];
  return all;
}

__device__ int elsewhere = 30;
__device__ int addElsewhere(int x) { return x + elsewhere; }

__device__ int base = 10 * ID;

__device__ int step() { return ID; }

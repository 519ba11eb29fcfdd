template <class T> __device__ void broken(T) {
#ifdef __CUDA_ARCH__
  undeclared();
#endif
}
__global__ void instantiates() { broken(1); }

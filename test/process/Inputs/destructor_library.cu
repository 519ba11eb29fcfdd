#include <cstdio>
__global__ void fill(unsigned *p, bool loud) {
  unsigned x = blockIdx.x * 256 + threadIdx.x, i = x;
  for (int k = 0; k < 100; ++k)
    x = x * 69069u + (x >> 5) + (erf((double)x) > 2);
  p[i] = x;
  if (loud && i == 77)
    printf("device %u\n", x);
}
static struct Table {
  unsigned *p;
  Table() {
    cudaStream_t s;
    cudaGraph_t graph;
    cudaGraphExec_t exec;
    cudaMalloc(&p, 4 << 17), cudaStreamCreate(&s),
        cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
    fill<<<128, 256, 0, s>>>(p, true), cudaLaunchHostFunc(s, [](void *) {}, nullptr);
    cudaStreamEndCapture(s, &graph), cudaGraphInstantiate(&exec, graph), cudaGraphLaunch(exec, s);
    puts(cudaGetErrorName(cudaDeviceSynchronize()));
    cudaGraphExecDestroy(exec), cudaGraphDestroy(graph);
  }
  ~Table() { fill<<<256, 128>>>(p, false), cudaDeviceSynchronize(); }
} table;

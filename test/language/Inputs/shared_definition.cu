struct State {
  int v[4];
};
__shared__ State state;
__device__ void fill() { state.v[0] = 1; }

// Loops with several entries (goto, Duff's device), divergent and with a barrier inside.
// RUN: %check-core-case
#include "case.h"

__global__ void two_entries(int *out) {
  int t = threadIdx.x, v = t, fuel = t % 7 + 2;
  if (t % 3 == 1)
    goto second;
first:
  v = v * 3 + 1;
  if (--fuel <= 0)
    goto done;
second:
  v ^= v >> 2;
  if (v % 5 == 0)
    goto first;
  v += 11;
  if (--fuel > 0)
    goto first;
done:
  out[t] = v;
}

__global__ void duff(const int *in, int *out) {
  int count = threadIdx.x + 1, rounds = (count + 3) / 4, sum = 0;
  switch (count % 4) {
  case 0:
    do {
      sum += *in++;
    case 3:
      sum += 2 * *in++;
    case 2:
      sum += 3 * *in++;
    case 1:
      sum += 4 * *in++;
    } while (--rounds > 0);
  }
  out[threadIdx.x] = sum;
}

// Whole blocks enter the loop at different points.
__global__ void with_barriers(int *out) {
  __shared__ int s[50];
  int t = threadIdx.x, v = t, fuel = 3 + blockIdx.x;
  s[t] = 2 * t;
  if (blockIdx.x % 2)
    goto read;
write:
  s[t] = v + fuel;
read:
  __syncthreads();
  v += s[(t + 37) % 50];
  __syncthreads();
  if (--fuel > 0)
    goto write;
  out[blockIdx.x * 50 + t] = v;
}

int main() {
  Buffer<int> in(noise(50, 100)), out(50), wide(200);
  two_entries<<<1, 50>>>(out.p);
  show("two entries", out.get());
  duff<<<1, 50>>>(in.p, out.p);
  show("Duff's device", out.get());
  with_barriers<<<4, 50>>>(wide.p);
  show("with barriers", wide.get());
}

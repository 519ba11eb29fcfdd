// Inactive lanes hold wild pointers and zero divisors; nothing they guard may execute.
// RUN: %check-core-case
#include "case.h"

#include <cassert>
#include <climits>

__global__ void loads(const int *in, const int *null, int *out, int n) {
  int t = threadIdx.x, v = 0;
  long long far = t < n ? t : (1ll << 40) * t;
  if (t < n)
    v += in[far];
  const int *maybe = t % 3 ? null : in + t % n;
  if (maybe && *maybe > 20)
    v += 1000;
  if (t > 1000)
    v += *null; // A uniform address under a mask with no lane set.
  for (int i = 0; i < t - 1000; ++i)
    v += null[5];
  out[t] = v;
}

__global__ void stores(int *out, int *null, int *single) {
  int t = threadIdx.x;
  int *p = t % 2 ? out + t : null + t;
  if (t % 2)
    *p = -t;
  if (t == 37)
    single[0] = t; // A uniform address written by one lane in the middle.
  if (t > 1000)
    single[1] = 1, atomicAdd(null, 1), __trap();
  if (t < 5)
    assert(t * t < 25);
}

__global__ void divisions(const int *in, int *out, int zero) {
  int t = threadIdx.x, divisor = t % 5 - 2, v = 0;
  int dividend = t % 2 ? INT_MIN : in[t % 20];
  if (divisor != 0 && !(dividend == INT_MIN && divisor == -1))
    v = dividend / divisor + dividend % divisor;
  if (divisor > 0)
    v ^= int((1ll << 40) / divisor >> 30);
  if (t > 1000)
    v += 7 / zero;
  out[t] = v;
}

struct Link {
  Link *next;
  int value;
};
__global__ void lists(Link *links, int *out) {
  int t = threadIdx.x, sum = 0;
  links[t] = {t % 9 ? links + t - 1 : nullptr, t};
  __syncthreads();
  for (Link *p = links + t; p; p = p->next)
    sum += p->value;
  out[t] = sum;
}

int main() {
  Buffer<int> in(noise(20, 100)), out(45), single(2);
  loads<<<1, 45>>>(in.p, nullptr, out.p, 20);
  show("loads", out.get());
  stores<<<1, 45>>>(out.p, nullptr, single.p);
  show("stores", out.get());
  show("single", single.get());
  divisions<<<1, 45>>>(in.p, out.p, 0);
  show("divisions", out.get());
  Buffer<Link> links(45);
  lists<<<1, 45>>>(links.p, out.p);
  show("lists", out.get());
}

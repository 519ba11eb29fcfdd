// Single-pass scan in which a block spins on results of earlier blocks of the same launch.
// RUN: %check-core-case
#include "case.h"

using Word = unsigned long long; // Status in the high half, value in the low half.
constexpr Word kAggregate = 1ull << 32, kPrefix = 2ull << 32;
constexpr int kTile = 64, kMaxSpins = 1 << 26;

// Run by one warp: inspects 32 predecessors at a time until one has a full prefix.
__device__ int look_back(volatile Word *states, int tile, int *timeouts) {
  int sum = 0;
  for (int at = tile - 1 - int(threadIdx.x);; at -= 32) {
    Word w;
    int spins = 0;
    do {
      w = kPrefix;
      if (at >= 0)
        w = states[at];
    } while (__any_sync(0xffffffff, w == 0) && ++spins < kMaxSpins);
    if (w == 0)
      atomicAdd(timeouts, 1);
    unsigned done = __ballot_sync(0xffffffff, w >= kPrefix);
    sum += __reduce_add_sync(0xffffffff, !done || threadIdx.x < __ffs(done) ? int(w) : 0);
    if (done || spins == kMaxSpins)
      return sum;
  }
}

// Without a ticket counter it relies, as CUB does, on blocks starting in index order.
__global__ void scan(const int *in, int *out, volatile Word *states, int *ticket, int *timeouts) {
  __shared__ int s[kTile], tile, before;
  int t = threadIdx.x;
  if (t == 0)
    tile = ticket ? atomicAdd(ticket, 1) : blockIdx.x;
  __syncthreads();
  int v = in[tile * kTile + t];
  for (int step = 1; step <= kTile; step *= 2) {
    s[t] = v;
    __syncthreads();
    if (t >= step)
      v += s[t - step];
    __syncthreads();
  }
  if (t < 32) {
    if (t == 0)
      states[tile] = kAggregate | s[kTile - 1];
    int sum = look_back(states, tile, timeouts);
    if (t == 0)
      states[tile] = kPrefix | (sum + s[kTile - 1]), before = sum;
  }
  __syncthreads();
  out[tile * kTile + t] = before + v;
}

int main() {
  Buffer<int> in(noise(500 * kTile, 100));
  for (int tiles : {1, 40, 500}) {
    for (bool by_ticket : {true, false}) {
      Buffer<int> out(tiles * kTile), ticket(1), timeouts(1);
      Buffer<Word> states(tiles);
      scan<<<tiles, kTile>>>(in.p, out.p, states.p, by_ticket ? ticket.p : nullptr, timeouts.p);
      printf("%d time-outs, ", timeouts.get()[0]);
      show(by_ticket ? "by ticket" : "by index", out.get());
    }
  }
}

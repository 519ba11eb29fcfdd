// A database hash join. One kernel builds an open-addressing table with compare-and-swap; another
// probes it, each thread for as long as its own chain lasts.

#define EMPTY 0xffffffffu

__device__ unsigned hashKey(unsigned key) {
  key = (key ^ (key >> 16)) * 0x85ebca6bu;
  key = (key ^ (key >> 13)) * 0xc2b2ae35u;
  return key ^ (key >> 16);
}

__global__ void buildTable(size_t n, unsigned mask, const unsigned *__restrict__ keys,
                           unsigned *slotKeys, unsigned *slotRows) {
  size_t row = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= n)
    return;

  unsigned key = keys[row];
  unsigned slot = hashKey(key) & mask;
  while (atomicCAS(&slotKeys[slot], EMPTY, key) != EMPTY)
    slot = (slot + 1) & mask;
  slotRows[slot] = (unsigned)row;
}

__global__ void probeTable(size_t n, unsigned mask, const unsigned *__restrict__ keys,
                           const unsigned *__restrict__ slotKeys,
                           const unsigned *__restrict__ slotRows, unsigned *__restrict__ matches) {
  size_t row = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= n)
    return;

  unsigned key = keys[row];
  for (unsigned slot = hashKey(key) & mask;; slot = (slot + 1) & mask) {
    unsigned found = slotKeys[slot];
    if (found == key) {
      matches[row] = slotRows[slot];
      return;
    }
    if (found == EMPTY) {
      matches[row] = EMPTY;
      return;
    }
  }
}

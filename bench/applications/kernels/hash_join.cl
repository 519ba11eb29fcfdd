// OpenCL twin of hash_join.cu.

#define EMPTY 0xffffffffu

uint hashKey(uint key) {
  key = (key ^ (key >> 16)) * 0x85ebca6bu;
  key = (key ^ (key >> 13)) * 0xc2b2ae35u;
  return key ^ (key >> 16);
}

__kernel void buildTable(ulong n, uint mask, __global const uint *restrict keys,
                         __global uint *slotKeys, __global uint *slotRows) {
  Index row = globalId(0);
  if (row >= n)
    return;

  uint key = keys[row];
  uint slot = hashKey(key) & mask;
  while (atomic_cmpxchg(&slotKeys[slot], EMPTY, key) != EMPTY)
    slot = (slot + 1) & mask;
  slotRows[slot] = (uint)row;
}

__kernel void probeTable(ulong n, uint mask, __global const uint *restrict keys,
                         __global const uint *restrict slotKeys,
                         __global const uint *restrict slotRows, __global uint *restrict matches) {
  Index row = globalId(0);
  if (row >= n)
    return;

  uint key = keys[row];
  for (uint slot = hashKey(key) & mask;; slot = (slot + 1) & mask) {
    uint found = slotKeys[slot];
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

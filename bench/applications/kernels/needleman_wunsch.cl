// OpenCL twin of needleman_wunsch.cu.

#define TILE 32
#define RESIDUES 20

__kernel void alignTiles(int length, int diagonal, int firstRow, int gap,
                         __global const uchar *restrict a, __global const uchar *restrict b,
                         __global const int *restrict substitution, __global int *scores) {
  __local int tile[TILE + 1][TILE + 1];
  __local int match[TILE][TILE];

  Index tx = localId(0);
  Index tileRow = firstRow + groupId(0);
  Index top = tileRow * TILE, left = (diagonal - tileRow) * TILE;
  int pitch = length + 1;
  __global int *corner = scores + top * pitch + left;

  int residue = b[left + tx];
  for (int row = 0; row < TILE; ++row)
    match[row][tx] = substitution[a[top + row] * RESIDUES + residue];
  if (tx == 0)
    tile[0][0] = corner[0];
  tile[0][tx + 1] = corner[tx + 1];
  tile[tx + 1][0] = corner[(tx + 1) * pitch];
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int wave = 0; wave < 2 * TILE - 1; ++wave) {
    Index row = wave - tx;
    if (row >= 0 && row < TILE)
      tile[row + 1][tx + 1] =
          max(tile[row][tx] + match[row][tx], max(tile[row][tx + 1], tile[row + 1][tx]) - gap);
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  for (int row = 1; row <= TILE; ++row)
    corner[row * pitch + tx + 1] = tile[row][tx + 1];
}

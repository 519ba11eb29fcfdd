// Global alignment of two proteins. A launch fills one anti-diagonal of tiles of the score matrix;
// within a tile, a wavefront advances one anti-diagonal per barrier.

#define TILE 32
#define RESIDUES 20

__global__ void alignTiles(int length, int diagonal, int firstRow, int gap,
                           const unsigned char *__restrict__ a, const unsigned char *__restrict__ b,
                           const int *__restrict__ substitution, int *scores) {
  __shared__ int tile[TILE + 1][TILE + 1];
  __shared__ int match[TILE][TILE];

  int tx = threadIdx.x;
  int tileRow = firstRow + blockIdx.x;
  int top = tileRow * TILE, left = (diagonal - tileRow) * TILE;
  int pitch = length + 1;
  int *corner = scores + top * pitch + left;

  int residue = b[left + tx];
  for (int row = 0; row < TILE; ++row)
    match[row][tx] = substitution[a[top + row] * RESIDUES + residue];
  if (tx == 0)
    tile[0][0] = corner[0];
  tile[0][tx + 1] = corner[tx + 1];
  tile[tx + 1][0] = corner[(tx + 1) * pitch];
  __syncthreads();

  for (int wave = 0; wave < 2 * TILE - 1; ++wave) {
    int row = wave - tx;
    if (row >= 0 && row < TILE)
      tile[row + 1][tx + 1] =
          max(tile[row][tx] + match[row][tx], max(tile[row][tx + 1], tile[row + 1][tx]) - gap);
    __syncthreads();
  }

  for (int row = 1; row <= TILE; ++row)
    corner[row * pitch + tx + 1] = tile[row][tx + 1];
}

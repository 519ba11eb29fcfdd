#include "bench.h"

void bench::workload(Run &run) {
  constexpr int kTile = 32, kResidues = 20, kGap = 4;
  const int tiles = run.pick(6, 112), length = tiles * kTile, pitch = length + 1;
  const auto a = run.random.integers<unsigned char>(length, kResidues);
  const auto b = run.random.integers<unsigned char>(length, kResidues);
  std::vector<int> substitution(kResidues * kResidues), scores(pitch * pitch);
  for (int i = 0; i < kResidues; ++i)
    for (int j = 0; j <= i; ++j)
      substitution[i * kResidues + j] = substitution[j * kResidues + i] =
          run.random.below(7) + (i == j ? 4 : -4);
  for (int i = 0; i <= length; ++i)
    scores[i] = scores[i * pitch] = -i * kGap;

  Buffer<unsigned char> deviceA(a), deviceB(b);
  Buffer<int> deviceSubstitution(substitution), deviceScores(scores);
  run.measure([&] { deviceScores.upload(scores); },
              [&] {
                for (int diagonal = 0; diagonal < 2 * tiles - 1; ++diagonal) {
                  const int firstRow = std::max(diagonal - tiles + 1, 0);
                  const int blocks = std::min(diagonal, tiles - 1) - firstRow + 1;
                  LAUNCH(alignTiles, blocks, kTile, length, diagonal, firstRow, kGap, deviceA,
                         deviceB, deviceSubstitution, deviceScores);
                }
              });

  for (int i = 0; i < length; ++i) {
    int *above = &scores[i * pitch], *row = above + pitch;
    for (int j = 0; j < length; ++j)
      row[j + 1] = std::max(
          {above[j] + substitution[a[i] * kResidues + b[j]], above[j + 1] - kGap, row[j] - kGap});
  }
  expectEqual("scores", deviceScores.download(), scores);
}

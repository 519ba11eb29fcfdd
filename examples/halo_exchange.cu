// Diffuses values around a ring that is split among MPI ranks. Device pointers go straight to MPI,
// and each rank checks its part against the whole ring on the host.
//
//   cucc -ccbin mpicxx halo_exchange.cu -o halo_exchange && mpirun -n 4 ./halo_exchange
#include <algorithm>
#include <cstdio>
#include <mpi.h>
#include <vector>

constexpr int kCellsPerRank = 1 << 14, kSteps = 50, kThreads = 256;

__host__ __device__ unsigned diffuse(unsigned left, unsigned centre, unsigned right) {
  return (left + 2 * centre + right) / 4;
}

// Each array has one cell of its neighbours' at either end.
__global__ void step(const unsigned *from, unsigned *to) {
  const int i = 1 + blockIdx.x * blockDim.x + threadIdx.x;
  to[i] = diffuse(from[i - 1], from[i], from[i + 1]);
}

static void check(cudaError_t error) {
  if (error == cudaSuccess)
    return;
  fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(error));
  MPI_Abort(MPI_COMM_WORLD, 1);
}

static std::vector<unsigned> diffuseOnHost(std::vector<unsigned> ring) {
  const size_t size = ring.size();
  std::vector<unsigned> next(size);
  for (int steps = 0; steps < kSteps; ++steps, ring.swap(next))
    for (size_t i = 0; i < size; ++i)
      next[i] = diffuse(ring[(i + size - 1) % size], ring[i], ring[(i + 1) % size]);
  return ring;
}

static void passCell(const unsigned *cell, int to, unsigned *halo, int from) {
  MPI_Sendrecv(cell, 1, MPI_UNSIGNED, to, 0, halo, 1, MPI_UNSIGNED, from, 0, MPI_COMM_WORLD,
               MPI_STATUS_IGNORE);
}

int main(int count, char **arguments) {
  int rank, ranks;
  MPI_Init(&count, &arguments);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const int left = (rank + ranks - 1) % ranks, right = (rank + 1) % ranks;

  std::vector<unsigned> ring(ranks * kCellsPerRank), mine(kCellsPerRank);
  for (unsigned i = 0; i < ring.size(); ++i)
    ring[i] = i * 2654435761U >> 8;
  constexpr size_t kBytes = kCellsPerRank * sizeof(unsigned);
  unsigned *current, *next;
  check(cudaMalloc(&current, kBytes + 2 * sizeof(unsigned)));
  check(cudaMalloc(&next, kBytes + 2 * sizeof(unsigned)));
  check(cudaMemcpy(current + 1, &ring[rank * kCellsPerRank], kBytes, cudaMemcpyHostToDevice));

  for (int steps = 0; steps < kSteps; ++steps, std::swap(current, next)) {
    passCell(current + 1, left, current + kCellsPerRank + 1, right);
    passCell(current + kCellsPerRank, right, current, left);
    step<<<kCellsPerRank / kThreads, kThreads>>>(current, next);
    check(cudaDeviceSynchronize());
  }

  check(cudaMemcpy(mine.data(), current + 1, kBytes, cudaMemcpyDeviceToHost));
  const bool correct =
      std::equal(mine.begin(), mine.end(), diffuseOnHost(ring).begin() + rank * kCellsPerRank);
  int multiprocessors;
  check(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0));
  printf("rank %d, on %d multiprocessors: %s\n", rank, multiprocessors,
         correct ? "correct" : "WRONG");
  MPI_Finalize();
  return !correct;
}

// A pool and one of its allocations, exported to another process.
// RUN: %check-case
#include "calls.h"
#include "case.h"

#include <cstring>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

__global__ void add(int *word, int amount) { *word += amount; }

constexpr auto kDescriptor = cudaMemHandleTypePosixFileDescriptor;

/// Sends or receives a pool's descriptor, with the export data of a pointer.
static void pass(bool sends, int socket, int &descriptor, cudaMemPoolPtrExportData &data) {
  alignas(cmsghdr) char control[CMSG_SPACE(sizeof(int))] = {};
  iovec piece = {&data, sizeof data};
  msghdr message = {nullptr, 0, &piece, 1, control, sizeof control, 0};
  cmsghdr *rights = CMSG_FIRSTHDR(&message);
  *rights = {CMSG_LEN(sizeof(int)), SOL_SOCKET, SCM_RIGHTS};
  memcpy(CMSG_DATA(rights), &descriptor, sizeof(int));
  sends ? sendmsg(socket, &message, 0) : recvmsg(socket, &message, 0);
  memcpy(&descriptor, CMSG_DATA(rights), sizeof(int));
}

static void importer(int socket) {
  int descriptor = -1;
  void *word, *other;
  cudaMemPool_t pool, own;
  cudaMemPoolPtrExportData data;
  pass(false, socket, descriptor, data);
  CALL(cudaMemPoolImportFromShareableHandle(&pool, (void *)(size_t)descriptor, kDescriptor, 0));
  const cudaMemAccessDesc access = {{cudaMemLocationTypeDevice, 0},
                                    cudaMemAccessFlagsProtReadWrite};
  CALL(cudaMemPoolSetAccess(pool, &access, 1));
  cudaDeviceGetDefaultMemPool(&own, 0);
  CALL(cudaMemPoolImportPointer(&word, own, &data));
  CALL(cudaMemPoolImportPointer(&word, pool, &data));
  CALL(cudaMallocFromPoolAsync(&other, 4, pool, nullptr));
  add<<<1, 1>>>((int *)word, 2);
  CALL(cudaFreeAsync(word, nullptr));
  CALL(cudaDeviceSynchronize());
  CALL(cudaMemPoolDestroy(pool));
}

int main() {
  int sockets[2];
  socketpair(AF_UNIX, SOCK_STREAM, 0, sockets);
  if (fork() == 0) {
    close(sockets[0]);
    return importer(sockets[1]), 0;
  }
  int descriptor, *word, *unshared, value = 0;
  cudaMemPool_t pool, current;
  cudaMemPoolPtrExportData data;
  cudaMemPoolProps properties = {
      cudaMemAllocationTypePinned, kDescriptor, {cudaMemLocationTypeDevice, 0}};
  cudaMallocAsync(&unshared, 4, nullptr);
  cudaMemGetMemPool(&current, &properties.location, properties.allocType);
  CALL(cudaMemPoolExportToShareableHandle(&descriptor, current, kDescriptor, 0));
  CALL(cudaMemPoolExportPointer(&data, unshared));
  CALL(cudaMemPoolCreate(&pool, &properties));
  CALL(cudaMemSetMemPool(&properties.location, properties.allocType, pool));
  cudaMallocAsync(&word, 4, nullptr);
  cudaMemsetAsync(word, 0, 4);
  add<<<1, 1>>>(word, 40);
  CALL(cudaMemPoolExportToShareableHandle(&descriptor, pool, kDescriptor, 0));
  CALL(cudaMemPoolExportPointer(&data, word));
  cudaDeviceSynchronize();
  fflush(stdout);
  pass(true, sockets[0], descriptor, data);
  wait(nullptr);
  cudaMemcpy(&value, word, 4, cudaMemcpyDeviceToHost);
  printf("both added: %d\n", value);
  CALL(cudaFreeAsync(word, nullptr));
}

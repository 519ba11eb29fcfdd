// Virtual memory management: one physical block seen at two addresses, and remapped later.
// RUN: %check-case -lcuda
#include <cstdio>
#include <cuda.h>

static const char *name(CUresult r) {
  const char *text = "?";
  cuGetErrorName(r, &text);
  return text;
}
#define SHOW(call) printf("%-62s %s\n", #call, name(call))

__global__ void number(int *data, int base) { data[threadIdx.x] = base + threadIdx.x; }

static void peek(const char *what, CUdeviceptr at) {
  int v[2] = {};
  CUresult r = cuMemcpyDtoH(v, at, sizeof v);
  printf("%s: %d %d %s\n", what, v[0], v[1], name(r));
}

int main() {
  cudaFree(nullptr);
  CUmemAllocationProp prop = {};
  prop.type = CU_MEM_ALLOCATION_TYPE_PINNED;
  prop.location = {CU_MEM_LOCATION_TYPE_DEVICE, 0};
  CUmemAccessDesc access = {prop.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
  size_t page = 0;
  cuMemGetAllocationGranularity(&page, &prop, CU_MEM_ALLOC_GRANULARITY_MINIMUM);
  printf("granularity is a power of two: %d\n", page >= 4096 && (page & (page - 1)) == 0);

  CUdeviceptr base;
  CUmemGenericAllocationHandle a, b;
  SHOW(cuMemCreate(&a, page + 1, &prop, 0));
  SHOW(cuMemCreate(&a, page, &prop, 0));
  SHOW(cuMemCreate(&b, page, &prop, 0));
  SHOW(cuMemAddressReserve(&base, 3 * page, 0, 0, 0));
  SHOW(cuMemMap(base, page, 0, a, 0));
  SHOW(cuMemMap(base, page, 0, b, 0));
  SHOW(cuMemMap(base + page, page, 0, b, 0));
  SHOW(cuMemMap(base + 2 * page, page, 0, a, 0));
  unsigned long long flags = 99;
  cuMemGetAccess(&flags, &prop.location, base);
  printf("access before it is granted: %llu\n", flags);
  SHOW(cuMemSetAccess(base, 3 * page, &access, 1));
  cuMemGetAccess(&flags, &prop.location, base);
  printf("access afterwards: %llu\n", flags);
  SHOW(cuMemRelease(a)); // the mappings keep the block alive

  number<<<1, 4>>>((int *)(base + page) - 2, 100);
  peek("across the seam", base + page - 4);
  peek("through the alias", base + 3 * page - 8);

  SHOW(cuMemUnmap(base, page));
  SHOW(cuMemMap(base, page, 0, b, 0));
  SHOW(cuMemSetAccess(base, page, &access, 1));
  peek("remapped", base);
  peek("the alias survives", base + 3 * page - 8);

  SHOW(cuMemAddressFree(base, 3 * page));
  for (int i = 0; i < 3; i++)
    SHOW(cuMemUnmap(base + i * page, page));
  SHOW(cuMemRelease(b));
  SHOW(cuMemAddressFree(base, 3 * page));
  return 0;
}

// A retained handle is the one that was mapped, so an allocator need remember only the address.
// RUN: %check-case -lcuda
#include <cstdio>
#include <cuda.h>

int main() {
  cudaFree(nullptr);
  CUmemAllocationProp properties{};
  properties.type = CU_MEM_ALLOCATION_TYPE_PINNED;
  properties.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
  size_t page;
  cuMemGetAllocationGranularity(&page, &properties, CU_MEM_ALLOC_GRANULARITY_MINIMUM);
  CUmemGenericAllocationHandle made, retained;
  CUdeviceptr address, start = 0;
  cuMemCreate(&made, page, &properties, 0);
  cuMemAddressReserve(&address, 4 * page, 0, 0, 0);
  cuMemMap(address + page, page, 0, made, 0);
  size_t bytes = 0;
  printf("range before access is set %d\n", cuMemGetAddressRange(&start, &bytes, address + page));
  CUmemAccessDesc access{properties.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
  cuMemSetAccess(address + page, page, &access, 1);
  cuPointerGetAttribute(&bytes, CU_POINTER_ATTRIBUTE_RANGE_SIZE, address + page);
  printf("RANGE_SIZE in pages %zu\n", bytes / page);
  printf("retain %d\n", cuMemRetainAllocationHandle(&retained, (void *)(address + page)));
  printf("same handle %d\n", made == retained);
  printf("release the retained reference %d\n", cuMemRelease(retained));
  printf("unmap %d\n", cuMemUnmap(address + page, page));
  printf("release the first reference %d\n", cuMemRelease(retained));
}

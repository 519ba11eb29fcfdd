// The references of physical memory, and what may be asked about addresses.
// RUN: %cucc %s -o %t && %t | diff %S/vmm_edges.expected -
#include "objects.h"

static size_t pages(CUpointer_attribute attribute, CUdeviceptr pointer, CUdeviceptr base = 0) {
  size_t value;
  const CUresult result = cuPointerGetAttribute(&value, attribute, pointer);
  return result ? 1000 + result : (value - base) / kPage;
}

int main() {
  using Handle = CUmemGenericAllocationHandle;
  isolated("ranges", [] {
    cudaFree(nullptr);
    CUdeviceptr a, base;
    Handle two;
    cuMemAddressReserve(&a, 8 * kPage, 0, 0, 0);
    cuMemCreate(&two, 2 * kPage, &kPhysical, 0);
    SHOW(cuMemMap(a + kPage, kPage, 0, two, 0));
    cuMemUnmap(a + kPage, kPage);
    SHOW(cuMemMap(a + kPage, kPage, kPage, two, 0));
    SHOW(cuMemMap(a + kPage, 3 * kPage, 0, two, 0));
    SHOW(cuMemMap(a + kPage, 2 * kPage, 0, two, 0));
    SHOW(cuMemMap(a + 2 * kPage, kPage, 0, physical(), 0));
    SHOW(cuMemMap(a + 3 * kPage, kPage, 0, physical(), 0));
    SHOW(cuMemRetainAllocationHandle(out<Handle>(), (void *)(a + kPage + 8)));
    SHOW(cuMemRetainAllocationHandle(out<Handle>(), (void *)a));
    SHOW(cuMemRetainAllocationHandle(out<Handle>(), deviceInts()));
    SHOW(pages(CU_POINTER_ATTRIBUTE_RANGE_SIZE, a + kPage));
    SHOW(cuMemsetD8(a + kPage, 0, 4));
    SHOW(cuMemSetAccess(a, 4 * kPage, &kAccess, 1));
    SHOW(cuMemSetAccess(a + kPage, kPage, &kAccess, 1));
    SHOW(cuMemSetAccess(a + kPage, 3 * kPage, &kAccess, 1));
    for (CUdeviceptr p : {a, a + 2 * kPage + 8}) {
      SHOW(pages(CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, p, a));
      SHOW(pages(CU_POINTER_ATTRIBUTE_RANGE_SIZE, p));
      SHOW(pages(CU_POINTER_ATTRIBUTE_MAPPING_BASE_ADDR, p, a));
      SHOW(pages(CU_POINTER_ATTRIBUTE_MAPPING_SIZE, p));
      SHOW(cuMemGetAccess(out<unsigned long long>(), &kAccess.location, p));
    }
    SHOW(cuMemGetAddressRange(&base, out<size_t>(), a + 2 * kPage));
    SHOW((base - a) / kPage * 10 + *out<size_t>() / kPage);
    SHOW(cuMemsetD8(a + kPage, 1, 3 * kPage));
    SHOW(cuMemFree(a + kPage));
    SHOW(cuMemAddressFree(a, 8 * kPage));
    SHOW(cuMemUnmap(a + kPage, kPage));
    SHOW(cuMemUnmap(a + 6 * kPage, kPage));
    SHOW(cuMemUnmap(a, 8 * kPage));
    SHOW(cuMemUnmap(a + kPage, 3 * kPage));
    SHOW(cuMemAddressFree(a, 4 * kPage));
    SHOW(cuMemAddressFree(a, 8 * kPage));
  });
  isolated("a hint", [] {
    cudaFree(nullptr);
    CUdeviceptr a, b, c;
    cuMemAddressReserve(&a, 512 * kPage, 0, 0, 0);
    cuMemAddressFree(a, 512 * kPage);
    cuMemAddressReserve(&b, 16 * kPage, 0, a, 0);
    cuMemAddressReserve(&c, 16 * kPage, 0, b + 16 * kPage, 0);
    SHOW(b == a);
    SHOW(c == b + 16 * kPage);
    SHOW(cuMemMap(b + 15 * kPage, kPage, 0, physical(), 0));
    SHOW(cuMemMap(c, kPage, 0, physical(), 0));
    SHOW(cuMemSetAccess(b + 15 * kPage, 2 * kPage, &kAccess, 1));
    SHOW(cuMemsetD8(b + 15 * kPage, 0, 2 * kPage));
    SHOW(cuMemUnmap(b + 15 * kPage, 2 * kPage));
    SHOW(cuMemAddressReserve(&c, 4096, 0, 0, 0));
  });
  isolated("references", [] {
    cudaFree(nullptr);
    const CUdeviceptr a = addresses(), b = addresses();
    Handle made = physical(), retained;
    cuMemMap(a, kPage, 0, made, 0);
    cuMemSetAccess(a, kPage, &kAccess, 1);
    cuMemsetD32(a, 7, 1);
    SHOW(cuMemRelease(made));
    SHOW(cuMemRetainAllocationHandle(&retained, (void *)a));
    SHOW(retained == made);
    cuCtxSynchronize();
    SHOW(cuMemUnmap(a, kPage));
    SHOW(cuMemMap(b, kPage, 0, retained, 0));
    cuMemSetAccess(b, kPage, &kAccess, 1);
    SHOW((cuMemcpyDtoH(out<int>(), b, 4), *out<int>()));
    SHOW(cuMemRelease(retained));
    SHOW(cuMemGetAllocationPropertiesFromHandle(out<CUmemAllocationProp>(), made));
    SHOW(cuMemMap(a, kPage, 0, made, 0));
    SHOW(cudaDeviceReset());
    SHOW((cudaMemcpy(out<int>(), (void *)b, 4, cudaMemcpyDeviceToHost)));
  });
  isolated("exports", [] {
    cudaFree(nullptr);
    CUmemAllocationProp properties = kPhysical;
    constexpr auto kFile = CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR;
    properties.requestedHandleTypes = kFile;
    Handle made, imported;
    int file;
    cuMemCreate(&made, kPage, &properties, 0);
    SHOW(cuMemExportToShareableHandle(&file, physical(), kFile, 0));
    SHOW(cuMemExportToShareableHandle(&file, made, kFile, 0));
    SHOW(cuMemImportFromShareableHandle(&imported, (void *)(long)file, kFile));
    SHOW(imported == made);
    SHOW(cuMemRelease(made));
    SHOW(cuMemMap(addresses(), kPage, 0, imported, 0));
    SHOW(cuMemRelease(imported));
  });
}

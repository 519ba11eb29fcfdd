// A transform over three devices leaves a plane cut along its second axis, and takes it back.
// RUN: cucc -I %support %s -lcufft -o %t && CUCC_DEVICES=3 %t | FileCheck %s
#include "statuses.h"

#include <cufftXt.h>

int main() {
  float plane[4][4][2] = {};
  plane[0][0][0] = 1, plane[2][0][0] = 2, plane[0][2][0] = 4;
  int devices[] = {2, 0, 1};
  size_t workSizes[3];
  cufftHandle plan;
  cudaLibXtDesc *spread, *natural;
  cufftCreate(&plan);
  cufftXtSetGPUs(plan, 3, devices);
  cufftMakePlan2d(plan, 4, 4, CUFFT_C2C, workSizes);
  cufftXtMalloc(plan, &spread, CUFFT_XT_FORMAT_INPLACE);
  cufftXtMalloc(plan, &natural, CUFFT_XT_FORMAT_INPLACE);
  cufftXtMemcpy(plan, spread, plane, CUFFT_COPY_HOST_TO_DEVICE);
  cufftXtExecDescriptorC2C(plan, spread, spread, CUFFT_FORWARD);
  cufftXtMemcpy(plan, natural, spread, CUFFT_COPY_DEVICE_TO_DEVICE);
  // CHECK: last column: -1 0 -5 0 -1 0 -5 0
  show("last column", static_cast<float *>(spread->descriptor->data[2]), 8);
  // CHECK-NEXT: last row: 3 0 -5 0 3 0 -5 0
  show("last row", static_cast<float *>(natural->descriptor->data[2]), 8);
  cufftXtExecDescriptorC2C(plan, spread, spread, CUFFT_INVERSE);
  cufftXtMemcpy(plan, plane, spread, CUFFT_COPY_DEVICE_TO_HOST);
  // CHECK-NEXT: first row again: 16 0 0 0 64 0 0 0
  show("first row again", plane[0][0], 8);
  return cufftXtFree(spread) || cufftXtFree(natural) || cufftDestroy(plan);
}

// cuFFT at its edges: bad input, the life of a plan, and layouts that overlap in place.
// RUN: cucc -I %support %s -lcufft -o %t && %t | diff %S/cufft_edges.expected -
#include "statuses.h"

#include <cufftXt.h>
#include <numeric>

using C = cufftComplex;
static cufftHandle p;
static size_t bytes;

static float *counting() {
  std::vector<double> values(64);
  std::iota(values.begin(), values.end(), 1);
  return upload(values);
}

static void life() {
  C *a = (C *)counting(), *b = (C *)upload();
  STATUS(cufftCreate(nullptr));
  STATUS(cufftCreate(&p));
  STATUS(cufftExecC2C(p, a, b, CUFFT_FORWARD));
  STATUS(cufftGetSize(p, &bytes));
  STATUS(cufftSetAutoAllocation(p, 0));
  STATUS(cufftMakePlan1d(p, 8, CUFFT_C2C, 1, nullptr));
  STATUS(cufftMakePlan1d(p, 0, CUFFT_C2C, 1, &bytes));
  STATUS(cufftMakePlan1d(p, 4, CUFFT_C2C, 1, &bytes));
  STATUS(cufftMakePlan1d(p, 16, CUFFT_C2C, 1, &bytes));
  STATUS(cufftGetSize1d(p, 16, CUFFT_C2C, 1, &bytes));
  STATUS(cufftSetWorkArea(p, upload()));
  STATUS(cufftExecC2C(p, a, b, 0));
  STATUS(cufftExecC2C(p, (C *)&a->y, b, CUFFT_INVERSE));
  STATUS(cufftExecR2C(p, &a->x, b));
  show("another kind's call", &b->x, 8);
  STATUS(cufftExecZ2Z(p, (double2 *)a, (double2 *)b, CUFFT_INVERSE));
  show("another precision's call", &b->x, 8);
  STATUS(cufftDestroy(p));
  STATUS(cufftDestroy(p));
  STATUS(cufftExecC2C(p, a, b, CUFFT_FORWARD));
  STATUS(cufftSetStream(p, nullptr));
  STATUS(cufftDestroy(CUFFT_PLAN_NULL));
  STATUS(cufftPlan1d(&p, 8, CUFFT_R2C, 1));
  STATUS(cufftXtExec(p, a, b, 0));
  STATUS(cufftXtExec(p, a, b, CUFFT_INVERSE));
  show("a real transform's direction", &b->x, 4);
}

static void descriptions() {
  int n[] = {4, 4, 4, 4}, small[] = {2, 2}, zero[] = {0, 4};
  STATUS(cufftPlan1d(nullptr, 8, CUFFT_C2C, 1));
  STATUS(cufftPlan1d(&p, 8, CUFFT_C2C, 0));
  STATUS(cufftPlan2d(&p, 0, 4, CUFFT_C2C));

  STATUS(cufftPlan1d(&p, 1, CUFFT_R2C, 1));
  STATUS(cufftEstimate1d(0, CUFFT_C2C, 1, &bytes));
  STATUS(cufftEstimate1d(8, CUFFT_C2C, 1, nullptr));
  STATUS(cufftPlanMany(&p, 0, n, nullptr, 1, 0, nullptr, 1, 0, CUFFT_C2C, 1));
  STATUS(cufftPlanMany(&p, 4, n, nullptr, 1, 0, nullptr, 1, 0, CUFFT_C2C, 1));
  STATUS(cufftPlanMany(&p, 1, nullptr, nullptr, 1, 0, nullptr, 1, 0, CUFFT_C2C, 1));
  STATUS(cufftPlanMany(&p, 1, n, nullptr, -1, -1, nullptr, 0, 0, CUFFT_C2C, 2));
  STATUS(cufftPlanMany(&p, 1, n, nullptr, 1, 4, n, 1, 4, CUFFT_C2C, 2));
  STATUS(cufftPlanMany(&p, 1, n, n, 1, 4, nullptr, 1, 4, CUFFT_C2C, 2));
  STATUS(cufftPlanMany(&p, 1, n, n, 0, 4, n, 1, 4, CUFFT_C2C, 2));
  STATUS(cufftPlanMany(&p, 1, n, n, 1, 0, n, 1, 4, CUFFT_C2C, 2));
  STATUS(cufftPlanMany(&p, 1, n, n, 1, 0, n, 1, 0, CUFFT_C2C, 1));
  STATUS(cufftPlanMany(&p, 1, n, zero, 1, 4, zero, 1, 4, CUFFT_C2C, 2));
  STATUS(cufftPlanMany(&p, 2, n, zero, 1, 16, zero, 1, 16, CUFFT_C2C, 2));
  STATUS(cufftPlanMany(&p, 2, n, small, 1, 16, n, 1, 16, CUFFT_C2C, 2));
  STATUS(cufftPlanMany(&p, 2, n, n, 1, 16, small, 1, 16, CUFFT_R2C, 2));
  const auto typed = [](long long length, cudaDataType input, cudaDataType output,
                        cudaDataType execution) {
    cufftCreate(&p);
    return cufftXtMakePlanMany(p, 1, &length, nullptr, 1, 1, input, nullptr, 1, 1, output, 1,
                               &bytes, execution);
  };
  STATUS(typed(6, CUDA_C_16F, CUDA_C_16F, CUDA_C_16F));
  STATUS(typed(8, CUDA_C_16BF, CUDA_C_16BF, CUDA_C_16BF));
  STATUS(typed(8, CUDA_R_32F, CUDA_R_32F, CUDA_C_32F));
  STATUS(typed(8, CUDA_R_32F, CUDA_C_32F, CUDA_R_32F));
  STATUS(typed(8, CUDA_C_32F, CUDA_C_64F, CUDA_C_32F));
}

static void layouts() {
  int two = 2, four = 4, plane[] = {2, 4}, halved[] = {2, 3};
  const auto inPlace = [](const char *what, int count) {
    float *data = counting();
    cufftXtExec(p, data, data, CUFFT_FORWARD);
    show(what, data, count);
  };
  cufftPlanMany(&p, 1, &two, &two, 2, 1, &two, 1, 2, CUFFT_C2C, 2);
  inPlace("columns to rows", 8);
  cufftPlanMany(&p, 1, &four, &four, 1, 4, &four, 1, 3, CUFFT_R2C, 2);
  inPlace("rows without padding", 12);
  cufftPlanMany(&p, 2, plane, plane, 1, 8, halved, 1, 6, CUFFT_R2C, 1);
  inPlace("a plane without padding", 12);
  cufftPlan2d(&p, 4, 1, CUFFT_R2C);
  inPlace("a last dimension of one", 8);
  for (int length : {4, 5, 6}) {
    float *result = upload();
    cufftPlan1d(&p, length, CUFFT_C2R, 1);
    cufftExecC2R(p, (C *)counting(), result);
    show("from a spectrum that is not Hermitian", result, length);
  }
}

static void alignmentOfReals() {
  C *a = (C *)counting(), *b = (C *)upload();
  cufftPlan1d(&p, 8, CUFFT_R2C, 1);
  STATUS(cufftExecR2C(p, &a->y, b));
  cufftPlan1d(&p, 8, CUFFT_C2R, 1);
  STATUS(cufftExecC2R(p, a, &b->y));
  cufftPlan1d(&p, 7, CUFFT_R2C, 1);
  STATUS(cufftExecR2C(p, &a->y, b));
}

int main() {
  life();
  descriptions();
  layouts();
  alignmentOfReals();
  STATUS(cudaDeviceSynchronize());
}

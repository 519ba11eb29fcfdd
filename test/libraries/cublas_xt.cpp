// cuBLASXt needs a device first, and takes operands from the host's memory and the device's.
// RUN: cucc -I %support %s -lcublas -o %t && %t | FileCheck %s
#include "statuses.h"

#include <cublasXt.h>

int main() {
  const float zero = 0, one = 1, a[] = {1, 2, 3, 4}, *b = upload({1, 2, 4, 5});
  float c[4];
  cublasXtHandle_t xt;
  int device = 0;
  cublasXtCreate(&xt);
  const auto multiply = [&] {
    return cublasXtSgemm(xt, CUBLAS_OP_N, CUBLAS_OP_T, 2, 2, 2, &one, a, 2, b, 2, &zero, c, 2);
  };
  // CHECK: multiply(): {{[1-9]}}
  STATUS(multiply());
  // CHECK: cublasXtDeviceSelect(xt, 1, &device): 0
  STATUS(cublasXtDeviceSelect(xt, 1, &device));
  // CHECK: multiply(): 0
  STATUS(multiply());
  // The columns are (1 * 1 + 3 * 4, 2 * 1 + 4 * 4) and (1 * 2 + 3 * 5, 2 * 2 + 4 * 5).
  // CHECK: product: 13 18 17 24
  show("product", c, 4);
  // CHECK: cublasXtDestroy(xt): 0
  STATUS(cublasXtDestroy(xt));
}

// nvcc aligns this member. Dropping the attribute would silently change the layout.
// RUN: not %cucc -c %s -o %t.o 2>&1 | FileCheck %s
struct Padded {
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}aligned{{.*}} cannot be applied to types
  int [[gnu::aligned(16)]] value;
};

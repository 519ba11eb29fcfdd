; RUN: not cucc-opt --run=place-locals %s 2>&1 | FileCheck %s
; CHECK: it allocates stack memory at run time
define void @thread(i32 %rank, i32 %n) "cucc.ranks"="64" {
  %array = alloca i32, i32 %n
  ret void
}

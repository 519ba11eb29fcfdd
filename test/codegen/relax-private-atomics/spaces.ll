; RUN: cucc-opt --run=relax-private-atomics %s | FileCheck %s
@shared = global i32 undef "cucc.space"="shared"

; CHECK: load i32, ptr @shared
; CHECK-NEXT: add i32
; CHECK-NEXT: store i32 {{.*}}, ptr @shared
; CHECK-NEXT: atomicrmw add ptr %anywhere
define void @f(ptr %anywhere) {
  atomicrmw add ptr @shared, i32 1 monotonic
  atomicrmw add ptr %anywhere, i32 1 monotonic
  ret void
}

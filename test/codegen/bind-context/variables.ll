; RUN: cucc-opt --run=bind-context %s | FileCheck %s

; CHECK-NOT: @threadIdx
; CHECK-NOT: @shared =
@threadIdx = external constant [3 x i32]
@shared = global i32 undef "cucc.space"="shared" "cucc.shared-offset"="1040"
@global = global i32 0 "cucc.space"="device"

; CHECK-LABEL: @f(
; CHECK: @llvm.threadlocal.address.p0(ptr {{.*}}@__cucc_thread)
; CHECK: %[[SHARED:.*]] = getelementptr inbounds i8, ptr {{.*}}, i64 1040
; CHECK: store i32 %t, ptr %[[SHARED]]
; CHECK: store i32 %t, ptr @global
define void @f() {
  %t = load i32, ptr @threadIdx
  store i32 %t, ptr @shared
  store i32 %t, ptr @global
  ret void
}

; RUN: cucc-opt --checked --run=mark-accesses,insert-checks %s | FileCheck %s --implicit-check-not="call ptr @cucc.mark"
declare void @__cucc_sync_block()

; CHECK: @cucc.unit = {{.*}}{ ptr @root, ptr {{.*}}, i64 3,

; A value that may be undefined is reported only where it decides a branch.
; CHECK-LABEL: define void @root(
; CHECK: call {{.*}}@__cucc_check_read4(
; CHECK: call void @__cucc_check_arrive(
; CHECK-NEXT: call void @__cucc_sync_block()
; CHECK: call void @__cucc_check_use(
define void @root(ptr %p) {
  %value = load i32, ptr %p
  call void @__cucc_sync_block()
  %zero = icmp eq i32 %value, 0
  br i1 %zero, label %done, label %done
done:
  ret void
}

; A local array needs only its bounds checked, which takes no call unless they are broken.
; CHECK-LABEL: define internal void @local(
; CHECK-NOT: call {{.*}}@__cucc_check_write
; CHECK: call ptr @__cucc_check_stray(
; CHECK-NOT: call {{.*}}@__cucc_check_write
define internal void @local(i32 %i) {
  %array = alloca [4 x i32]
  %element = getelementptr i32, ptr %array, i32 %i
  store i32 0, ptr %element
  ret void
}

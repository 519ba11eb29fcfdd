; RUN: cucc-opt --checked --run=optimise-checks %s | FileCheck %s
declare void @__cucc_check_use(i32)

; The report for an origin that is always 0 goes, and the other stays.
; CHECK-LABEL: @f(
; CHECK-NOT: @__cucc_check_use(i32 0)
; CHECK: call void @__cucc_check_use(i32 %origin)
define void @f(i32 %origin) {
  %undefined = icmp ne i32 0, 0
  br i1 %undefined, label %report, label %next
report:
  call void @__cucc_check_use(i32 0)
  br label %next
next:
  call void @__cucc_check_use(i32 %origin)
  ret void
}

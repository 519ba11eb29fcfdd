; RUN: cucc-opt --run=merge-failures %s | FileCheck %s
declare void @__cucc_misaligned()

; CHECK-LABEL: @two_tests(
; CHECK: br i1 %a, label %first, label %next
; CHECK: call void @__cucc_misaligned()
; CHECK-NEXT: unreachable
; CHECK: br i1 %b, label %first, label %end
; CHECK-NOT: call
define void @two_tests(i1 %a, i1 %b) {
  br i1 %a, label %first, label %next
first:
  call void @__cucc_misaligned()
  br label %next
next:
  br i1 %b, label %second, label %end
second:
  call void @__cucc_misaligned()
  br label %end
end:
  ret void
}

; A block that does more than fail is left alone.
; CHECK-LABEL: @stores_first(
; CHECK: call void @__cucc_misaligned()
; CHECK-NEXT: ret void
define void @stores_first(ptr %p) {
  store i32 0, ptr %p
  call void @__cucc_misaligned()
  ret void
}

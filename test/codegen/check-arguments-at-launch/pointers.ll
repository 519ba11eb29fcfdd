; RUN: cucc-opt --run=check-arguments-at-launch %s | FileCheck %s

; A launch must not be held to more than the least that an access needs.
; CHECK: @k(ptr "cucc.checked-alignment"="2" %words, ptr %mixed)
define void @k(ptr %words, ptr %mixed) "cucc.kernel" {
  store i32 0, ptr %words
  store i32 0, ptr %mixed
  store i8 0, ptr %mixed
  ret void
}

; CHECK: @not_a_kernel(ptr %words)
define void @not_a_kernel(ptr %words) {
  store i32 0, ptr %words
  ret void
}

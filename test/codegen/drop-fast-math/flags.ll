; RUN: cucc-opt --run=drop-fast-math %s | FileCheck %s

; CHECK: fmul float %x, %x
; CHECK: add nsw i32 %i, 1
define void @f(float %x, i32 %i) {
  %square = fmul fast float %x, %x
  %next = add nsw i32 %i, 1
  ret void
}

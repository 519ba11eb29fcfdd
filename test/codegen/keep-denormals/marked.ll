; RUN: cucc-opt --ftz --run=keep-denormals %s | FileCheck %s

; CHECK-LABEL: @f(
; CHECK-NEXT: %[[KEPT:.*]] = call float @keep_denormals(float %a, float %b)
; CHECK-NEXT: fadd float %[[KEPT]], %b
; CHECK: define internal float @keep_denormals
; CHECK-NEXT: fmul float
define float @f(float %a, float %b) {
  %kept = fmul float %a, %b, !cucc.keeps-denormals !{}
  %flushed = fadd float %kept, %b
  ret float %flushed
}

; RUN: cucc-opt --ftz --run=flush-denormals %s | FileCheck %s

; CHECK: @only_floats({{.*}}) #[[BY_MODE:.]] {
; CHECK-NEXT: fadd float %a, %b
; CHECK-NEXT: store
define void @only_floats(float %a, float %b, ptr %p) "cucc.kernel" {
  %sum = fadd float %a, %b
  store float %sum, ptr %p
  ret void
}

; The operand and the result of the float sum are flushed by code, and the double is left alone.
; CHECK: @with_doubles({{.*}}) #[[BY_CODE:.]] {
; CHECK: select
; CHECK: fadd float
; CHECK: select
; CHECK: fadd double %d, %d
; CHECK-NEXT: store double
define void @with_doubles(float %a, double %d, ptr %p) "cucc.kernel" {
  %sum = fadd float %a, %a
  store float %sum, ptr %p
  %wide = fadd double %d, %d
  store double %wide, ptr %p
  ret void
}
; CHECK: #[[BY_MODE]] = { "cucc.cpu-flushes" "cucc.kernel" }
; CHECK: #[[BY_CODE]] = { "cucc.kernel" }

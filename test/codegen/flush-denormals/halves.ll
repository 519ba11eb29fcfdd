; RUN: cucc-opt --ftz --run=flush-denormals %s | FileCheck %s

; CHECK-LABEL: @of_halves(
; CHECK-NOT: select
define float @of_halves(half %a, half %b) {
  %x = fpext half %a to float
  %y = fpext half %b to float
  %product = fmul float %x, %y
  %sum = fadd float %product, %x
  ret float %sum
}

; The sixth power of the smallest half is a denormal float.
; CHECK-LABEL: @sixth_power(
; CHECK: select
define float @sixth_power(half %a) {
  %x = fpext half %a to float
  %square = fmul float %x, %x
  %cube = fmul float %square, %x
  %power = fmul float %cube, %cube
  ret float %power
}

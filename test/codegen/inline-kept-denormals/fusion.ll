; RUN: cucc-opt --ftz --run=inline-kept-denormals %s | FileCheck %s

; CHECK-LABEL: @f(
; CHECK-NEXT: call {{.*}}@llvm.fma.f32(float %a, float %b, float %c)
; CHECK-NEXT: call float @ordinary
define float @f(float %a, float %b, float %c) {
  %product = call float @multiply(float %a, float %b)
  %sum = call float @add(float %product, float %c)
  %result = call float @ordinary(float %sum)
  ret float %result
}

define internal float @multiply(float %a, float %b) "cucc.inline-late"="keeps-denormals" {
  %product = fmul contract float %a, %b
  ret float %product
}

define internal float @add(float %a, float %b) "cucc.inline-late"="keeps-denormals" {
  %sum = fadd contract float %a, %b
  ret float %sum
}

define internal float @ordinary(float %x) {
  ret float %x
}

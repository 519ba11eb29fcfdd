; RUN: cucc-opt --run=link-library %s | FileCheck %s

; The CPU rounds a square root correctly, but has no sine of its own.
; CHECK-LABEL: @f(
; CHECK-NEXT: call float @llvm.sqrt.f32
; CHECK-NEXT: call {{.*}}@__cucc_math_sinf
; CHECK: define {{.*}}@__cucc_math_sinf
define float @f(float %x) {
  %root = call float @llvm.sqrt.f32(float %x)
  %sine = call float @llvm.sin.f32(float %root)
  ret float %sine
}

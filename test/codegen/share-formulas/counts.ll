; The input repeats the line that ends in `; repeat`.
; DEFINE: %{repeat} = awk '{ for (i = /; repeat$/ ? n : 1; i > 0; --i) print }'
; RUN: %{repeat} n=17 %s | cucc-opt --run=share-formulas - | FileCheck %s
; RUN: %{repeat} n=16 %s | cucc-opt --run=share-formulas - | FileCheck %s --check-prefix=FEW

; CHECK-COUNT-17: call float @formula(float %x)
; CHECK: attributes #0 = { alwaysinline }
; FEW: define void @f(
; FEW-NOT: @formula
define void @f(float %x) {
  call float @formula(float %x) ; repeat
  ret void
}

define internal float @formula(float %x) noinline "cucc.inline-late"="long-formula" {
  %square = fmul float %x, %x
  ret float %square
}

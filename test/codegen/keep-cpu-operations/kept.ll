; RUN: cucc-opt --run=keep-cpu-operations,inline %s | FileCheck %s

; CHECK-LABEL: @f(
; CHECK-NEXT: call i32 @__cucc_device.__cucc_dp4a(
; CHECK-NEXT: mul
define i32 @f(i32 %x) {
  %kept = call i32 @__cucc_device.__cucc_dp4a(i32 %x, i32 %x, i32 0)
  %inlined = call i32 @other(i32 %kept)
  ret i32 %inlined
}

; CHECK: "cucc.inline-late"="dot-product"
define linkonce_odr i32 @__cucc_device.__cucc_dp4a(i32 %a, i32 %b, i32 %sum) alwaysinline {
  %result = add i32 %a, %b
  ret i32 %result
}

define internal i32 @other(i32 %x) alwaysinline {
  %result = mul i32 %x, %x
  ret i32 %result
}

; RUN: cucc-opt --run=contract-narrow-floats %s | FileCheck %s
declare i16 @op(i16, i16, i16, i32) "cucc.inline-late"="narrow-arithmetic"

; CHECK-LABEL: @only_summed(
; CHECK: %sum = call i16 @op(i16 %a, i16 %b, i16 %c, i32 3)
define i16 @only_summed(i16 %a, i16 %b, i16 %c) {
  %product = call i16 @op(i16 %a, i16 %b, i16 0, i32 1)
  %sum = call i16 @op(i16 %product, i16 0, i16 %c, i32 2)
  ret i16 %sum
}

; CHECK-LABEL: @also_stored(
; CHECK: %sum = call i16 @op(i16 %product, i16 0, i16 %c, i32 2)
define i16 @also_stored(i16 %a, i16 %b, i16 %c, ptr %p) {
  %product = call i16 @op(i16 %a, i16 %b, i16 0, i32 1)
  store i16 %product, ptr %p
  %sum = call i16 @op(i16 %product, i16 0, i16 %c, i32 2)
  ret i16 %sum
}

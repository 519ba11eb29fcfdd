; RUN: cucc-opt --run=inline-narrow-floats %s | FileCheck %s

; CHECK-NOT: @narrow
; CHECK-LABEL: @f(
; CHECK-NEXT: xor i16 %x, -32768
; CHECK-NEXT: call i16 @other
; CHECK-NOT: @narrow
define i16 @f(i16 %x) {
  %a = call i16 @narrow(i16 %x)
  %b = call i16 @other(i16 %a)
  ret i16 %b
}

define internal i16 @narrow(i16 %x) "cucc.inline-late"="narrow-arithmetic" {
  %negated = xor i16 %x, -32768
  ret i16 %negated
}

define internal i16 @other(i16 %x) "cucc.inline-late"="keeps-denormals" {
  ret i16 %x
}

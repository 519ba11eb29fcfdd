; The input repeats the line that ends in `; repeat`.
; DEFINE: %{repeat} = awk '{ for (i = /; repeat$/ ? n : 1; i > 0; --i) print }'
; RUN: %{repeat} n=70 %s | cucc-opt --run=share-narrow-floats - | FileCheck %s
; RUN: %{repeat} n=60 %s | cucc-opt --run=share-narrow-floats - | FileCheck %s --check-prefix=FEW

; CHECK-COUNT-70: call i16 @op_2(i16 %x)
; CHECK-LABEL: define internal i16 @op_2(
; CHECK-NEXT: ret i16 %x
; FEW-COUNT-60: call i16 @op(i16 %x, i32 2)
; FEW-NOT: @op_2
define void @f(i16 %x) {
  call i16 @op(i16 %x, i32 2) ; repeat
  ret void
}

define internal i16 @op(i16 %x, i32 %operation) "cucc.inline-late"="narrow-arithmetic" {
  %adds = icmp eq i32 %operation, 2
  %result = select i1 %adds, i16 %x, i16 0
  ret i16 %result
}

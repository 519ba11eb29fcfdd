; RUN: cucc-opt --run=optimise-gangs %s | FileCheck %s

; The gang is inlined and its variable is gone. A scalar function of the program stays a call.
; CHECK-NOT: @gang
; CHECK: define void @cucc.entry(
; CHECK-NEXT: call void @scalar(i32 7)
; CHECK: "prefer-vector-width"="512"
define internal void @gang(i32 %value) noinline {
  %variable = alloca i32
  store i32 %value, ptr %variable
  %read = load i32, ptr %variable
  call void @scalar(i32 %read)
  ret void
}
define void @cucc.entry() {
  call void @gang(i32 7)
  ret void
}
declare void @scalar(i32)

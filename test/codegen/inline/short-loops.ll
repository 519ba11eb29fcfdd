; RUN: cucc-opt --run=inline %s | FileCheck %s
declare void @work(i32)

; CHECK-LABEL: @asks(
; CHECK: call void @work(i32 0)
; CHECK-NEXT: call void @work(i32 1)
; CHECK-NEXT: ret
define void @asks() {
start:
  br label %loop
loop:
  %i = phi i32 [0, %start], [%next, %loop]
  call void @work(i32 %i)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 2
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret void
}

; CHECK-LABEL: @too_long(
; CHECK: phi
define void @too_long() {
start:
  br label %loop
loop:
  %i = phi i32 [0, %start], [%next, %loop]
  call void @work(i32 %i)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 200
  br i1 %more, label %loop, label %end, !llvm.loop !1
end:
  ret void
}

!0 = distinct !{!0, !2}
!1 = distinct !{!1, !2}
!2 = !{!"llvm.loop.unroll.enable"}

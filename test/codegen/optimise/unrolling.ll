; RUN: cucc-opt --run=optimise %s | FileCheck %s
declare void @work(i32)

; CHECK-LABEL: @known_length(
; CHECK: @work(i32 0)
; CHECK-NEXT: @work(i32 1)
; CHECK-NEXT: ret
define void @known_length() {
start:
  br label %loop
loop:
  %i = phi i32 [0, %start], [%next, %loop]
  call void @work(i32 %i)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 2
  br i1 %again, label %loop, label %done
done:
  ret void
}

; `#pragma unroll 4` is not followed on a loop of unknown length.
; CHECK-LABEL: @unknown_length(
; CHECK: call void @work
; CHECK-NOT: call void @work
define void @unknown_length(i32 %n) {
start:
  br label %loop
loop:
  %i = phi i32 [0, %start], [%next, %loop]
  call void @work(i32 %i)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done, !llvm.loop !0
done:
  ret void
}
!0 = distinct !{!0, !{!"llvm.loop.unroll.count", i32 4}}

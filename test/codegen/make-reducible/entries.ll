; RUN: cucc-opt --run=make-reducible %s | opt -S -passes=verify | FileCheck %s

; CHECK-LABEL: @both_targets_enter(
; CHECK: cycle:
; CHECK-NEXT: %entry = phi i32
; CHECK: switch i32 %entry
; CHECK-NOT: switch
define i32 @both_targets_enter(i1 %c, i1 %d) {
start:
  br i1 %c, label %a, label %b
a:
  %x = phi i32 [1, %start], [%y, %b]
  br label %b
b:
  %y = phi i32 [2, %start], [%x, %a]
  br i1 %d, label %a, label %done
done:
  ret i32 %y
}

; CHECK-LABEL: @natural_loop(
; CHECK-NOT: switch
define void @natural_loop(i1 %c) {
start:
  br label %loop
loop:
  br i1 %c, label %loop, label %done
done:
  ret void
}

; RUN: cucc-opt --run=split-inductions %s | FileCheck %s
define void @f(i32 range(i32 0, 256) %rank, i32 range(i32 1, 100000) %step, i32 %n) "cucc.ranks"="256" {
start:
  br label %loop
; CHECK: %distance = phi i32 [ 0, %start ]
; CHECK-NEXT: %i = add nsw i32 %rank, %distance
loop:
  %i = phi i32 [%rank, %start], [%next, %loop]
  %next = add nsw i32 %i, %step
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

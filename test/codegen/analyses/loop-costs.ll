; An iteration is three simple operations, of 0.35 cycles each, and two more lie outside the loop.
; RUN: sed s/BOUND/100/ %s | cucc-opt --print=costs | FileCheck %s -DCYCLES=105.7
; A loop that ScalarEvolution cannot count is taken to make 12 iterations.
; RUN: sed s/BOUND/%%n/ %s | cucc-opt --print=costs | FileCheck %s -DCYCLES=13.3
; CHECK: cycles for a thread: [[CYCLES]] as scalars
define void @region(i32 %rank, i32 %n) "cucc.ranks"="128" {
start:
  br label %loop
loop:
  %i = phi i32 [0, %start], [%next, %loop]
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, BOUND
  br i1 %again, label %loop, label %done
done:
  ret void
}

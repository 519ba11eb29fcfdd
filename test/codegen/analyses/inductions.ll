; RUN: cucc-opt --print=inductions %s | FileCheck %s --match-full-lines --implicit-check-not=%%power:
define void @region(i32 %rank, ptr %p, i32 %n) "cucc.ranks"="64" {
start:
  br label %loop
; CHECK: loop: at most 10 iterations
loop:
; CHECK: %i: step 1
  %i = phi i32 [0, %start], [%next, %loop]
  %power = phi i32 [1, %start], [%triple, %loop]
  %triple = mul i32 %power, 3
; CHECK: %row: step %n
  %row = mul i32 %i, %n
; The index may wrap around.
; CHECK: %address: likely step 4
  %index = add i32 %n, %i
  %address = getelementptr float, ptr %p, i32 %index
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 10
  br i1 %again, label %loop, label %done
done:
  ret void
}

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

; CHECK-LABEL: @growing_step(
; CHECK: add i32 %distance, %step
define void @growing_step(i32 %rank, i32 %n) "cucc.ranks"="256" {
start:
  br label %loop
loop:
  %i = phi i32 [%rank, %start], [%next, %loop]
  %step = phi i32 [%n, %start], [%triple, %loop]
  %next = add i32 %i, %step
  %triple = mul i32 %step, 3
  %more = icmp slt i32 %triple, 1000
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @step_of_each_warp(
; CHECK-NOT: %distance
define void @step_of_each_warp(i32 %rank, ptr %steps, i32 %n) "cucc.ranks"="256" {
start:
  %warp = lshr i32 %rank, 5
  %address = getelementptr i32, ptr %steps, i32 %warp
  %step = load i32, ptr %address
  br label %loop
loop:
  %i = phi i32 [%rank, %start], [%next, %loop]
  %next = add i32 %i, %step
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The step is made of constants alone, but counts the iterations of a loop that lanes leave apart.
; CHECK-LABEL: @step_of_inner_loop(
; CHECK: %i = phi
define void @step_of_inner_loop(i32 %rank, ptr %ends, i32 %n) "cucc.ranks"="256" {
start:
  br label %outer
outer:
  %i = phi i32 [%rank, %start], [%next, %latch]
  br label %inner
inner:
  %j = phi i32 [%i, %outer], [%next, %inner]
  %next = add i32 %j, 1
  %address = getelementptr i1, ptr %ends, i32 %next
  %ended = load i1, ptr %address
  br i1 %ended, label %latch, label %inner
latch:
  %more = icmp slt i32 %next, %n
  br i1 %more, label %outer, label %done
done:
  ret void
}

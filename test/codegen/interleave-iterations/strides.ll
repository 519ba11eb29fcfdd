; RUN: sed s/STEP/100000/ %s | cucc-opt --run=interleave-iterations | FileCheck %s
; RUN: sed s/STEP/256/ %s | cucc-opt --run=interleave-iterations | not grep sync_block

; With a step of 256 the iterations are close together, and the hardware follows them.
; CHECK: loop:
; CHECK-NEXT: phi
; CHECK-NEXT: call void @__cucc_sync_block()
define void @region(i32 range(i32 0, 256) %rank, i32 "cucc.role"="block-x" %block, ptr %p, i32 %n) "cucc.ranks"="256" {
start:
  br label %loop
loop:
  %distance = phi i32 [0, %start], [%next, %loop]
  %i = add nsw i32 %rank, %distance
  %address = getelementptr float, ptr %p, i32 %i
  store float 0.0, ptr %address
  %next = add nsw i32 %distance, STEP
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}
define void @block(i32 %block, ptr %p, i32 %n) {
  call void @region(i32 0, i32 %block, ptr %p, i32 %n)
  ret void
}

; RUN: sed s/BOUND/%%n/ %s | cucc-opt --run=version-short-loops | FileCheck %s
; RUN: sed s/BOUND/%%loaded/ %s | cucc-opt --run=version-short-loops | not grep cucc.variant

; The caller knows a bound that is an argument, but not one that the region loads.
; CHECK-LABEL: define void @block(
; CHECK: call void @region.1(
; CHECK: call void @region(
; CHECK: "cucc.variant"="short-loop"
define void @region(i32 range(i32 0, 256) %rank, i32 "cucc.role"="block-x" %block, ptr %p, i32 %n) "cucc.ranks"="256" {
start:
  %loaded = load i32, ptr %p
  br label %loop
loop:
  %distance = phi i32 [0, %start], [%next, %loop]
  %i = add nsw i32 %rank, %distance
  %address = getelementptr float, ptr %p, i32 %i
  store float 0.0, ptr %address
  %next = add nsw i32 %distance, 100000
  %again = icmp slt i32 %next, BOUND
  br i1 %again, label %loop, label %done
done:
  ret void
}
define void @block(i32 %block, ptr %p, i32 %n) {
  call void @region(i32 0, i32 %block, ptr %p, i32 %n)
  ret void
}

; The loop's test runs once for the block, and the accumulator stays in one array.
; RUN: cucc-opt --run=hoist-uniform-control,split-at-barriers %s | FileCheck %s --implicit-check-not=@state
; CHECK: @saved = external global [64 x float]
; CHECK-NOT: @saved{{.*}} = 
; CHECK-COUNT-1: fadd
; CHECK: define void @region{{.*}} #[[ONCE:[0-9]]] {
; CHECK-NOT: @saved
; CHECK: icmp ult i32 %{{.*}}, %1
; CHECK: attributes #[[ONCE]] = { "cucc.ranks"="1" }
define void @thread(i32 %rank, ptr %p, i32 %n) "cucc.ranks"="64" {
start:
  %address = getelementptr float, ptr %p, i32 %rank
  br label %loop
loop:
  %i = phi i32 [0, %start], [%next, %loop]
  %sum = phi float [0.0, %start], [%more, %loop]
  %term = load float, ptr %address
  %more = fadd float %sum, %term
  call void @__cucc_sync_block()
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  store float %more, ptr %address
  ret void
}
declare void @__cucc_sync_block()

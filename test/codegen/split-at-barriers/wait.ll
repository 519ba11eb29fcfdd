; A waiting thread gives way to the rest of its block, and then the block to others.
; RUN: cucc-opt --run=split-at-barriers %s | FileCheck %s --implicit-check-not="call void @__cucc_spin"
; CHECK-LABEL: define void @block(
; CHECK: spinning:
; CHECK: call void @__cucc_spin()
; CHECK: call void @region.
; CHECK-LABEL: define void @region.
; CHECK: icmp eq i32 %{{.*}}, 2
; CHECK: load volatile
define void @thread(i32 %rank, ptr %flag) "cucc.ranks"="64" {
  br label %poll
poll:
  %set = load volatile i1, ptr %flag
  br i1 %set, label %done, label %wait
wait:
  call void @__cucc_spin()
  br label %poll
done:
  ret void
}
declare void @__cucc_spin()

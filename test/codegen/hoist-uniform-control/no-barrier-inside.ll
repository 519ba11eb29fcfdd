; A uniform branch with no barrier in it stays within its region.
; RUN: cucc-opt --run=hoist-uniform-control %s | FileCheck %s
; CHECK: call void @__cucc_sync_block()
; CHECK-NOT: call
define void @thread(i32 %rank, ptr %p, i1 %flag) "cucc.ranks"="64" {
  call void @__cucc_sync_block()
  br i1 %flag, label %work, label %join
work:
  store i32 1, ptr %p
  br label %join
join:
  store i32 2, ptr %p
  ret void
}
declare void @__cucc_sync_block()

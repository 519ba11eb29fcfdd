; A warp's collective is no resume point, since a gang runs it as one instruction.
; RUN: cucc-opt --run=split-at-barriers %s | FileCheck %s --implicit-check-not=@region
; CHECK: define void @thread(
; CHECK-NEXT: call void @__cucc_sync_warp(
define void @thread(i32 %rank) "cucc.ranks"="64" {
  call void @__cucc_sync_warp(i32 -1)
  ret void
}
declare void @__cucc_sync_warp(i32)

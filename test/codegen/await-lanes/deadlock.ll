; The upper lanes go to a barrier. Only the collective whose mask names them can hang.
; RUN: cucc-opt --print=absent-lanes %s | FileCheck %s --check-prefix=FOUND
; RUN: cucc-opt --run=await-lanes %s | FileCheck %s

; FOUND: at a barrier after join: call void @__cucc_sync_warp(i32 -1)
; FOUND-NOT: 65535

; CHECK: low_lanes:
; CHECK-NEXT: call void @__cucc_sync_warp(i32 65535)
; CHECK: call void @__cucc_report_deadlock()
; CHECK: call void @__cucc_sync_warp(i32 -1)
define void @thread(i32 %rank) "cucc.ranks"="32" {
  %low = icmp ult i32 %rank, 16
  br i1 %low, label %low_lanes, label %join
low_lanes:
  call void @__cucc_sync_warp(i32 65535)
  call void @__cucc_sync_warp(i32 -1)
  br label %join
join:
  call void @__cucc_sync_block()
  ret void
}
declare void @__cucc_sync_warp(i32)
declare void @__cucc_sync_block()

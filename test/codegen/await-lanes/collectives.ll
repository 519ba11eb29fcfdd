; RUN: split-file %s %t
; RUN: cucc-opt --run=await-lanes %t/both-arms.ll | FileCheck %s --check-prefix=MEETS
; RUN: cucc-opt --run=await-lanes %t/one-lane-waits.ll 2>&1 | FileCheck %s --check-prefix=WAITS
; RUN: cucc-opt --run=await-lanes %t/fine.ll | FileCheck %s --check-prefix=FINE
; RUN: cucc-opt --run=await-lanes %t/unknown-mask.ll | FileCheck %s --check-prefix=MEETS
; WAITS: meet:
; WAITS: br i1 %{{.*}}, label %[[LATER:[0-9]+]], label
; WAITS: [[LATER]]:
; WAITS-NEXT: call void @__cucc_wait()
; FINE: @masks_name_one_side
; FINE-NOT: meeting
; FINE: @whole_warps_branch
; FINE-NOT: meeting
; MEETS-COUNT-2: call void @__cucc_join_meeting(

;--- both-arms.ll
declare void @__cucc_sync_warp(i32)
define void @f(i32 %rank) "cucc.ranks"="32" {
  %low = icmp ult i32 %rank, 16
  br i1 %low, label %a, label %b
a:
  call void @__cucc_sync_warp(i32 -1)
  br label %done
b:
  call void @__cucc_sync_warp(i32 -1)
  br label %done
done:
  ret void
}

;--- unknown-mask.ll
declare void @__cucc_sync_warp(i32)
define void @f(i32 %rank, i32 %mask) "cucc.ranks"="32" {
  %low = icmp ult i32 %rank, 16
  br i1 %low, label %a, label %b
a:
  call void @__cucc_sync_warp(i32 -1)
  br label %done
b:
  call void @__cucc_sync_warp(i32 %mask)
  br label %done
done:
  ret void
}

;--- one-lane-waits.ll
declare void @__cucc_sync_warp(i32)
declare void @__cucc_spin()
define void @f(i32 %rank) "cucc.ranks"="32" {
  %leader = icmp eq i32 %rank, 0
  br i1 %leader, label %wait, label %done
wait:
  call void @__cucc_spin()
  br label %done
done:
  call void @__cucc_sync_warp(i32 -1)
  ret void
}

;--- fine.ll
declare void @__cucc_sync_warp(i32)
define void @masks_name_one_side(i32 %rank) "cucc.ranks"="32" {
  %low = icmp ult i32 %rank, 16
  br i1 %low, label %a, label %again
a:
  call void @__cucc_sync_warp(i32 65535)
  br label %again
again:
  br i1 %low, label %b, label %done
b:
  call void @__cucc_sync_warp(i32 65535)
  br label %done
done:
  ret void
}

define void @whole_warps_branch(i32 %rank) "cucc.ranks"="64" {
  %first = icmp ult i32 %rank, 32
  br i1 %first, label %a, label %b
a:
  call void @__cucc_sync_warp(i32 -1)
  br label %done
b:
  call void @__cucc_sync_warp(i32 -1)
  br label %done
done:
  ret void
}

; RUN: sed s/TESTED/%%n/ %s | cucc-opt --run=lower-catch-ups | FileCheck %s -DCALL=sync_block
; RUN: sed s/TESTED/%%rank/ %s | cucc-opt --run=lower-catch-ups | FileCheck %s -DCALL=catch_up

; CHECK: first:
; CHECK-NEXT: call void @__cucc_sync_block()
; CHECK-NEXT: call void @__cucc_[[CALL]]()
define void @thread(i32 %rank, i32 %n) "cucc.ranks"="64" {
  %low = icmp ult i32 TESTED, 32
  br i1 %low, label %first, label %second
first:
  call void @__cucc_sync_block()
  call void @__cucc_catch_up()
  br label %done
second:
  call void @__cucc_sync_block()
  br label %done
done:
  ret void
}
declare void @__cucc_sync_block()
declare void @__cucc_catch_up()

; RUN: cucc-opt --run=split-at-new-barriers %s | FileCheck %s --implicit-check-not=sync_block

; CHECK-LABEL: define void @without(
; CHECK-NEXT: store i32 %rank
define void @without(i32 %rank, ptr %p) "cucc.ranks"="64" {
  store i32 %rank, ptr %p
  ret void
}

; CHECK-LABEL: define void @block(
; CHECK-COUNT-2: call void @region
define void @with(i32 %rank, ptr %p) "cucc.ranks"="64" {
  store i32 %rank, ptr %p
  call void @__cucc_sync_block()
  store i32 0, ptr %p
  ret void
}
declare void @__cucc_sync_block()

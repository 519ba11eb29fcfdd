; RUN: cucc-opt --run=mark-warp-exchanges %s | FileCheck %s
@threadIdx = external constant [3 x i32]
@s = global [64 x i32] undef "cucc.space"="shared"
declare void @__cucc_sync_warp(i32)

; CHECK-LABEL: @reads_neighbour(
; CHECK: store i32 1, {{.*}}!cucc.exchange
; CHECK: load i32, ptr %next{{.*}}!cucc.exchange
define i32 @reads_neighbour() {
  %t = load i32, ptr @threadIdx
  %own = getelementptr i32, ptr @s, i32 %t
  store i32 1, ptr %own
  %next = getelementptr i32, ptr %own, i32 1
  %value = load i32, ptr %next
  ret i32 %value
}

; CHECK-LABEL: @reads_own_or_synchronises(
; CHECK-NOT: !cucc.exchange
define i32 @reads_own_or_synchronises() {
  %t = load i32, ptr @threadIdx
  %own = getelementptr i32, ptr @s, i32 %t
  store i32 1, ptr %own
  %again = load i32, ptr %own
  call void @__cucc_sync_warp(i32 -1)
  %next = getelementptr i32, ptr %own, i32 1
  %value = load i32, ptr %next
  ret i32 %value
}

; CHECK-LABEL: @overwrites_neighbour(
; CHECK: store i32 0, {{.*}}!cucc.exchange
; CHECK: store i32 1, {{.*}}!cucc.exchange
define void @overwrites_neighbour() {
  %t = load i32, ptr @threadIdx
  %own = getelementptr i32, ptr @s, i32 %t
  store i32 0, ptr %own
  store i32 1, ptr getelementptr (i32, ptr @s, i32 16)
  ret void
}

; CHECK-LABEL: @writes_past_the_warp(
; CHECK-NOT: !cucc.exchange
; CHECK: ret void
define void @writes_past_the_warp() {
  %t = load i32, ptr @threadIdx
  %own = getelementptr i32, ptr @s, i32 %t
  store i32 0, ptr %own
  store i32 1, ptr getelementptr (i32, ptr @s, i32 32)
  ret void
}

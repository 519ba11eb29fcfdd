; RUN: cucc-opt --run=protect-broadcasts %s | FileCheck %s
@s = global [32 x i32] undef "cucc.space"="shared"
declare void @__cucc_sync_block()

; CHECK-LABEL: @overwritten(
; CHECK: %total = load
; CHECK-NEXT: call void @__cucc_catch_up()
define void @overwritten(i32 %warp) "cucc.kernel" {
  call void @__cucc_sync_block()
  %total = load i32, ptr @s
  %own = getelementptr i32, ptr @s, i32 %warp
  store i32 %total, ptr %own
  ret void
}

; CHECK-LABEL: @second_barrier(
; CHECK-NOT: call void @__cucc_catch_up
define void @second_barrier(i32 %warp) "cucc.kernel" {
  call void @__cucc_sync_block()
  %total = load i32, ptr @s
  call void @__cucc_sync_block()
  %own = getelementptr i32, ptr @s, i32 %warp
  store i32 %total, ptr %own
  ret void
}

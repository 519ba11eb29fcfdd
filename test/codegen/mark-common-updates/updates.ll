; RUN: cucc-opt --run=mark-common-updates %s | FileCheck %s
@threadIdx = external constant [3 x i32]
@sums = global [32 x i32] zeroinitializer

; CHECK-LABEL: @by_warp(
; CHECK: %old = load {{.*}}!cucc.exchange
; CHECK: store {{.*}}!cucc.exchange
define void @by_warp() {
  %t = load i32, ptr @threadIdx
  %warp = lshr i32 %t, 5
  %sum = getelementptr i32, ptr @sums, i32 %warp
  %old = load i32, ptr %sum
  %new = add i32 %old, 1
  store i32 %new, ptr %sum
  ret void
}

; CHECK-LABEL: @by_lane_or_by_the_first(
; CHECK-NOT: !cucc.exchange
; CHECK: ret void
define void @by_lane_or_by_the_first() {
  %t = load i32, ptr @threadIdx
  %own = getelementptr i32, ptr @sums, i32 %t
  %old = load i32, ptr %own
  store i32 1, ptr %own
  %isFirst = icmp eq i32 %t, 0
  br i1 %isFirst, label %first, label %done
first:
  %total = load i32, ptr @sums
  %new = add i32 %total, %old
  store i32 %new, ptr @sums
  br label %done
done:
  ret void
}

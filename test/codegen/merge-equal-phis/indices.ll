; RUN: cucc-opt --run=merge-equal-phis %s | FileCheck %s

; CHECK: join:
; CHECK-NEXT: %different = phi
; CHECK-NEXT: %[[SUM:.*]] = add i32 %rank, %n
; CHECK-NEXT: %[[INDEX:.*]] = zext i32 %[[SUM]] to i64
; CHECK-NEXT: store i64 %[[INDEX]]
define void @thread(i32 %rank, ptr %p, i32 %n, i1 %c) "cucc.ranks"="64" {
  br i1 %c, label %yes, label %no
yes:
  %sum1 = add nsw i32 %rank, %n
  %index1 = zext i32 %sum1 to i64
  %next = add i32 %rank, 1
  br label %join
no:
  %sum2 = add i32 %rank, %n
  %index2 = zext i32 %sum2 to i64
  br label %join
join:
  %index = phi i64 [ %index1, %yes ], [ %index2, %no ]
  %different = phi i32 [ %next, %yes ], [ %sum2, %no ]
  store i64 %index, ptr %p
  store i32 %different, ptr %p
  ret void
}

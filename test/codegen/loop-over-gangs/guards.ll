; RUN: cucc-opt --run=loop-over-gangs %s | FileCheck %s

define void @plain(i32 %rank, ptr %p) "cucc.ranks"="100" "cucc.width"="16" {
  store i32 %rank, ptr %p
  ret void
}

define void @guarded(i32 %rank, ptr %p, i32 %k) "cucc.ranks"="128" "cucc.width"="16" {
  %passes = icmp slt i32 %rank, %k
  br i1 %passes, label %then, label %done
then:
  store i32 %rank, ptr %p
  br label %done
done:
  ret void
}

; Without a guard, all seven gangs run.
; CHECK-LABEL: define void @block(
; CHECK: %[[RANK:.*]] = mul nuw nsw i32 %gang{{.*}}, 16
; CHECK-NEXT: call void @plain(i32 %[[RANK]],
; CHECK-NEXT: add
; CHECK-NEXT: %[[MORE:.*]] = icmp ult i32 %{{.*}}, 7
; CHECK-NEXT: br i1 %[[MORE]],
; With one, the loop also asks whether the next gang's first thread passes.
; CHECK: call void @guarded(
; CHECK: icmp ult i32 %{{.*}}, 8
; CHECK: icmp slt i32 %first_rank{{.*}}, %k
define void @block(ptr %p, i32 %k) {
  call void @plain(i32 0, ptr %p)
  call void @guarded(i32 0, ptr %p, i32 %k)
  ret void
}

; RUN: cucc-opt --run=split-at-barriers %s | FileCheck %s --implicit-check-not=spin
; CHECK-LABEL: define void @block(
; CHECK: call void @llvm.memset{{.*}}@state, i8 0
; CHECK-LABEL: define void @region(
; CHECK: store i32 -1,
; CHECK-LABEL: define void @region.
; CHECK: getelementptr inbounds i32, ptr @state
; CHECK: br i1 %{{.*}}, label %takes_part, label %skip
define void @thread(i32 %rank, ptr %p, i32 %n) "cucc.ranks"="64" {
  %inside = icmp ult i32 %rank, %n
  br i1 %inside, label %work, label %done
work:
  call void @__cucc_sync_block()
  %address = getelementptr i32, ptr %p, i32 %rank
  store i32 1, ptr %address
  br label %done
done:
  ret void
}
declare void @__cucc_sync_block()

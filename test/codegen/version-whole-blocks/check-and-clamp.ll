; RUN: cucc-opt --run=version-whole-blocks..fold-checks %s | FileCheck %s
define internal void @region(i32 %rank, ptr %p, i32 %first, i32 %n) "cucc.ranks"="64" {
  %i = add i32 %first, %rank
  %inside = icmp slt i32 %i, %n
  br i1 %inside, label %work, label %done
work:
  %before = add i32 %i, -1
  %left = call i32 @llvm.smax.i32(i32 %before, i32 0)
  %address = getelementptr i32, ptr %p, i32 %left
  store i32 0, ptr %address
  br label %done
done:
  ret void
}

; CHECK-LABEL: define void @block(
; CHECK: add i64 %{{.*}}, 63
; CHECK: call void @[[WHOLE:region\.[0-9]]](
; CHECK: call void @region(
define void @block(ptr %p, i32 %first, i32 %n) {
  call void @region(i32 0, ptr %p, i32 %first, i32 %n)
  ret void
}

; CHECK: define internal void @[[WHOLE]](
; CHECK-NOT: icmp
; CHECK-NOT: smax
; CHECK: getelementptr i32, ptr %p, i32 %before

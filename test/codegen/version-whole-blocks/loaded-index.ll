; The caller cannot bound an index that comes from memory.
; RUN: cucc-opt --run=version-whole-blocks %s | FileCheck %s --implicit-check-not=cucc.variant
; CHECK: define void @block(
; CHECK-NEXT: call void @region(
; CHECK-NEXT: ret void
define internal void @region(i32 %rank, ptr %p, i32 %n) "cucc.ranks"="64" {
  %address = getelementptr i32, ptr %p, i32 %rank
  %i = load i32, ptr %address
  %clamped = call i32 @llvm.smin.i32(i32 %i, i32 %n)
  store i32 %clamped, ptr %address
  ret void
}
define void @block(ptr %p, i32 %n) {
  call void @region(i32 0, ptr %p, i32 %n)
  ret void
}

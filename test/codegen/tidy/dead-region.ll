; RUN: cucc-opt --run=tidy --print=control-flow %s | FileCheck %s --implicit-check-not=@dead
; CHECK: @live
define internal void @live(i32 %rank, ptr %p) "cucc.ranks"="64" {
  store i32 %rank, ptr %p
  ret void
}
define internal void @dead(i32 %rank, ptr %p) "cucc.ranks"="64" {
  store i32 %rank, ptr %p
  ret void
}
define void @block(ptr %p) {
  call void @live(i32 0, ptr %p)
  br i1 false, label %never, label %done
never:
  call void @dead(i32 0, ptr %p)
  br label %done
done:
  ret void
}

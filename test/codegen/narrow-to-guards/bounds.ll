; RUN: cucc-opt --run=narrow-to-guards,loop-over-gangs..widen %s | FileCheck %s

; CHECK-LABEL: define internal void @known(
; CHECK: br i1 true
define internal void @known(i32 %rank, ptr %p) #0 {
  %inside = icmp ult i32 %rank, 5
  br i1 %inside, label %work, label %done
work:
  store i32 %rank, ptr %p
  br label %done
done:
  ret void
}

define internal void @at_run_time(i32 %rank, ptr %p, i32 %k) #0 {
  %inside = icmp slt i32 %rank, %k
  br i1 %inside, label %work, label %done
work:
  store i32 %rank, ptr %p
  br label %done
done:
  ret void
}

; CHECK-LABEL: define void @block(
; CHECK: call void @known(
; CHECK: icmp ult i32 %{{.*}}, 5
; CHECK: call void @at_run_time(
; CHECK: icmp ult i32 %{{.*}}, 256
; CHECK: icmp slt i32 %{{.*}}, %k
define void @block(ptr %p, i32 %k) {
  call void @known(i32 0, ptr %p)
  call void @at_run_time(i32 0, ptr %p, i32 %k)
  ret void
}
attributes #0 = { "cucc.ranks"="256" "cucc.width"="1" }

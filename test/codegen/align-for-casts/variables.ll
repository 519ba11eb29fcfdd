; RUN: cucc-opt --run=align-for-casts %s | FileCheck %s

; CHECK: @array = {{.*}} align 16
; CHECK: @scalar = {{.*}} align 1
; CHECK: @shared = {{.*}} align 4
@array = global [8 x float] zeroinitializer, align 4 "cucc.space"="device"
@scalar = global i8 0, align 1 "cucc.space"="device"
@shared = global [8 x float] undef, align 4 "cucc.space"="shared"

; CHECK: %pair = alloca [2 x float], align 8
; CHECK: %narrow = alloca i8, align 4
; CHECK: %aligned = alloca i32, align 32
define void @f() {
  %pair = alloca [2 x float], align 4
  %narrow = alloca i8, align 1
  %aligned = alloca i32, align 32
  ret void
}

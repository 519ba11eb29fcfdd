; RUN: cucc-opt --run=split-shared-copies %s | FileCheck %s
@s = global [64 x i32] undef "cucc.space"="shared"

; CHECK: %[[VALUE:.*]] = load <2 x i32>, ptr %p
; CHECK-NEXT: store <2 x i32> %[[VALUE]], ptr @s
; CHECK-NEXT: @llvm.memcpy{{.*}}@s, {{.*}} i64 256
; CHECK-NEXT: @llvm.memcpy{{.*}}%q, {{.*}} i64 8
define void @f(ptr %p, ptr %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 @s, ptr align 4 %p, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 @s, ptr align 4 %p, i64 256, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %q, ptr align 4 %p, i64 8, i1 false)
  ret void
}

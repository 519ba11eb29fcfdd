; RUN: cucc-opt --run=bind-memory %s | FileCheck %s
@tile = external global [4 x i32] #0
@first = external global [3 x i32], align 64 #1
@unused = external global [1000 x i32], align 64 #1
@second = external global i32, align 256 #1
@global = external global i32

; Scratch memory starts with a margin of 512 bytes. An unused variable takes none of it.
; CHECK-DAG: %[[TILE:.*]] = getelementptr {{.*}}i8, ptr %arena, i{{32|64}} 1024
; CHECK-DAG: %[[FIRST:.*]] = getelementptr i8, ptr %scratch, i64 512
; CHECK-DAG: %[[SLACK:.*]] = getelementptr i8, ptr %scratch, i64 832
; CHECK-DAG: %[[SECOND:.*]] = call ptr @llvm.ptrmask.p0.i64(ptr %[[SLACK]], i64 -256)
; CHECK: store i32 1, ptr %[[TILE]]
; CHECK: store i32 2, ptr %[[FIRST]]
; CHECK: store i32 3, ptr %[[SECOND]]
; CHECK: store i32 4, ptr @global
define void @cucc.entry(ptr %context, ptr %arguments, ptr %scratch, i32 %blocks) {
  store i32 1, ptr @tile
  store i32 2, ptr @first
  store i32 3, ptr @second
  store i32 4, ptr @global
  ret void
}
attributes #0 = { "cucc.space"="shared" "cucc.shared-offset"="1024" }
attributes #1 = { "cucc.space"="scratch" }

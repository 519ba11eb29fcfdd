; RUN: cucc-opt --run=widen %s | FileCheck %s

; A vector of i24 does not lie in memory as an array does, so each lane loads its own.
; CHECK-LABEL: @bit_field.gang(
; CHECK: lane.i:
; CHECK: load i24
; CHECK: zext i24 %{{.*}} to i32
; CHECK: br i1 %{{.*}}, label %lane.i,
; CHECK: trunc <16 x i32> %{{.*}} to <16 x i24>
define void @bit_field(i32 %rank, ptr %p) #0 {
  %address = getelementptr i32, ptr %p, i32 %rank
  %bits = load i24, ptr %address
  %twice = add i24 %bits, %bits
  ret void
}

; CHECK-LABEL: @structure.gang(
; CHECK: @llvm.masked.load.v32f32
; CHECK: @llvm.masked.load.v32i32
; CHECK: @llvm.masked.store.v32f32
; CHECK: @llvm.masked.store.v32i32
define void @structure(i32 %rank, ptr %p) #0 {
  %address = getelementptr {float, i32}, ptr %p, i32 %rank
  %pair = load {float, i32}, ptr %address
  store {float, i32} %pair, ptr %address
  ret void
}

; A region of one lane stays as it is.
; CHECK-NOT: @scalar.gang
define void @scalar(i32 %rank) "cucc.ranks"="128" "cucc.width"="1" {
  ret void
}

attributes #0 = { "cucc.ranks"="128" "cucc.width"="16" }

; A warp that permutes global memory in place reads all of it before it writes.
; RUN: cucc-opt --run=mark-warp-exchanges %s | FileCheck %s
@threadIdx = external constant [3 x i32]

; CHECK-LABEL: @spreads(
; CHECK: load i32, ptr %from, {{.*}}!cucc.exchange
; CHECK: store i16 %half, ptr %to, {{.*}}!cucc.exchange
define void @spreads(ptr %data) {
  %t = load i32, ptr @threadIdx
  %from = getelementptr i32, ptr %data, i32 %t
  %value = load i32, ptr %from
  %half = trunc i32 %value to i16
  %to = getelementptr i64, ptr %data, i32 %t
  store i16 %half, ptr %to
  ret void
}

; A lane that writes only where it has read needs no other lane.
; CHECK-LABEL: @swaps(
; CHECK-NOT: !cucc.exchange
define void @swaps(ptr %data) {
  %t = load i32, ptr @threadIdx
  %partner = xor i32 %t, 64
  %a = getelementptr i32, ptr %data, i32 %t
  %b = getelementptr i32, ptr %data, i32 %partner
  %x = load i32, ptr %a
  %y = load i32, ptr %b
  store i32 %y, ptr %a
  store i32 %x, ptr %b
  ret void
}

; CHECK-LABEL: @computes(
; CHECK-NOT: !cucc.exchange
define void @computes(ptr %data) {
  %t = load i32, ptr @threadIdx
  %from = getelementptr i32, ptr %data, i32 %t
  %value = load i32, ptr %from
  %sum = add i32 %value, 1
  %to = getelementptr i64, ptr %data, i32 %t
  store i32 %sum, ptr %to
  ret void
}

; LLVM has merged the stores of two branches.
; CHECK-LABEL: @merged(
; CHECK: load i32, ptr %from, {{.*}}!cucc.exchange
; CHECK: load i32, ptr %fromSecond, {{.*}}!cucc.exchange
; CHECK: store i32 %value, ptr %to, {{.*}}!cucc.exchange
define void @merged(ptr %data, i1 %isFirst) {
  %t = load i32, ptr @threadIdx
  br i1 %isFirst, label %first, label %second
first:
  %from = getelementptr i32, ptr %data, i32 %t
  %x = load i32, ptr %from
  br label %join
second:
  %later = getelementptr i8, ptr %data, i32 4096
  %fromSecond = getelementptr i32, ptr %later, i32 %t
  %y = load i32, ptr %fromSecond
  br label %join
join:
  %base = phi ptr [ %data, %first ], [ %later, %second ]
  %value = phi i32 [ %x, %first ], [ %y, %second ]
  %to = getelementptr i64, ptr %base, i32 %t
  store i32 %value, ptr %to
  ret void
}

; RUN: cucc-opt --print=streams %s | FileCheck %s --check-prefix=STREAM
; RUN: cucc-opt --run=prefetch %s | opt -S -passes='instcombine<no-verify-fixpoint>' | FileCheck %s

; Six blocks of 256 floats ahead. The second access is in the same cache line as the first.
; STREAM-LABEL: @by_block
; STREAM-NEXT: store {{.*}}: by block
; STREAM-NEXT: @smallSteps
; CHECK-LABEL: @by_block(
; CHECK: %[[AHEAD:.*]] = getelementptr i8, ptr %address, i64 6144
; CHECK-NEXT: @llvm.prefetch.p0(ptr %[[AHEAD]], i32 1,
; CHECK-NOT: @llvm.prefetch
define void @by_block(i32 %rank, i32 "cucc.role"="block-x" %block, ptr %p) #0 {
  %first = shl nsw i32 %block, 8
  %i = add nsw i32 %first, %rank
  %address = getelementptr float, ptr %p, i32 %i
  store float 0.0, ptr %address
  %neighbour = getelementptr float, ptr %address, i32 1
  store float 0.0, ptr %neighbour
  ret void
}

; The same place in the next block's row of 1024 floats.
; STREAM-NEXT: store {{.*}}: small steps
; CHECK-LABEL: @smallSteps(
; CHECK: %[[AHEAD:.*]] = getelementptr i8, ptr %address, i64 4096
; CHECK-NEXT: @llvm.prefetch.p0(ptr %[[AHEAD]],
define void @smallSteps(i32 %rank, i32 "cucc.role"="block-x" %block, ptr %p) #0 {
start:
  %row = getelementptr [1024 x float], ptr %p, i32 %block
  br label %loop
loop:
  %i = phi i32 [%rank, %start], [%next, %loop]
  %address = getelementptr float, ptr %row, i32 %i
  store float 0.0, ptr %address
  %next = add nsw i32 %i, 256
  %again = icmp slt i32 %next, 1024
  br i1 %again, label %loop, label %done
done:
  ret void
}

; Four iterations ahead, or if there are few, four blocks.
; STREAM-LABEL: @largeSteps
; STREAM-NEXT: store {{.*}}: large steps
; CHECK-LABEL: @largeSteps(
; CHECK: %[[DISTANCE:.*]] = select i1 %{{.*}}, i64 4096, i64 1600000
; CHECK: %[[AHEAD:.*]] = getelementptr i8, ptr %address, i64 %[[DISTANCE]]
; CHECK-NEXT: @llvm.prefetch.p0(ptr %[[AHEAD]],
define void @largeSteps(i32 %rank, i32 "cucc.role"="block-x" %block, ptr %p, i32 %n) #0 {
start:
  %first = shl nsw i32 %block, 8
  %own = add nsw i32 %first, %rank
  br label %loop
loop:
  %i = phi i32 [%own, %start], [%next, %loop]
  %address = getelementptr float, ptr %p, i32 %i
  store float 0.0, ptr %address
  %next = add nsw i32 %i, 100000
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

; STREAM-LABEL: @resampling
; STREAM-NEXT: load {{.*}}: resampling
; CHECK-LABEL: @resampling(
; CHECK: getelementptr {{.*}} @last_address
; CHECK: @llvm.prefetch.p0(ptr %{{.*}}, i32 0,
define float @resampling(i32 %rank, i32 "cucc.role"="block-x" %block, ptr %p, float %slope) #0 {
  %i = add i32 %block, %rank
  %x = sitofp i32 %i to float
  %y = fmul float %x, %slope
  %row = fptosi float %y to i32
  %address = getelementptr float, ptr %p, i32 %row
  %value = load float, ptr %address
  ret float %value
}

; Every block reads the same indices, and where they lead cannot be foreseen.
; STREAM-LABEL: @indirect
; STREAM-NEXT: %index = {{.*}}: other
; STREAM-NOT: store
; CHECK-LABEL: @indirect(
; CHECK-NOT: call void @llvm.prefetch
define void @indirect(i32 %rank, i32 "cucc.role"="block-x" %block, ptr %p) #0 {
  %own = getelementptr i32, ptr %p, i32 %rank
  %index = load i32, ptr %own
  %i = add i32 %index, %block
  %address = getelementptr float, ptr %p, i32 %i
  store float 0.0, ptr %address
  ret void
}

attributes #0 = { "cucc.ranks"="256" }

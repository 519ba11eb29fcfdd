; RUN: cucc-opt --run=widen %s | FileCheck %s

; CHECK-LABEL: define internal void @contiguous.gang(
; CHECK: load <32 x float>
; CHECK-NOT: gather
; CHECK: store <32 x float>
define internal void @contiguous(i32 %rank, ptr %p) #0 {
  %address = getelementptr float, ptr %p, i32 %rank
  %value = load float, ptr %address
  store float %value, ptr %address
  ret void
}

; CHECK-LABEL: define internal void @row_per_run.gang(
; CHECK-COUNT-2: load float
; CHECK-NOT: load
; CHECK: ret void
define internal void @row_per_run(i32 %rank, ptr %p) #0 {
  %row = lshr i32 %rank, 4
  %address = getelementptr float, ptr %p, i32 %row
  %value = load float, ptr %address
  ret void
}

; The last lane's gap is not read.
; CHECK-LABEL: define internal void @every_other.gang(
; CHECK-COUNT-2: @llvm.masked.load.v32f32{{.*}}i1 true, i1 false>
; CHECK-NOT: gather
; CHECK: ret void
define internal void @every_other(i32 %rank, ptr %p) #0 {
  %address = getelementptr [2 x float], ptr %p, i32 %rank
  %value = load float, ptr %address
  ret void
}

; CHECK-LABEL: define internal void @butterfly.gang(
; CHECK: load <16 x float>
; CHECK: shufflevector <16 x float> {{.*}} <i32 1, i32 0, i32 3, i32 2,
; CHECK-NOT: gather
; CHECK: ret void
define internal void @butterfly(i32 %rank, ptr %p) #0 {
  %partner = xor i32 %rank, 1
  %address = getelementptr float, ptr %p, i32 %partner
  %value = load float, ptr %address
  ret void
}

; CHECK-LABEL: define internal void @cannot_wrap.gang(
; CHECK-NOT: gather
; CHECK: ret void
define internal void @cannot_wrap(i32 %rank, ptr %p, i32 %n) #0 {
  %sum = add nsw i32 %rank, %n
  %index = sext i32 %sum to i64
  %address = getelementptr float, ptr %p, i64 %index
  %value = load float, ptr %address
  ret void
}

; CHECK-LABEL: define internal void @may_wrap.gang(
; CHECK: icmp eq i64 %{{.*}}, 124
; CHECK: load <32 x float>
; CHECK: @llvm.masked.gather
define internal void @may_wrap(i32 %rank, ptr %p, i32 %n) #0 {
  %sum = add i32 %rank, %n
  %index = zext i32 %sum to i64
  %address = getelementptr float, ptr %p, i64 %index
  %value = load float, ptr %address
  ret void
}

; CHECK-LABEL: define internal void @likely_contiguous.gang(
; CHECK: icmp ne <32 x i32>
; CHECK: load <32 x float>
; CHECK: @llvm.masked.gather
define internal void @likely_contiguous(i32 %rank, ptr %p, i32 %n) #0 {
  %column = urem i32 %rank, %n
  %address = getelementptr float, ptr %p, i32 %column
  %value = load float, ptr %address
  ret void
}

; CHECK-LABEL: define internal void @indirect.gang(
; CHECK: getelementptr [4 x i8], ptr %{{.*}}, <32 x i32>
; CHECK: @llvm.masked.gather
define internal void @indirect(i32 %rank, ptr %p) #0 {
  %own = getelementptr i32, ptr %p, i32 %rank
  %narrow = load i32, ptr %own
  %index = sext i32 %narrow to i64
  %address = getelementptr float, ptr %p, i64 %index
  %value = load float, ptr %address
  ret void
}

attributes #0 = { "cucc.ranks"="128" "cucc.width"="32" }

; The input repeats each line that ends in `; repeat`.
; DEFINE: %{repeat} = awk '{ for (i = /; repeat$/ ? n : 1; i > 0; --i) print }'
; RUN: %{repeat} n=20 %s | cucc-opt --run=widen - | FileCheck %s
; RUN: %{repeat} n=1 %s | cucc-opt --run=widen - | not grep cucc.routine

; CHECK-LABEL: @by_lanes.gang(
; CHECK-COUNT-20: call {{.*}} @"load 1 x i16 align 2 indexed
; CHECK-COUNT-20: call {{.*}} @"udiv for 32 lanes
; CHECK-COUNT-20: call {{.*}} @"cmpxchg
define void @by_lanes(i32 %rank, ptr %p, i64 %n) #0 {
  %square = mul i32 %rank, %rank
  %index = sext i32 %square to i64
  %address = getelementptr i32, ptr %p, i64 %index
  load i16, ptr %address ; repeat
  udiv i64 %index, %n ; repeat
  cmpxchg ptr %address, i32 0, i32 1 monotonic monotonic ; repeat
  ret void
}

; CHECK-LABEL: @compact.gang(
; CHECK-COUNT-20: call {{.*}} @"load 4 x float align 4 shuffled
define void @compact(i32 %rank, ptr %p) #0 "cucc.compact" {
  %address = getelementptr <4 x float>, ptr %p, i32 %rank
  load <4 x float>, ptr %address ; repeat
  ret void
}

; CHECK-LABEL: @not_compact.gang(
; CHECK-NOT: call
; CHECK: ret void
define void @not_compact(i32 %rank, ptr %p) #0 {
  %address = getelementptr <4 x float>, ptr %p, i32 %rank
  load <4 x float>, ptr %address ; repeat
  ret void
}

attributes #0 = { "cucc.ranks"="128" "cucc.width"="32" }

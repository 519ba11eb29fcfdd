; A mark must neither hide an exchange nor look like one.
; RUN: cucc-opt --checked --run=mark-accesses,mark-checked-exchanges %s | FileCheck %s
@threadIdx = external constant [3 x i32]
@s = global [64 x i32] undef "cucc.space"="shared"

; CHECK-LABEL: @reads_neighbour(
; CHECK: %[[OWN:.*]] = call ptr @cucc.mark(ptr %own
; CHECK-NEXT: store i32 1, ptr %[[OWN]], {{.*}}!cucc.exchange
define i32 @reads_neighbour() {
  %t = load i32, ptr @threadIdx
  %own = getelementptr i32, ptr @s, i32 %t
  store i32 1, ptr %own
  %next = getelementptr i32, ptr %own, i32 1
  %value = load i32, ptr %next
  ret i32 %value
}

; CHECK-LABEL: @reads_own(
; CHECK-NOT: !cucc.exchange
define i32 @reads_own() {
  %t = load i32, ptr @threadIdx
  %own = getelementptr i32, ptr @s, i32 %t
  store i32 1, ptr %own
  %value = load i32, ptr %own
  ret i32 %value
}

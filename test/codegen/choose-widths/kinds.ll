; RUN: cucc-opt --run=choose-widths %s | FileCheck %s -DNARROW=32
; RUN: cucc-opt --run=choose-widths --cpu=x86-64-v3 %s | FileCheck %s -DNARROW=16

; CHECK: @copies({{.*}}) #[[COPIES:[0-9]]]
define void @copies(i32 %rank, ptr %p) "cucc.ranks"="256" {
  %address = getelementptr i32, ptr %p, i32 %rank
  store i32 0, ptr %address
  ret void
}

; Each thread sums a row of its own length.
; CHECK: @ragged({{.*}}) #[[RAGGED:[0-9]]]
define void @ragged(i32 %rank, ptr %p) "cucc.ranks"="256" {
start:
  %own = getelementptr i32, ptr %p, i32 %rank
  %first = load i32, ptr %own
  br label %loop
loop:
  %i = phi i32 [%first, %start], [%next, %loop]
  %column = getelementptr i32, ptr %p, i32 %i
  %index = load i32, ptr %column
  %element = getelementptr i32, ptr %p, i32 %index
  %value = load i32, ptr %element
  %next = add i32 %i, -1
  %more = icmp sgt i32 %next, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK: @shuffles({{.*}}) #[[SHUFFLES:[0-9]]]
define void @shuffles(i32 %rank) "cucc.ranks"="4" {
  %got = call i32 @__cucc_shuffle(i32 -1, i32 %rank, i32 0)
  ret void
}
declare i32 @__cucc_shuffle(i32, i32, i32)
; CHECK-DAG: #[[COPIES]] = { "cucc.ranks"="256" "cucc.width"="[[NARROW]]" }
; CHECK-DAG: #[[RAGGED]] = { "cucc.ranks"="256" "cucc.width"="1" }
; CHECK-DAG: #[[SHUFFLES]] = { "cucc.ranks"="4" "cucc.width"="32" }

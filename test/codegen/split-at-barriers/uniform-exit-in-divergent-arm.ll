; The test is the same for all threads, but only those that come to it exit.
; RUN: cucc-opt --run=split-at-barriers %s | FileCheck %s
; CHECK: label %takes_part, label %skip
define void @thread(i32 %rank, ptr %p, i1 %leave) "cucc.ranks"="64" {
  %odd = trunc i32 %rank to i1
  br i1 %odd, label %some, label %work
some:
  br i1 %leave, label %done, label %work
work:
  call void @__cucc_sync_block()
  %address = getelementptr i32, ptr %p, i32 %rank
  store i32 1, ptr %address
  br label %done
done:
  ret void
}
declare void @__cucc_sync_block()

; A load counts as a gather if any part of it is one. Here only the first part is, so there is too
; little arithmetic for each access to call the region bound by latency, and the gang stays narrow.
; RUN: cucc-opt --run=choose-widths %s | FileCheck %s

; CHECK: "cucc.width"="32"
define void @fields(i32 %rank, ptr %p, i32 %n) "cucc.ranks"="256" {
start:
  %isWanted = icmp eq i32 %rank, %n
  br i1 %isWanted, label %done, label %work
work:
  %address = getelementptr {i32, <2 x i64>}, ptr %p, i32 %rank
  %both = load {i32, <2 x i64>}, ptr %address
  %first = extractvalue {i32, <2 x i64>} %both, 0
  %v0 = uitofp i32 %first to float
  %v1 = fdiv float %v0, 3.0
  %v2 = fdiv float %v1, 3.0
  %v3 = fdiv float %v2, 3.0
  %v4 = fdiv float %v3, 3.0
  %v5 = fdiv float %v4, 3.0
  %v6 = fdiv float %v5, 3.0
  %v7 = fdiv float %v6, 3.0
  %v8 = fdiv float %v7, 3.0
  br label %done
done:
  ret void
}

; The input repeats the line that ends in `; repeat`.
; DEFINE: %{repeat} = awk '{ for (i = /; repeat$/ ? n : 1; i > 0; --i) print }'
; RUN: %{repeat} n=1100 %s | cucc-opt --run=compact-large-kernels - | FileCheck %s
; RUN: %{repeat} n=900 %s | cucc-opt --run=compact-large-kernels - | not grep cucc.compact

; CHECK: "cucc.compact"
define void @region(i32 %rank, ptr %p) "cucc.ranks"="128" {
  store i32 %rank, ptr %p ; repeat
  ret void
}

; RUN: cucc-opt --run=fix-arguments %s | FileCheck %s --match-full-lines

; The guarantees cover %fixed, %in and %out, but neither %free nor %other.
; CHECK: %value = load i32, ptr %in, align 4, !alias.scope [[IN:![0-9]+]], !noalias [[OUT:![0-9]+]]
; CHECK: %sum = add i32 7, %free
; CHECK: store i32 %value, ptr %out, align 4, !alias.scope [[OUT]], !noalias [[IN]]
; CHECK: store i32 %sum, ptr %other, align 4
define void @thread(i32 %rank, i32 %fixed, i32 "cucc.offset"="4" %free, ptr "cucc.offset"="8" %in,
                    ptr "cucc.offset"="16" %out, ptr "cucc.offset"="24" %other) "cucc.ranks"="64" {
  %value = load i32, ptr %in
  %sum = add i32 %fixed, %free
  store i32 %value, ptr %out
  store i32 %sum, ptr %other
  ret void
}
define void @cucc.entry() "cucc.guarantees.fixed-words"="1" "cucc.guarantees.word0"="7"
                          "cucc.guarantees.disjoint-pointers"="20" {
  ret void
}

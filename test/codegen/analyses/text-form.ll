; All that a region knows survives being read and printed.
; RUN: cucc-opt %s | FileCheck %s
; RUN: sed s/block-y/block-w/ %s | not cucc-opt 2>&1 | FileCheck %s --check-prefix=TYPO
; CHECK: @region(i32 %rank, i32 "cucc.role"="block-y" %y, ptr "cucc.offset"="8" %p)
; CHECK: { "cucc.ranks"="16" "cucc.reuses-locals" "cucc.row-ranks"="8" "cucc.row-threads"="5" "cucc.variant"="edge" "cucc.width"="4" }
; TYPO: is none of: rank, context,
define void @region(i32 %rank, i32 "cucc.role"="block-y" %y, ptr "cucc.offset"="8" %p)
    "cucc.ranks"="16" "cucc.row-ranks"="8" "cucc.row-threads"="5" "cucc.width"="4"
    "cucc.variant"="edge" "cucc.reuses-locals" {
  ret void
}

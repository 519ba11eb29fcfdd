; RUN: cucc-opt --run=choose-widths %s | FileCheck %s

; Neither the variant for the edge nor the region that runs once is counted.
; CHECK: "cucc.remark"="2 regions of 32 lanes, 1 region of 1 lane"
define void @a(i32 %rank) "cucc.ranks"="64" "cucc.width"="32" { ret void }
define void @b(i32 %rank) "cucc.ranks"="64" "cucc.width"="1" { ret void }
define void @c(i32 %rank) "cucc.ranks"="64" "cucc.width"="32" { ret void }
define void @edge(i32 %rank) "cucc.ranks"="64" "cucc.width"="16" "cucc.variant"="edge" { ret void }
define void @once(i32 %rank) "cucc.ranks"="1" "cucc.width"="1" { ret void }
define void @cucc.entry() { ret void }

; RUN: cucc-opt --checked --run=add-locations %s | FileCheck %s

; CHECK: store i32 0, ptr %p, align 4, !dbg
define void @__cucc_device.f.checked(ptr %p) {
  store i32 0, ptr %p
  ret void
}

; CHECK: store i32 1, ptr %p, align 4{{$}}
define void @built_in(ptr %p) alwaysinline {
  store i32 1, ptr %p
  ret void
}
; CHECK: DISubprogram(name: "f"

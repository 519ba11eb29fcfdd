; RUN: cucc-opt --run=avoid-back-end-bugs %s | FileCheck %s
; The bug is in the code for mask registers.
; RUN: cucc-opt --run=avoid-back-end-bugs --cpu=x86-64-v3 %s | not grep v16i8

; CHECK: call i32 asm ""
; CHECK: call <16 x i8> @llvm.masked.load.v16i8
; CHECK: call void @llvm.masked.store.v16i8
; CHECK: call void @llvm.masked.store.v8i16
define void @cucc.entry(ptr %p, <8 x i1> %mask) {
  %bytes = call <8 x i8> @llvm.masked.load(ptr %p, <8 x i1> %mask, <8 x i8> zeroinitializer)
  call void @llvm.masked.store(<8 x i8> %bytes, ptr %p, <8 x i1> %mask)
  call void @llvm.masked.store(<8 x i16> zeroinitializer, ptr %p, <8 x i1> %mask)
  ret void
}

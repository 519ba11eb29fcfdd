; RUN: cucc-opt --print=shapes --lanes=64 %s | FileCheck %s --match-full-lines
define void @f(i32 range(i32 0, 256) %rank, i32 range(i32 0, 1000) %block, i32 %n, ptr %p) "cucc.ranks"="256" {
start:
; CHECK: %x: stride 1 in runs of 16
  %x = and i32 %rank, 15
; CHECK: %y: stride 0 in runs of 16
  %y = lshr i32 %rank, 4
; CHECK: %column48: stride 1 in runs of 16
  %column48 = urem i32 %rank, 48
; CHECK: %first: uniform
  %first = shl i32 %block, 8
; CHECK: %global: stride 1 in runs of 64
  %global = add i32 %first, %rank
; CHECK: %warp: stride 0 in runs of 32
  %warp = sdiv i32 %global, 32
; CHECK: %whole_gangs: uniform
  %whole_gangs = icmp ult i32 %rank, 128
; CHECK: %reversed: stride -1 in runs of 16
  %reversed = xor i32 %x, 15
; CHECK: %butterfly: stride 1 in runs of 8
  %butterfly = xor i32 %rank, 8
; CHECK: %aligned: stride 1 in runs of 64
  %aligned = sext i32 %global to i64
  %shifted = add i32 %rank, %n
; CHECK: %may_wrap: stride 1 in runs of 64, unless wrapped
  %may_wrap = zext i32 %shifted to i64
; CHECK: %field: stride 12 in runs of 64
  %field = getelementptr {float, float, float}, ptr %p, i64 %aligned, i32 1
; CHECK: %clamped: stride 1 in runs of 64, guessed
  %clamped = call i32 @llvm.smin.i32(i32 %global, i32 %n)
; CHECK: %row: stride 0 in runs of 64, guessed
  %row = udiv i32 %global, %n
; CHECK: %scaled: varying
  %scaled = mul i32 %rank, %n
  %row_address = getelementptr i32, ptr %p, i32 %y
; CHECK: %row_value: stride 0 in runs of 16
  %row_value = load i32, ptr %row_address
  ret void
}

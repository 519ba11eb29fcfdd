"""Prints a region whose loop carries as many sums as the argument says."""
import sys

sums = range(int(sys.argv[1]))
print('define void @tile(i32 %rank, ptr %p, i32 %n) "cucc.ranks"="256" {')
print("start:\n  %own = getelementptr float, ptr %p, i32 %rank\n  br label %loop")
print("loop:\n  %k = phi i32 [0, %start], [%later, %loop]")
for i in sums:
    print(f"  %sum{i} = phi float [{i}.0, %start], [%next{i}, %loop]")
print("  %row = getelementptr [256 x float], ptr %own, i32 %k\n  %term = load float, ptr %row")
for i in sums:
    print(f"  %next{i} = fadd float %sum{i}, %term")
print("  %later = add i32 %k, 1\n  %more = icmp ult i32 %later, %n")
print("  br i1 %more, label %loop, label %exit\nexit:")
for i in sums:
    print(f"  store float %next{i}, ptr %own")
print("  ret void\n}")

set environment CUCC_THREADS=1
break reverse
run
delete
break 20 if threadIdx.x == 5 && blockIdx.x == 2
continue
delete
next
print threadIdx
print i
print tile
print extra[63]
step
backtrace
print scales
print gridDim.x * blockDim.x
# Short of the exit, which gdb 13 may take for an error if other threads are slow to end.
break 29
continue
print out[133]
